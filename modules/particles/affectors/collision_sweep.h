#pragma once

#include "block_context.h"

#include "collision_solid.h"

namespace mote::detail {

/// The first thing that each particle's sweep meets.
struct FirstHits {
    const float* active = nullptr;  ///< Above 0 for particles that are still to be swept.
    Numbers radius{};               ///< Each particle's radius.
    /// Where along the sweep the hit is. Above 1 while nothing is hit, and then the members below are unset.
    float* fraction = nullptr;
    float* depth = nullptr;  ///< How far inside the solid the particle started.
    VectorArray normal{};
    VectorArray surfaceVelocity{};
};

/// The collider goes from one pose to the other in the `seconds` of the emitter's tick; both lead to the simulation's
/// space.
Solid solidOf(const Collider& collider, const Pose& from, const Pose& to, float seconds);

/// Sweeps the particles from `begin` to `end`, and keeps the hits on `solid` that come before those in `hits`.
void findHits(const BlockContext& context, const Solid& solid, const FirstHits& hits, std::size_t begin,
              std::size_t end);

/// What `findHits` does for a mesh.
void sweepMesh(const BlockContext& context, const Solid& solid, const FirstHits& hits, std::size_t begin,
               std::size_t end);

/// From the simulation's space, less the solid's centre, to a mesh's own. It works for a mesh that is scaled flat, too.
glm::mat3 towardsMesh(const Solid& solid);

/// As `findHits`, for whatever the host's ray caster knows of.
void sweepHost(const BlockContext& context, const FirstHits& hits);

}  // namespace mote::detail
