cmake_minimum_required(VERSION 3.21)
project(Mote VERSION 0.1.0 LANGUAGES CXX)

option(MOTE_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)
option(MOTE_UNITY "Compile files in batches: quicker from clean, slower after an edit" ON)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    enable_testing()
endif()

include(cmake/dependencies.cmake)
include(cmake/layers.cmake)

# A layer sees the headers of the layers that it USES and of theirs, and no others. premake5.lua has the same table.
mote_layer(core engine/core NEEDS yaml-cpp Mote::stb PkgConfig::tinyobjloader PkgConfig::tinygltf)
mote_layer(effect modules/particles/effect USES core)
mote_layer(kernels modules/particles/kernels USES effect NEEDS Mote::highway)
mote_layer(affectors modules/particles/affectors USES kernels NEEDS Mote::highway)
mote_layer(shapes modules/particles/shapes USES kernels NEEDS Mote::highway)
mote_layer(textures modules/particles/textures USES core)
mote_layer(io modules/particles/io USES affectors shapes textures)
mote_layer(sim modules/particles/sim USES shapes NEEDS Mote::highway Threads::Threads)
mote_layer(draw modules/particles/draw USES sim textures NEEDS Mote::highway)
mote_library(particles core effect kernels affectors shapes textures io sim draw)

mote_layer(opengl engine/gl USES core NEEDS Mote::opengl)
mote_layer(renderer modules/particles/gl USES draw opengl NEEDS Mote::opengl)
mote_library(gl opengl renderer)
target_link_libraries(mote-gl PUBLIC mote-particles)

mote_layer(scene engine/scene USES core)
mote_layer(render engine/render USES scene opengl NEEDS Mote::opengl)
mote_layer(app engine/app USES render NEEDS Mote::opengl PkgConfig::sdl2)
mote_layer(nodes modules/particles/nodes USES render renderer io)
mote_library(engine scene render app nodes)
target_link_libraries(mote-engine PUBLIC mote-gl)

mote_program(mote cli/*.cpp)
target_link_libraries(mote PRIVATE mote-headers-nodes GIF::GIF CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt)

# Samples see only the public headers, as users' programs do.
file(GLOB samples RELATIVE ${PROJECT_SOURCE_DIR}/samples CONFIGURE_DEPENDS samples/*/main.cpp)
if(NOT TARGET PkgConfig::imgui)
    message(STATUS "The editor, the gallery and the galaxy need Dear ImGui, and are left out; scripts/packages installs it")
    list(REMOVE_ITEM samples gallery/main.cpp galaxy/main.cpp)
endif()
foreach(main IN LISTS samples)
    get_filename_component(sample ${main} DIRECTORY)
    mote_program(${sample} samples/${sample}/*.cpp)
    target_include_directories(${sample} PRIVATE samples)
endforeach()
if(TARGET PkgConfig::imgui)
    file(GLOB sources CONFIGURE_DEPENDS samples/panels/*.cpp)
    add_library(sample-panels OBJECT ${sources})
    target_link_libraries(sample-panels PUBLIC Mote::engine PkgConfig::imgui ${CMAKE_DL_LIBS})
    mote_compile_settings(sample-panels)
    target_link_libraries(gallery PRIVATE sample-panels)
    target_link_libraries(galaxy PRIVATE sample-panels)
endif()

# The tests drive the same parts that the editor is made of.
if(TARGET PkgConfig::imgui)
    file(GLOB sources CONFIGURE_DEPENDS editor/*/*.cpp)
    add_library(mote-editor-parts STATIC ${sources} cli/film.cpp cli/palette.cpp)
    target_include_directories(mote-editor-parts PUBLIC editor PRIVATE cli)
    target_link_libraries(mote-editor-parts PUBLIC Mote::engine mote-headers-nodes PkgConfig::imgui PkgConfig::sdl2 Mote::opengl
                          fmt::fmt PRIVATE yaml-cpp GIF::GIF ${CMAKE_DL_LIBS})
    mote_compile_settings(mote-editor-parts)
    if(NOT MSVC)
        target_compile_options(mote-editor-parts PRIVATE -O1) # Halves its build time; the libraries do the work.
    endif()
    mote_program(mote-editor editor/main.cpp)
    target_link_libraries(mote-editor PRIVATE mote-editor-parts CLI11::CLI11)
endif()

mote_program(mote-tests tests/*.cpp)
target_sources(mote-tests PRIVATE cli/allocation_count.cpp)
target_include_directories(mote-tests PRIVATE tests cli)
target_link_libraries(mote-tests PRIVATE mote-headers-nodes GIF::GIF Mote::highway Mote::opengl
                      doctest::doctest nlohmann_json::nlohmann_json fmt::fmt)
add_dependencies(mote-tests mote)
if(TARGET mote-editor)
    target_link_libraries(mote-tests PRIVATE mote-editor-parts)
else()
    file(GLOB sources tests/editor/*.cpp)
    set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
endif()
include(cmake/tests.cmake)

# The benchmark's yardstick. It is for this machine alone, so only bench/run builds it.
add_executable(hard-wired EXCLUDE_FROM_ALL bench/hard_wired.cpp)
mote_compile_settings(hard-wired)
set_target_properties(hard-wired PROPERTIES UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_compile_options(hard-wired PRIVATE -march=native -ffast-math -ffp-contract=fast
                       $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:-mprefer-vector-width=512>)
