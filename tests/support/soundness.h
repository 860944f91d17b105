#pragma once

#include <cmath>

#include "support.h"

namespace test {

inline bool isFinite(const Particle& p) {
    const auto numbers = {p.position.x, p.position.y, p.position.z, p.velocity.x, p.velocity.y, p.velocity.z, p.age,
                          p.size,       p.rotation,   p.color.r,    p.color.g,    p.color.b,    p.color.a};
    return std::all_of(numbers.begin(), numbers.end(), [](float number) { return std::isfinite(number); });
}

/// Its particles are as many as it counts, and finite. Returns how many.
inline std::size_t checkSound(const World& world, EffectHandle handle) {
    const std::vector<Particle> all = world.particles(handle);
    const Counts counts = world.counts(handle);
    CHECK_EQ(counts.alive, all.size());
    CHECK_GE(counts.spawned, counts.alive);
    CHECK_EQ(std::count_if(all.begin(), all.end(), isFinite), all.size());
    return all.size();
}

}  // namespace test
