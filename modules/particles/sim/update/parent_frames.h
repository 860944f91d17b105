#pragma once

#include "workspace.h"

/// Children that keep track of their parent particle: those with `space: parent` or `dies_with_parent`.
///
/// Such a child is simulated in the same space as its parent, so that collisions, trails, culling and its own children
/// need no special case. Each particle stores its frame, and each tick moves the particle as that frame has moved.
/// gpu_follow.glsl is the GLSL twin.
namespace mote::detail {

/// The smallest scale of a frame. At 0, the positions of its particles within it would be lost for good.
inline constexpr float leastFrameScale = 1.0F / 1024;

/// The scale of the frame in which a parent of this drawn size carries a child.
inline float frameScaleOf(float parentSize, const OwnAxes& own) {
    return std::max(std::abs(parentSize) * own.scale, leastFrameScale);
}

/// Gives the newborn in `lanes` their frames and their parents. `places` are the origins at their births.
void anchorBirths(const BlockContext& context, const SpawnOrigin& origin, const VectorArray& places, float storedScale,
                  Slice lanes);

/// Call after the parents' step, and before the child's. Rotates and scales the child's particles with their frames,
/// and leaves the frames' movement in the drift channels, for the step to apply.
void followParents(Workspace& workspace, const Task& task);

/// While this object exists, a block's hooks measure `Space::Local` and the scale by each particle's own frame.
class InParents {
public:
    explicit InParents(BlockContext& context);
    InParents(const InParents&) = delete;
    InParents& operator=(const InParents&) = delete;
    ~InParents() {
        context_.isInParents = false;
        context_.scale = scale_;
    }

private:
    BlockContext& context_;
    Numbers scale_;
};

}  // namespace mote::detail
