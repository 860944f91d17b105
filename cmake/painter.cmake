# Builds and runs the program that paints the built-in textures, whose pixels the textures layer includes.
file(GLOB sources CONFIGURE_DEPENDS modules/particles/painter/*.cpp)
list(APPEND sources ${PROJECT_SOURCE_DIR}/engine/core/stable_math.cpp)
set(baked ${PROJECT_BINARY_DIR}/baked/baked_textures.inc)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/baked)

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    find_program(MOTE_HOST_CXX NAMES c++ g++ clang++ NO_CMAKE_FIND_ROOT_PATH REQUIRED
                 DOC "A compiler like GCC for the machine that runs the build")
    file(GLOB headers CONFIGURE_DEPENDS modules/particles/painter/*.h)
    # Last in the search, since glm may lie among the other system's headers.
    get_target_property(glm_folders glm::glm INTERFACE_INCLUDE_DIRECTORIES)
    if(NOT glm_folders)
        get_target_property(glm_folders glm::glm-header-only INTERFACE_INCLUDE_DIRECTORIES)
    endif()
    list(TRANSFORM glm_folders PREPEND -idirafter)
    set(painter ${PROJECT_BINARY_DIR}/baked/mote-painter)
    add_custom_command(OUTPUT ${painter} DEPENDS ${sources} ${headers} VERBATIM
                       COMMAND ${MOTE_HOST_CXX} -std=c++20 -O2 -ffp-contract=off -I${PROJECT_SOURCE_DIR}/engine/core
                               ${glm_folders} ${sources} -o ${painter})
else()
    set(painter mote-painter)
    add_executable(mote-painter EXCLUDE_FROM_ALL ${sources})
    target_include_directories(mote-painter PRIVATE engine/core)
    target_link_libraries(mote-painter PRIVATE glm::glm)
    mote_compile_settings(mote-painter)
endif()

add_custom_command(OUTPUT ${baked} COMMAND ${painter} ${baked} DEPENDS ${painter} VERBATIM
                   COMMENT "Painting the built-in textures")
target_sources(mote-layer-textures PRIVATE ${baked})
target_include_directories(mote-layer-textures PRIVATE ${PROJECT_BINARY_DIR}/baked)
