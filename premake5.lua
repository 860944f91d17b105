-- The same targets as CMakeLists.txt. Run `premake5 gmake`, then `make -C build/premake`; programs end up in
-- build/premake/bin/. Libraries are found with pkg-config.
--
-- In a workspace of your own, `include` this folder, and give a project `mote.use "particles"`, "gl" or "engine".

local root = path.getdirectory(_SCRIPT)
local isMain = root == _MAIN_SCRIPT_DIR
local out = _MAIN_SCRIPT_DIR .. "/build/premake"

-- The packages of cmake/layers.txt, as pkg-config knows them.
local packagesOf = {
    yaml = "yaml-cpp", meshes = "tinyobjloader tinygltf", highway = "libhwy", threads = "", opengl = "glew gl",
    sdl = "sdl2", importers = "libtiff-4 zlib pugixml", gif = "", imgui = "imgui",
}

-- From the bottom, each with the folders of its layers.
local libraries = {}
local indexOf = {}
for line in io.lines(root .. "/cmake/layers.txt") do
    local folder, name, needs = line:match("^%l+ +(%S+) +(%l+) +%S+ +%S+ +(%S+)")
    if folder then
        if not indexOf[name] then
            table.insert(libraries, { name = "mote-" .. name, packages = "fmt", layers = {} })
            indexOf[name] = #libraries
        end
        local library = libraries[indexOf[name]]
        table.insert(library.layers, folder)
        for need in needs:gmatch("%l+") do library.packages = library.packages .. " " .. packagesOf[need] end
    end
end

-- Each NAME.glsl can be included as "NAME.glsl.inc", which is its text as a string literal.
local function embedShaders()
    local into = _OPTIONS["into"] or out .. "/shaders"
    os.mkdir(into)
    for _, folder in ipairs { "/engine", "/modules" } do
        for _, shader in ipairs(os.matchfiles(root .. folder .. "/**.glsl")) do
            os.writefile_ifnotequal('R"glsl(' .. io.readfile(shader) .. ')glsl"\n',
                                    into .. "/" .. path.getname(shader) .. ".inc")
        end
    end
end
newaction { trigger = "mote-embed", description = "Turn shaders into string literals (the build does this)", execute = embedShaders }
if _ACTION == "mote-embed" then
    newoption { trigger = "into", value = "FOLDER", description = "Where the string literals go" }
    return
end

local function pkgConfig(question, packages)
    local answer, status = os.outputof("pkg-config " .. question .. " " .. packages)
    if status ~= 0 then error("pkg-config doesn't find " .. packages .. "; scripts/packages installs them", 0) end
    return answer
end

local function usePackages(packages)
    for flag in pkgConfig("--cflags", packages):gmatch("%S+") do
        if flag:startswith("-I") then externalincludedirs(flag:sub(3)) else buildoptions(flag) end
    end
end

local function linkPackages(packages)
    for flag in pkgConfig("--libs", packages):gmatch("%S+") do
        if flag:startswith("-l") then links(flag:sub(3)) else linkoptions(flag) end
    end
end

-- The headers of the first `count` libraries: only the public ones, or the private ones too.
local function useHeaders(count, private)
    language "C++"
    cppdialect "C++20"
    for index = 1, count do
        if private then usePackages(libraries[index].packages) end
        for _, layer in ipairs(libraries[index].layers) do
            includedirs { root .. "/" .. layer .. "/include", private and root .. "/" .. layer or nil }
            if private then includedirs(os.matchdirs(root .. "/" .. layer .. "/*")) end
        end
    end
end

local function ownProject(name, ofKind)
    project(name)
    kind(ofKind)
    location(out)
    targetdir(out .. (ofKind == "StaticLib" and "/lib" or "/bin"))
    warnings "Extra"
    pic "On"
    -- A multiply and an add that were fused on one instruction set would give other bits than on the rest.
    buildoptions { "-Wconversion", "-ffp-contract=off", "-fno-math-errno" }
    -- GCC's generic tuning clears small structs with `rep stos`, which is slow to start. The code runs on any x86-64.
    if os.hostarch() == "x86_64" then buildoptions "-mtune=skylake" end
    defines {
        "GLM_FORCE_INLINE", -- Or the linker may take the game's copy of a glm function, with such fused ones.
        "HWY_COMPILE_ALL_ATTAINABLE",
        "HWY_DISABLED_TARGETS=HWY_SSSE3+HWY_SVE+HWY_SVE2+HWY_SVE_256+HWY_SVE2_128+HWY_RVV", -- A shell would take "|".
    }
end

-- Paints the built-in textures as soon as it is linked. The textures layer includes their pixels.
local function declarePainter()
    ownProject("mote-painter", "ConsoleApp")
    useHeaders(0)
    files { root .. "/modules/particles/painter/*", root .. "/engine/core/stable_math.cpp" }
    includedirs(root .. "/engine/core")
    optimize "Speed"
    os.mkdir(out .. "/baked")
    postbuildcommands { ('"%s/bin/mote-painter" "%s/baked/baked_textures.inc"'):format(out, out) }
end

-- Each library sees its own headers and those of the ones before it.
local function declare(index)
    local library = libraries[index]
    if library.isDeclared then return end
    library.isDeclared = true
    if index == 1 then declarePainter() end
    ownProject(library.name, "StaticLib")
    for _, layer in ipairs(library.layers) do files { root .. "/" .. layer .. "/**.cpp", root .. "/" .. layer .. "/**.h" } end
    useHeaders(index, true)
    includedirs { out .. "/shaders", out .. "/baked" }
    externalincludedirs((os.findheader("stb/stb_image.h") or "/usr/include") .. "/stb")
    dependson(index > 1 and libraries[1].name or "mote-painter")
    if index == 1 then
        -- Not through the workspace's script, which may need options or variables that the build doesn't have.
        prebuildcommands { ('"%s" --file="%s/premake5.lua" mote-embed --into="%s/shaders"'):format(_PREMAKE_COMMAND, root, out) }
    end
