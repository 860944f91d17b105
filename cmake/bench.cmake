# The benchmark's yardstick. It is for this machine alone, so only bench/run builds it.
add_executable(hard-wired EXCLUDE_FROM_ALL bench/hard_wired.cpp)
mote_compile_settings(hard-wired)
set_target_properties(hard-wired PROPERTIES UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_compile_options(hard-wired PRIVATE -march=native -ffast-math -ffp-contract=fast
                       $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:-mprefer-vector-width=512>)
