# find_package(Mote) gives Mote::particles and Mote::c, and Mote::gl and Mote::engine where what they need is found.
include(${CMAKE_CURRENT_LIST_DIR}/Mote-c.cmake OPTIONAL)

# The C library needs no other package, and no C++ compiler.
if(NOT Mote_FIND_COMPONENTS STREQUAL "c")
    include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/Mote-particles.cmake)
    if(MOTE_HAS_OPENGL)
        include(${CMAKE_CURRENT_LIST_DIR}/Mote-gl.cmake OPTIONAL)
    endif()
    if(MOTE_HAS_SDL)
        include(${CMAKE_CURRENT_LIST_DIR}/Mote-engine.cmake OPTIONAL)
    endif()
endif()

foreach(mote_component IN LISTS Mote_FIND_COMPONENTS)
    if(TARGET Mote::${mote_component})
        set(Mote_${mote_component}_FOUND TRUE)
    elseif(Mote_FIND_REQUIRED_${mote_component})
        set(Mote_FOUND FALSE)
        set(Mote_NOT_FOUND_MESSAGE "There is no Mote::${mote_component}. gl and c need OpenGL and GLEW, and engine SDL2 too.")
    endif()
endforeach()
