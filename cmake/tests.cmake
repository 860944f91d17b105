# Each folder of tests/ is one CTest entry. Those that draw run again on a context that has only OpenGL 3.3.
find_package(doctest CONFIG REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} tests/*.cpp)
list(FILTER sources EXCLUDE REGEX "^tests/(package/|hashes/|fuzz/entry)")
if(WIN32)
    # These take the place of the driver's functions, as only POSIX's linkers allow, or ask glibc about its heap.
    list(FILTER sources EXCLUDE REGEX "/(shim|drivers_test|queries_test|compilers_test|gpu/faults_test|soak_test)\\.cpp$")
endif()
if(NOT TARGET mote-editor)
    list(FILTER sources EXCLUDE REGEX "^tests/(editor|fuzz)/")
endif()
mote_program(mote-tests ${sources} cli/allocation_count.cpp)
mote_optimize_less(mote-tests)
add_dependencies(mote-tests mote)
target_include_directories(mote-tests PRIVATE tests cli)
target_link_libraries(mote-tests PRIVATE $<TARGET_NAME_IF_EXISTS:mote-editor-parts> Mote::c mote-tools mote-headers-renderer mote-headers-app MoteNeeds::sdl doctest::doctest ${CMAKE_DL_LIBS}
                      MoteNeeds::highway MoteNeeds::opengl MoteNeeds::yaml MoteNeeds::importers GIF::GIF)
target_compile_definitions(mote-tests PRIVATE MOTE_PROGRAM="${MOTE_TEST_ROOT}$<TARGET_FILE:mote>"
                           MOTE_SOURCE_DIR="${MOTE_TEST_ROOT}${PROJECT_SOURCE_DIR}")
set_target_properties(mote-tests PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(tests/main.cpp cli/allocation_count.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
foreach(source IN LISTS sources)
    # A batch costs as much for its headers as for its tests, so small folders share one.
    if(source MATCHES "^tests/(editor|release|particles/gl|particles/sim|particles/world|support)/")
        string(MAKE_C_IDENTIFIER ${CMAKE_MATCH_1} group)
    elseif(source MATCHES "^tests/(particles/(gpu|parity|nodes)|engine|soak)/")
        set(group scenes)
    elseif(source MATCHES "^tests/(particles/(io|import|library|c)|cli|fuzz)/")
        set(group files)
    else()
        set(group others)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

list(FILTER sources INCLUDE REGEX "_test.cpp$")
list(TRANSFORM sources REPLACE "^tests/(.*)/[^/]*$" "\\1" OUTPUT_VARIABLE test_folders)
list(REMOVE_DUPLICATES test_folders)
foreach(folder IN LISTS test_folders)
    add_test(NAME ${folder} COMMAND mote-tests --source-file=*tests/${folder}/*)
    if(folder MATCHES "/(gl|render)$")
        add_test(NAME ${folder}-on-3.3 COMMAND mote-tests --source-file=*tests/${folder}/*)
        set_tests_properties(${folder}-on-3.3 PROPERTIES ENVIRONMENT "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330")
    endif()
endforeach()

# Debian's Python, which has Debian's packages, even where another comes first on the path.
find_program(MOTE_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME schema COMMAND ${MOTE_PYTHON} ${PROJECT_SOURCE_DIR}/tests/schema.py $<TARGET_FILE:mote>)
add_test(NAME limits COMMAND ${MOTE_PYTHON} ${PROJECT_SOURCE_DIR}/tests/limits.py $<TARGET_FILE:mote>
         $<$<BOOL:${MOTE_SANITIZED}>:--any-memory> COMMAND_EXPAND_LISTS)
add_test(NAME release COMMAND ${MOTE_PYTHON} ${PROJECT_SOURCE_DIR}/tests/release/check.py $<TARGET_FILE:mote>)
add_test(NAME manual COMMAND ${MOTE_PYTHON} ${PROJECT_SOURCE_DIR}/tests/manual.py ${PROJECT_BINARY_DIR})

# The longest start first.
set_tests_properties(particles/parity particles/gpu PROPERTIES COST 100)
set_tests_properties(particles/gl soak cli PROPERTIES COST 50)
