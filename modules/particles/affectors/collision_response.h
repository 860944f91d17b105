#pragma once

#include "collision_sweep.h"

namespace mote::detail {

/// The inputs and outputs of the collision response, for a block of particles.
struct Response {
    Numbers bounce{};
    Numbers friction{};
    bool kills = false;
    bool isLastRound = false;
    float* active = nullptr;  ///< Out: above 0 for the particles that bounced, and have a new sweep.
    std::array<std::uint64_t, blockSize / 64>
        struck{};  ///< Out: a bit for each particle that had an impact, as opposed to resting or sliding.
    VectorArray impactVelocity{};
    VectorArray rebound{};
};

}  // namespace mote::detail
