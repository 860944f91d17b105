# Finds the libraries. scripts/packages lists the Debian packages that hold them.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(OpenGL REQUIRED)
find_package(GLEW REQUIRED)
find_package(GIF 5.1 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(doctest REQUIRED)
foreach(package libhwy sdl2 tinyobjloader tinygltf)
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET ${package})
endforeach()
# Only the editor and samples use it, so a game that takes Mote in needn't have it.
pkg_check_modules(imgui IMPORTED_TARGET imgui)

find_path(MOTE_STB_FOLDER stb_image.h PATH_SUFFIXES stb REQUIRED)
add_library(Mote::stb INTERFACE IMPORTED)
target_include_directories(Mote::stb INTERFACE ${MOTE_STB_FOLDER})

add_library(Mote::opengl INTERFACE IMPORTED)
target_link_libraries(Mote::opengl INTERFACE GLEW::GLEW OpenGL::GL)

# Scalar is always built, to compare with. The kernels keep vectors in structs, which SVE and RVV don't allow, and
# SSSE3 would only add build time.
add_library(Mote::highway INTERFACE IMPORTED)
target_link_libraries(Mote::highway INTERFACE PkgConfig::libhwy)
target_compile_definitions(Mote::highway INTERFACE HWY_COMPILE_ALL_ATTAINABLE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
