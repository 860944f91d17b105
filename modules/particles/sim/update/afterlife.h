#pragma once

#include "instance_block.h"

namespace mote::detail {

/// Keeps a dead particle in its storage, unseen and at rest, until its trail has faded (the trail's key `outlives`).
/// Such a *ghost* goes through the step with the rest of its block, and then has everything undone but the ageing.
class Afterlife {
public:
    /// Call before the step.
    Afterlife(BlockContext& context, Numbers dt);

    /// Call after the step, before trails and triggers are recorded. Undoes the ghosts' moves, deaths and collisions.
    void holdGhosts() const;
    /// Call last. Particles that have just died become ghosts, and the ghosts whose trails have faded die.
    void finish() const;

private:
    BlockContext& context_;
    Numbers dt_;
    float* diedAt_;
    VectorArray places_;
    float* ages_;
};

}  // namespace mote::detail
