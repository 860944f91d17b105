#pragma once

#include <mote/surroundings.h>

#include "bounds_tree.h"
#include "pose.h"

/// A world's colliders and force fields, as kernels read them.
namespace mote::detail {

/// A collider or a force field, with its poses at the start and at the end of the world's tick.
template <class Thing>
struct Placed {
    Thing thing{};
    Pose from{};
    Pose to{};
};

/// A box in world space, outside of which the thing touches no particle during the tick.
Bounds reachOf(const Placed<Collider>& collider);
Bounds reachOf(const Placed<ForceField>& field);

/// Colliders or force fields in the order they were added, with a broad phase.
template <class Thing>
struct PlacedSet {
    std::vector<Placed<Thing>> all;
    BoundsTree tree;
    bool hasMovers = false;

    /// With only a few things, testing each is quicker than finding the particles' bounds.
    [[nodiscard]] bool needsBroadPhase() const { return all.size() > 4; }

    /// Calls `visit(placed)` in order, for each thing that reaches into `bounds` and maybe for others.
    template <class Visit>
    void forEachNear(const Bounds& bounds, Visit visit) const {
        BoundsTree::Found found;
        tree.find(bounds, found);
        for (std::size_t i = 0; i < (found.isAll ? all.size() : found.count); i++)
            visit(all[found.isAll ? i : found.indices[i]]);
    }
};

/// What kernels read of the world. `WorldState::publish` brings it up to date.
struct Surroundings {
    PlacedSet<Collider> colliders;
    PlacedSet<ForceField> fields;
    RayCaster rayCaster;
    bool castsRaysBetweenTicks = false;
    /// Where the world's current origin lies in the coordinates that files are written in.
    glm::dvec3 origin{0};
};

}  // namespace mote::detail
