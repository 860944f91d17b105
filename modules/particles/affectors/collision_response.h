#pragma once

#include "collision_sweep.h"

namespace mote::detail {

/// How particles leave what they hit, and what is noted about it.
struct Response {
    Numbers bounce{};
    Numbers friction{};
    bool kills = false;
    bool isLastRound = false;
    float* active = nullptr;  ///< Out: the particles that bounced, and have a new sweep.
    std::array<std::uint64_t, blockSize / 64>
        struck{};  ///< Out: a bit for an impact, as opposed to resting or sliding.
    VectorArray impactVelocity{};
    VectorArray rebound{};
};

}  // namespace mote::detail
