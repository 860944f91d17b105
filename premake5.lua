-- The same targets as CMakeLists.txt. Run `premake5 gmake`, then `make -C build/premake`; programs end up in
-- build/premake/bin/. Libraries are found with pkg-config.

local root = _MAIN_SCRIPT_DIR
local out = root .. "/build/premake"

local libraries = {
    { name = "mote-particles", packages = "fmt yaml-cpp libhwy tinyobjloader tinygltf", layers = {
        "engine/core", "modules/particles/effect", "modules/particles/kernels", "modules/particles/affectors",
        "modules/particles/shapes", "modules/particles/textures", "modules/particles/io", "modules/particles/sim",
        "modules/particles/draw" } },
    { name = "mote-gl", packages = "glew gl", layers = { "engine/gl", "modules/particles/gl" } },
    { name = "mote-engine", packages = "sdl2", layers = {
        "engine/scene", "engine/render", "engine/app", "modules/particles/nodes" } },
}

-- Each NAME.glsl can be included as "NAME.glsl.inc", which is its text as a string literal.
newaction {
    trigger = "embed",
    description = "Turn shaders into string literals (the build does this)",
    execute = function()
        os.mkdir(out .. "/shaders")
        for _, folder in ipairs { "/engine", "/modules" } do
            for _, shader in ipairs(os.matchfiles(root .. folder .. "/**.glsl")) do
                os.writefile_ifnotequal('R"glsl(' .. io.readfile(shader) .. ')glsl"\n',
                                        out .. "/shaders/" .. path.getname(shader) .. ".inc")
            end
        end
    end,
}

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
    for index = 1, count do
        if private then usePackages(libraries[index].packages) end
        for _, layer in ipairs(libraries[index].layers) do
            includedirs { layer .. "/include", private and layer or nil }
        end
    end
end

local function program(name, sources, private, parts)
    project(name)
    kind "ConsoleApp"
    targetdir(out .. "/bin")
    files(sources)
    useHeaders(#libraries, private)
    defines { 'MOTE_SOURCE_DIR="' .. root .. '"' }
        links { parts }
    for index = #libraries, 1, -1 do links(libraries[index].name) end
    for _, library in ipairs(libraries) do linkPackages(library.packages) end
    linkoptions "-pthread"
end

workspace "Mote"
    configurations { "Release", "Debug" }
    location(out)
    targetdir(out .. "/lib")
    language "C++"
    cppdialect "C++20"
    warnings "Extra"
    -- A multiply and an add that were fused on one instruction set would give other bits than on the rest.
    buildoptions { "-Wconversion", "-ffp-contract=off", "-fno-math-errno" }
    defines {
        "HWY_COMPILE_ALL_ATTAINABLE",
        "HWY_DISABLED_TARGETS=HWY_SSSE3+HWY_SVE+HWY_SVE2+HWY_SVE_256+HWY_SVE2_128+HWY_RVV", -- A shell would take "|".
    }
    externalincludedirs((os.findheader("stb/stb_image.h") or "/usr/include") .. "/stb")
    filter "configurations:Release"
        optimize "Speed"
        defines "NDEBUG"
    filter "configurations:Debug"
        symbols "On"
    filter {}

-- Each library sees its own headers and those of the ones before it.
for index, library in ipairs(libraries) do
    project(library.name)
    kind "StaticLib"
    for _, layer in ipairs(library.layers) do files { layer .. "/**.cpp", layer .. "/**.h", layer .. "/*.glsl" } end
    useHeaders(index, true)
    includedirs(out .. "/shaders")
    if index > 1 then dependson(libraries[1].name) end
    if index == 1 then prebuildcommands { '"' .. _PREMAKE_COMMAND .. '" --file="' .. root .. '/premake5.lua" embed' } end
end

program("mote", "cli/*.cpp", true)
    links "gif"

for _, main in ipairs(os.matchfiles("samples/*/main.cpp")) do
    local folder = path.getdirectory(main)
    program(path.getname(folder), folder .. "/*.cpp", false)
    includedirs "samples"
end

project "mote-editor-parts"
    kind "StaticLib"
    files { "editor/*/*.cpp", "editor/*/*.h", "cli/film.cpp", "cli/palette.cpp" }
    useHeaders(#libraries, true)
    usePackages "imgui"
    includedirs { "editor", "cli" }
    buildoptions "-O1"

program("mote-editor", "editor/main.cpp", true, "mote-editor-parts")

program("mote-tests", { "tests/**.cpp", "cli/allocation_count.cpp" }, true, "mote-editor-parts")
    defines { 'MOTE_PROGRAM="' .. out .. '/bin/mote"' }
    includedirs "tests"
    buildoptions "-O1"
    dependson "mote"

for _, name in ipairs { "gallery", "galaxy", "mote-editor", "mote-tests" } do
    project(name)
    if name:startswith("mote") then includedirs { "editor", "cli" } else files "samples/panels/*.cpp" end
    usePackages "imgui"
    linkPackages "imgui"
    links { "gif", "dl" }
end

-- The benchmark's yardstick, which is for this machine alone.
project "hard-wired"
    kind "ConsoleApp"
    targetdir(out .. "/bin")
    files "bench/hard_wired.cpp"
    buildoptions { "-march=native", "-ffast-math", "-ffp-contract=fast" }
    if os.hostarch() == "x86_64" then buildoptions "-mprefer-vector-width=512" end
