#pragma once

#include <cstddef>

/// Limits that are far above real use, and low enough that the simulation's integers can't overflow.
namespace mote::limits {

inline constexpr int particles = 50'000'000;  ///< Alive in one emitter.
inline constexpr int births = 100'000'000;    ///< In a second, a metre or a burst.
inline constexpr int fanOut = 100'000;        ///< Children for one parent's event.
inline constexpr int tickRate = 1000;
inline constexpr double shortestTime = 0.001;
inline constexpr double seconds = 1'000'000;
inline constexpr double prewarm = 3600;
inline constexpr std::size_t emitters = 1024;           ///< Counting nested effects.
inline constexpr std::size_t listLength = 256;          ///< Keys, options, bursts, affectors, sub-emitters, parameters.
inline constexpr std::size_t frames = 4096;             ///< In a flipbook.
inline constexpr std::size_t straightTrailPoints = 64;  ///< In one trail. Bends and bounces may add more.
inline constexpr int steps = 1'000'000;                 ///< Of a shape.
inline constexpr std::size_t pathPoints = 64;
inline constexpr int segments = 256;  ///< Of a ring or a beam.
inline constexpr int branches = 16;   ///< Of a beam.
inline constexpr int smoothing = 15;  ///< Points that are added between two of a trail's.
inline constexpr std::size_t layers = 3;
inline constexpr std::size_t nesting = 16;
inline constexpr std::size_t nameBytes = 200;

// Particles in a whole effect. Each stored trail point counts as a particle.
inline constexpr double particlesInAll = 200'000'000;
inline constexpr double fanOutInAll = 100'000'000;    ///< Sub-emitter instances and bursts, in a tick.
inline constexpr double prewarmWork = 2'000'000'000;  ///< In steps of one particle.
/// Emitters in a file and all that it names. A nested emitter counts again at each level.
inline constexpr std::size_t emittersLoaded = 4096;
inline constexpr std::size_t savedMegabytes = 256;  ///< Of a saved world, both as bytes and when loaded.
inline constexpr std::size_t emittersInScene = 100'000;

}  // namespace mote::limits
