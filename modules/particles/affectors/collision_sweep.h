#pragma once

#include "block_context.h"

#include "collision_solid.h"

namespace mote::detail {

/// The first thing that each particle's sweep meets.
struct FirstHits {
    const float* active = nullptr;  ///< Above 0 for those that are still to be swept.
    Numbers radius{};               ///< Of the particles.
    float* fraction = nullptr;      ///< Of the sweep. Above 1 while nothing is hit; only then the rest is unset.
    float* depth = nullptr;         ///< How far inside it started.
    VectorArray normal{};
    VectorArray surfaceVelocity{};
};

/// It goes from one pose to the other in the `seconds` of the emitter's tick; both lead to the simulation's space.
Solid solidOf(const Collider& collider, const Pose& from, const Pose& to, float seconds);

/// Sweeps the particles from `begin` to `end`, and keeps the hits on `solid` that come before those in `hits`.
void findHits(const BlockContext& context, const Solid& solid, const FirstHits& hits, std::size_t begin,
              std::size_t end);

/// The same for whatever the host's ray caster knows of.
void sweepHost(const BlockContext& context, const FirstHits& hits);

}  // namespace mote::detail
