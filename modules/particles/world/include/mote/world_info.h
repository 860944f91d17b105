#pragma once

#include <mote/effect.h>

#include <glm/mat4x4.hpp>
#include <vector>

/// What a `World` tells about itself, for editors, debug overlays and profilers. All of it is a copy.
namespace mote {

/// An instance's inputs, as they were last set.
struct InstanceInfo {
    Effect effect{};
    glm::mat4 transform{1};
    /// Seconds that the instance has played since its emission last started, as of the last whole tick. They run at its
    /// time scale, and stand still while it is paused or finished. A prewarm isn't counted.
    double time = 0;
    std::uint32_t seed = 0;
    std::uint64_t tag = 0;
    std::vector<Parameter> parameters{};  ///< All that the effect declares, each with this instance's value.
    Color tint{};
    float timeScale = 1;
    float rateScale = 1;
    std::uint32_t mask = 1;
};

/// What one emitter of an effect costs a world, in all instances together.
struct EmitterStatistics {
    std::string name{};
    std::size_t particles = 0;
    std::size_t bytes = 0;  ///< Bytes of the world's memory. What the GPU holds isn't counted.
    /// The ticks that the CPU has simulated, one for each instance, since the effect last had no instance.
    std::uint64_t ticks = 0;
    double seconds = 0;  ///< The time of `ticks`, summed over all threads. 0 without `WorldSettings::measuresTime`.
};

/// What one effect costs a world. `particles`, `bytes` and `seconds` are the sums of its emitters'.
struct EffectStatistics {
    Effect effect{};
    std::size_t instances = 0;
    std::size_t particles = 0;
    std::size_t bytes = 0;
    double seconds = 0;
    std::vector<EmitterStatistics> emitters{};  ///< In the order of `Effect::emitterName`.
};

/// A world's memory for particles, trails, instances and the lists of a tick, in bytes.
struct MemoryUsage {
    std::size_t held = 0;  ///< What the world has from its allocator.
    std::size_t used = 0;  ///< The part of `held` that is in use now.
};

}  // namespace mote
