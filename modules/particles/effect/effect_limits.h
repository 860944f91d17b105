#pragma once

#include <cstddef>

/// Far above real use, and low enough that the simulation's integers can't overflow.
namespace mote::limits {

inline constexpr int particles = 50'000'000;  ///< Alive in one emitter.
inline constexpr int births = 100'000'000;    ///< In a second, a metre or a burst.
inline constexpr int fanOut = 100'000;        ///< Children for one parent's event.
inline constexpr int tickRate = 1000;
inline constexpr double shortestTime = 0.001;
inline constexpr double seconds = 1'000'000;
inline constexpr double prewarm = 3600;
inline constexpr std::size_t emitters = 1024;   ///< Counting nested effects.
inline constexpr std::size_t listLength = 256;  ///< Keys, options, bursts, affectors, sub-emitters, parameters.
inline constexpr std::size_t frames = 4096;     ///< Of a flipbook.
inline constexpr std::size_t nesting = 16;
inline constexpr std::size_t fileMegabytes = 4;

}  // namespace mote::limits