end

mote = {}

-- For the current project. Only the libraries that some project uses are built.
function mote.use(name)
    local count = indexOf[name] or error("Mote has particles, gl and engine, not " .. name, 2)
    local user = project().name
    for index = 1, count do declare(index) end
    project(user)
    useHeaders(count, false)
    for index = count, 1, -1 do links(libraries[index].name) end
    for index = 1, count do linkPackages(libraries[index].packages) end
    linkoptions "-pthread"
end

if not isMain then return end

workspace "Mote"
    configurations { "Release", "Debug" }
    location(out)
    defines {
        'MOTE_SOURCE_DIR="' .. root .. '"', 'MOTE_DATA_FROM_BIN="../share/mote"',
        'MOTE_VERSION="' .. io.readfile("CMakeLists.txt"):match("Mote VERSION (%S+)") .. '"',
    }
    filter "configurations:Release"
        optimize "Speed"
        defines "NDEBUG"
    filter "configurations:Debug"
        symbols "On"
    filter {}

-- Mote's own programs and their parts see the private headers too.
local function tool(name, ofKind, sources, parts)
    ownProject(name, ofKind)
    files(sources)
    useHeaders(#libraries, true)
    includedirs "editor"
    if ofKind == "StaticLib" then return end
    links { parts }
    mote.use "imgui" -- The topmost library, and so all of them.
    links { "gif", "dl" }
end

tool("mote", "ConsoleApp", "cli/*.cpp", {})
tool("mote-editor-parts", "StaticLib", "editor/*/*.cpp")
    buildoptions "-O1"
tool("mote-editor", "ConsoleApp", "editor/main.cpp", "mote-editor-parts")
tool("editor-drag", "ConsoleApp", "bench/editor_drag.cpp", "mote-editor-parts")
tool("mote-tests", "ConsoleApp", { "tests/**.cpp", "cli/allocation_count.cpp" }, "mote-editor-parts")
    removefiles { "tests/package/**", "tests/hashes/**", "tests/fuzz/entry.cpp" }
    defines { 'MOTE_PROGRAM="' .. out .. '/bin/mote"' }
    includedirs { "tests", "cli", "modules/particles/c/include" }
    links "mote-c"
    buildoptions "-O1"
    dependson "mote"

for _, main in ipairs(os.matchfiles("samples/*/main.cpp")) do
    local name = path.getname(path.getdirectory(main))
    ownProject(name, "ConsoleApp")
    files("samples/" .. name .. "/*.cpp")
    includedirs "samples"
    if name == "gallery" or name == "galaxy" then
        files { "samples/panels/*.cpp", "engine/imgui/*.cpp" }
        includedirs "engine/imgui"
    end
    mote.use(({ ["own-renderer"] = "particles", ["own-engine"] = "gl" })[name] or "engine")
    local packages = ({ gallery = "imgui sdl2", galaxy = "imgui sdl2", ["own-engine"] = "epoxy sdl2" })[name]
    if packages then
        usePackages(packages)
        linkPackages(packages)
    end
end

ownProject("mote-c", "SharedLib")
    targetname "mote"
    files "modules/particles/c/*.cpp"
    includedirs { "modules/particles/c/include", "engine/core" }
    linkoptions("-Wl,--version-script=" .. root .. "/modules/particles/c/exports.map")
    mote.use "gl"

ownProject("plain-c", "ConsoleApp")
    language "C"
    cdialect "C99"
    files "samples/plain-c/main.c"
    includedirs "modules/particles/c/include"
    links "mote-c"
    usePackages "sdl2"
    linkPackages "sdl2 gl"

-- The benchmark's yardstick, which is for this machine alone.
ownProject("hard-wired", "ConsoleApp")
    cppdialect "C++20"
    files "bench/hard_wired.cpp"
    buildoptions { "-march=native", "-ffast-math", "-ffp-contract=fast" }
    if os.hostarch() == "x86_64" then buildoptions "-mprefer-vector-width=512" end

ownProject("lifecycle", "ConsoleApp")
    files { "bench/lifecycle.cpp", "cli/allocation_count.cpp" }
    includedirs "cli"
    mote.use "particles"

ownProject("library-crowd", "ConsoleApp")
    files "bench/library_crowd.cpp"
    mote.use "particles"

ownProject("busy-scene", "ConsoleApp")
    files "bench/busy_scene/busy_scene.cpp"
    mote.use "particles"

ownProject("combat-crowd", "ConsoleApp")
    files "bench/combat_crowd.cpp"
    mote.use "particles"

ownProject("busy-draws", "ConsoleApp")
    files "bench/busy_draws.cpp"
    mote.use "engine"

ownProject("first-draw", "ConsoleApp")
    files "bench/first_draw.cpp"
    mote.use "engine"

ownProject("still-scene", "ConsoleApp")
    files "bench/still_scene.cpp"
    mote.use "engine"

ownProject("effect-costs", "ConsoleApp")
    files "bench/effect_costs.cpp"
    mote.use "particles"

ownProject("unseen", "ConsoleApp")
    files "bench/unseen.cpp"
    mote.use "particles"
