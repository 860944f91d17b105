#pragma once

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "support.h"

namespace test {

/// `usual`, unless MOTE_SEEDS asks for a longer search.
inline std::uint32_t seedCount(std::uint32_t usual) {
    const char* asked = std::getenv("MOTE_SEEDS");
    return asked == nullptr ? usual : static_cast<std::uint32_t>(std::stoul(asked));
}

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
    if (const auto bad = std::find_if_not(all.begin(), all.end(), isFinite); bad != all.end()) {
        FAIL_CHECK(fmt::format("emitter {} has a particle at {} {} {}, moving {} {} {}, of age {}, size {} and turn {}",
                               bad->emitter, bad->position.x, bad->position.y, bad->position.z, bad->velocity.x,
                               bad->velocity.y, bad->velocity.z, bad->age, bad->size, bad->rotation));
    }
    return all.size();
}

}  // namespace test
