# What bench/run compares. The yardstick and the peers' drivers are for this machine alone, so only it builds them.
function(mote_benchmark name)
    mote_program(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON UNITY_BUILD OFF)
    set_property(GLOBAL APPEND PROPERTY MOTE_BENCHMARKS ${name})
endfunction()

mote_benchmark(lifecycle bench/lifecycle.cpp cli/allocation_count.cpp)
target_include_directories(lifecycle PRIVATE cli)
target_link_libraries(lifecycle PRIVATE Mote::particles fmt::fmt)

mote_benchmark(library-crowd bench/library_crowd.cpp)
target_link_libraries(library-crowd PRIVATE Mote::particles)

mote_benchmark(busy-scene bench/busy_scene/busy_scene.cpp)
target_link_libraries(busy-scene PRIVATE Mote::particles)

mote_benchmark(combat-crowd bench/combat_crowd.cpp)
target_link_libraries(combat-crowd PRIVATE Mote::particles fmt::fmt)

mote_benchmark(busy-draws bench/busy_draws.cpp)
target_link_libraries(busy-draws PRIVATE Mote::engine)

mote_benchmark(first-draw bench/first_draw.cpp)
target_link_libraries(first-draw PRIVATE Mote::engine MoteNeeds::opengl)

mote_benchmark(still-scene bench/still_scene.cpp)
target_link_libraries(still-scene PRIVATE Mote::engine MoteNeeds::opengl)

if(TARGET mote-editor-parts)
    mote_benchmark(editor-drag bench/editor_drag.cpp)
    target_link_libraries(editor-drag PRIVATE mote-editor-parts)
endif()

mote_benchmark(effect-costs bench/effect_costs.cpp)
target_link_libraries(effect-costs PRIVATE Mote::particles fmt::fmt)

mote_benchmark(unseen bench/unseen.cpp)
target_link_libraries(unseen PRIVATE Mote::particles)

mote_benchmark(hard-wired bench/hard_wired.cpp)
target_compile_options(hard-wired PRIVATE -march=native -ffast-math -ffp-contract=fast
                       $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:-mprefer-vector-width=512>)

if(PkgConfig_FOUND)
    pkg_check_modules(osg QUIET IMPORTED_TARGET openscenegraph-osgParticle)
    pkg_check_modules(ogre QUIET IMPORTED_TARGET OGRE)
endif()
if(TARGET PkgConfig::osg)
    mote_benchmark(osg-particle bench/osg_particle.cpp)
    target_link_libraries(osg-particle PRIVATE PkgConfig::osg)
    target_compile_options(osg-particle PRIVATE -march=native -ffp-contract=fast)
endif()
if(TARGET PkgConfig::ogre)
    mote_benchmark(ogre-particlefx bench/ogre_particlefx.cpp)
    target_link_libraries(ogre-particlefx PRIVATE PkgConfig::ogre)
    pkg_get_variable(plugins OGRE plugindir)
    target_compile_definitions(ogre-particlefx PRIVATE PLUGIN_DIR="${plugins}")
    target_compile_options(ogre-particlefx PRIVATE -march=native -ffp-contract=fast)
endif()

get_property(benchmarks GLOBAL PROPERTY MOTE_BENCHMARKS)
add_custom_target(benchmarks DEPENDS mote ${benchmarks})
