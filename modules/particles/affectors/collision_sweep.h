#pragma once

#include "block_context.h"

#include "collision_solid.h"

namespace mote::detail {

/// The first hit along each particle's sweep.
struct FirstHits {
    const float* active = nullptr;  ///< Above 0 for particles that are still to be swept.
    Numbers radius{};               ///< Each particle's radius.
    /// How far along the sweep the hit is, from 0 to 1. Above 1 while nothing is hit; the members below are then unset.
    float* fraction = nullptr;
    float* depth = nullptr;  ///< How far inside the solid the particle started.
    VectorArray normal{};
    VectorArray surfaceVelocity{};
};

/// The solid of a collider that moves between two poses in a tick of `seconds`. Both poses map into the simulation's
/// space.
Solid solidOf(const Collider& collider, const Pose& from, const Pose& to, float seconds);

/// Sweeps the particles from `begin` to `end`, and keeps the hits on `solid` that come before those in `hits`.
void findHits(const BlockContext& context, const Solid& solid, const FirstHits& hits, std::size_t begin,
              std::size_t end);

/// What `findHits` does for a mesh.
void sweepMesh(const BlockContext& context, const Solid& solid, const FirstHits& hits, std::size_t begin,
               std::size_t end);

/// The matrix from offsets in the simulation's space into a mesh's own space. It also works for a mesh that is scaled
/// flat.
glm::mat3 towardsMesh(const Solid& solid);

/// As `findHits`, but against the host's physics, through its ray caster.
void sweepHost(const BlockContext& context, const FirstHits& hits);

}  // namespace mote::detail
