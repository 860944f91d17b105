#pragma once

#include <mote/emitter_def.h>
#include <mote/result.h>

#include <functional>
#include <memory_resource>

namespace mote {

/// Calls `job(0)` to `job(jobs - 1)`, on any threads and in any order, and returns when all have.
using ParallelFor = std::function<void(int jobs, const std::function<void(int)>& job)>;

enum class Simd { Best, Scalar };

enum class Up { Y, Z };

inline constexpr std::size_t noBudget = static_cast<std::size_t>(-1);

struct WorldSettings {
    int tickRate = 60;              ///< Steps a second, 1..1000.
    double longestUpdate = 0.25;    ///< Seconds. An `update` drops the time beyond it.
    std::uint32_t seed = 0;         ///< Instances without a seed get theirs from this, in the order they are spawned.
    std::size_t budget = 65536;     ///< Live particles in all, or `noBudget`.
    std::size_t maxEvents = 16384;  ///< Deaths and collisions in one update. More are counted as lost.
    /// How many threads share a tick or a draw list, 1..64. Above 1, the world starts its own unless there is a
    /// `parallelFor`.
    int threads = 1;
    ParallelFor parallelFor{};
    Simd simd = Simd::Best;  ///< The results are the same either way.
    /// `Auto` leaves the choice to each emitter. `Cpu` pins all to the CPU, for the same bits on every machine.
    Backend backend = Backend::Auto;
    /// With `Z`, effects stand along +Z, and their +Z is the world's -Y. Files and parameters stay as they are written;
    /// transforms, views, particles, events, colliders and fields are in the world's own axes.
    Up up = Up::Y;
    /// Receives the world's warnings, and one `Severity::Error` if an emitter needs the GPU but can't run there.
    WarningHandler onWarning{};
    /// The allocator for all that grows with the particles and instances; null stands for `new`. It is asked for a few
    /// large chunks, one call at a time but on any of the world's threads, and must outlive the world.
    std::pmr::memory_resource* memory = nullptr;
    bool measuresTime = false;  ///< Fills in the `seconds` of `World::statistics`. Nothing else changes.
    float quality = 1;          ///< 0..1; see `World::setQuality`.
    /// Lets draw lists and `World::bounds` call the ray caster too. Without it, a particle may be drawn up to one
    /// tick's way inside what only the ray caster knows of, which shows in slow motion.
    bool castsRaysBetweenTicks = false;

    // The host's conventions; see docs/conventions.md. Files and parameters stay in metres and in their own axes.

    float unitsPerMetre = 1;    ///< 100 for a world in centimetres.
    bool isLeftHanded = false;  ///< An effect's forward is then +Z, or with `Up::Z` it is -Y.
    /// Above 0, the world is a 2D one in pixels, with +X to the right and +Y down. This takes the place of `up`,
    /// `unitsPerMetre` and `isLeftHanded`.
    float pixelsPerMetre = 0;
};

}  // namespace mote
