#pragma once

#include "block_context.h"

namespace mote::detail {

/// 1, or -1 for axes that are a mirror image.
inline float handednessOf(const glm::mat3& axes) { return glm::determinant(axes) < 0 ? -1.0F : 1.0F; }

/// As `ParticleBlock::direction`, for the axis of a rotation. A mirror image turns the other way, so there the axis is
/// reversed too.
inline Vectors turningAxis(const ParticleBlock& particles, const Value<glm::vec3>& axis, Space space) {
    const BlockContext& context = *particles.context;
    const Vectors direction = particles.direction(axis, space);
    const Numbers signs = context.numberPerInstance(
        [space](const BlockInstance& instance) { return handednessOf(instance.frame->turnFrom(space)); });
    if (signs.each == nullptr && signs.all == 1) return direction;
    const VectorArray mirrored = context.scratch.takeVectors();
    fill(context, mirrored, direction);
    for (float* part : {mirrored.x, mirrored.y, mirrored.z}) multiply(context, part, signs);
    return mirrored;
}

}  // namespace mote::detail
