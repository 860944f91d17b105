#pragma once

#include "instance_block.h"

namespace mote::detail {

/// Keeps a particle whose trail `outlives` it in its storage, unseen and at rest, until that trail has run out. Such a
/// *ghost* goes through the step with the rest of its block, and then has all of it undone but the ageing.
class Afterlife {
public:
    /// Call before the step.
    Afterlife(BlockContext& context, Numbers dt);

    /// Call after the step, before anything looks at it. Then the ghosts are neither dead nor have they hit anything.
    void holdGhosts() const;
    /// Call last. Those that have died become ghosts, and the ghosts whose trails have run out die.
    void finish() const;

private:
    BlockContext& context_;
    Numbers dt_;
    float* diedAt_;
    VectorArray places_;
    float* ages_;
};

}  // namespace mote::detail
