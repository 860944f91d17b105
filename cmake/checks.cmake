# Programs for the checks that need other builds: tests/sanitize, tests/hashes/arm64, tests/fuzz/run and scripts/lint.
function(mote_check name)
    mote_program(${name} ${ARGN})
    target_include_directories(${name} PRIVATE tests)
    target_compile_definitions(${name} PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${name} PRIVATE Mote::particles mote-headers-draw mote-headers-io fmt::fmt)
    mote_optimize_less(${name})
endfunction()

mote_check(mote-hashes tests/hashes/main.cpp tests/support/random_effect.cpp tests/support/field_edits.cpp)
mote_check(save-game tests/hashes/save_game.cpp)
add_test(NAME save-game COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:save-game> -DFILE=${PROJECT_BINARY_DIR}/game.save
         -P ${PROJECT_SOURCE_DIR}/tests/hashes/save_game.cmake)

if(MOTE_SANITIZED AND TARGET mote-editor)
    # The tests that use threads, without OpenGL and the tools.
    mote_check(mote-thread-tests tests/main.cpp tests/support/support.cpp tests/support/every_field.cpp
               tests/support/field_edits.cpp tests/support/random_effect.cpp tests/particles/world/threads_test.cpp
               tests/particles/sim/determinism_test.cpp tests/particles/world/events_test.cpp
               tests/particles/sim/pools_test.cpp tests/particles/draw/trail_points_test.cpp
               tests/particles/draw/culling_test.cpp tests/properties/tight_budget_test.cpp
               tests/properties/hooks_test.cpp tests/properties/random_effects_test.cpp)
    target_link_libraries(mote-thread-tests PRIVATE doctest::doctest MoteNeeds::highway)
    set_target_properties(mote-thread-tests PROPERTIES UNITY_BUILD_MODE GROUP)

    mote_check(mote-fuzz tests/fuzz/entry.cpp tests/fuzz/targets.cpp editor/document/document.cpp editor/document/tree.cpp
               editor/document/quick_patch.cpp editor/document/yaml_patch.cpp editor/document/yaml_spans.cpp)
    target_include_directories(mote-fuzz PRIVATE editor)
    target_link_libraries(mote-fuzz PRIVATE mote-headers-renderer mote-tools MoteNeeds::yaml ZLIB::ZLIB)
    target_link_options(mote-fuzz PRIVATE -fsanitize=fuzzer)
endif()

# Never built. For one instruction set the kernels can share a batch, which scripts/lint checks in their place.
get_property(kernels GLOBAL PROPERTY MOTE_KERNELS)
list(TRANSFORM kernels REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" kernels ${kernels})
file(CONFIGURE OUTPUT all_kernels.cpp CONTENT "${kernels}")
add_library(mote-lint-kernels OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/all_kernels.cpp)
target_link_libraries(mote-lint-kernels PRIVATE mote-headers-draw mote-headers-io fmt::fmt MoteNeeds::highway)
target_include_directories(mote-lint-kernels PRIVATE ${PROJECT_BINARY_DIR}/shaders/mote-layer-affectors)
mote_compile_settings(mote-lint-kernels)
