#pragma once

#include "workspace.h"

/// Children that keep track of their parent particle: those with `space: parent` or `dies_with_parent`.
///
/// Such a child is simulated in the same space as its parent, so that collisions, trails, culling and its own children
/// need know nothing of this. It remembers its frame, and each tick moves it by as much as that frame has moved.
/// gpu_follow.glsl is the twin.
namespace mote::detail {

/// The least scale of a frame. At 0, where its particles lie within it would be lost for good.
inline constexpr float leastFrameScale = 1.0F / 1024;

/// The scale of the frame in which a parent of this drawn size carries a child.
inline float frameScaleOf(float parentSize, const OwnAxes& own) {
    return std::max(std::abs(parentSize) * own.scale, leastFrameScale);
}

/// Gives the newborn in `lanes` their frames and their parents. `places` are the origins at their births.
void anchorBirths(const BlockContext& context, const SpawnOrigin& origin, const VectorArray& places, float storedScale,
                  Slice lanes);

/// Call after the parents' step, and before the child's. Turns and scales its particles with their frames, and leaves
/// their way in the drift channels, for the step to take.
void followParents(Workspace& workspace, const Task& task);

/// While it lasts, a block's hooks measure `Space::Local` and the scale by each particle's own frame.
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
