# Finds what the libraries link to, for the build and for find_package(Mote). scripts/packages lists Debian's packages.
# Mote::gl and Mote::engine exist only where MOTE_HAS_OPENGL and MOTE_HAS_SDL come out true.
find_package(Threads REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(tinyobjloader CONFIG REQUIRED)
find_library(MOTE_TINYGLTF_LIBRARY tinygltf) # Some packages of it are only a header.

find_package(OpenGL QUIET)
find_package(GLEW QUIET)
find_package(SDL2 CONFIG QUIET)
set(MOTE_HAS_OPENGL OFF)
set(MOTE_HAS_SDL OFF)
if(TARGET OpenGL::GL AND TARGET GLEW::GLEW)
    set(MOTE_HAS_OPENGL ON)
    if(TARGET SDL2::SDL2 OR TARGET SDL2::SDL2-static)
        set(MOTE_HAS_SDL ON)
    endif()
endif()

function(mote_dependency name)
    if(NOT TARGET MoteNeeds::${name})
        add_library(MoteNeeds::${name} INTERFACE IMPORTED)
        target_link_libraries(MoteNeeds::${name} INTERFACE ${ARGN})
    endif()
endfunction()

# The packages of layers.txt, which also cover for names that differ between versions.
mote_dependency(yaml $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
mote_dependency(meshes tinyobjloader::tinyobjloader $<$<BOOL:${MOTE_TINYGLTF_LIBRARY}>:${MOTE_TINYGLTF_LIBRARY}>)
mote_dependency(highway hwy::hwy)
mote_dependency(threads Threads::Threads)
mote_dependency(opengl GLEW::GLEW OpenGL::GL)
if(GLEW_USE_STATIC_LIBS)
    target_compile_definitions(MoteNeeds::opengl INTERFACE GLEW_STATIC)
endif()
mote_dependency(sdl $<IF:$<TARGET_EXISTS:SDL2::SDL2>,SDL2::SDL2,SDL2::SDL2-static>)
