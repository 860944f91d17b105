# Each folder of tests/ is one CTest entry. Those that draw run again on a context that has only OpenGL 3.3.
target_compile_definitions(mote-tests PRIVATE MOTE_PROGRAM="$<TARGET_FILE:mote>")
if(NOT MSVC)
    target_compile_options(mote-tests PRIVATE -O1) # Halves their build time; the libraries do the work.
endif()

file(GLOB_RECURSE test_sources RELATIVE ${PROJECT_SOURCE_DIR}/tests CONFIGURE_DEPENDS tests/*_test.cpp)
list(TRANSFORM test_sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE test_folders)
list(REMOVE_DUPLICATES test_folders)
foreach(folder IN LISTS test_folders)
    add_test(NAME ${folder} COMMAND mote-tests --source-file=*tests/${folder}/*)
    if(folder MATCHES "/(gl|render)$")
        add_test(NAME ${folder}-on-3.3 COMMAND mote-tests --source-file=*tests/${folder}/*)
        set_tests_properties(${folder}-on-3.3 PROPERTIES ENVIRONMENT "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330")
    endif()
endforeach()
