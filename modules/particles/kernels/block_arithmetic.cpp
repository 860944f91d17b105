#include "block_context.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "block_arithmetic.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void fillKernel(std::size_t count, float* target, Numbers values) {
    for (std::size_t i = 0; i < count; i += lanes) store(target, i, load(values, i));
}

void multiplyKernel(std::size_t count, float* target, Numbers factors) {
    for (std::size_t i = 0; i < count; i += lanes) store(target, i, load(target, i) * load(factors, i));
}

void addProductKernel(std::size_t count, float* target, Numbers values, Numbers factors) {
    for (std::size_t i = 0; i < count; i += lanes)
        store(target, i, load(target, i) + load(values, i) * load(factors, i));
}

Bounds boundsKernel(VectorArray points, std::size_t begin, std::size_t end) {
    LaneBounds bounds;
    for (; begin + lanes <= end; begin += lanes) bounds.add(load(points, begin));
    if (begin < end) bounds.add(load(points, begin), lanesBefore(end, begin));
    return bounds.all();
}

void transformKernel(std::size_t count, VectorArray target, Pose pose, Vectors points) {
    for (std::size_t i = 0; i < count; i += lanes) store(target, i, pose * load(points, i));
}

void transformEachKernel(std::size_t count, VectorArray target, const std::array<Vectors, 4>& poses, Vectors points) {
    for (std::size_t i = 0; i < count; i += lanes) {
        const F3 point = load(points, i);
        store(target, i,
              load(poses[0], i) * point.x + load(poses[1], i) * point.y + load(poses[2], i) * point.z +
                  load(poses[3], i));
    }
}

void ownFramesKernel(const BlockContext& context, VectorArray target, Vectors vectors, Quantity quantity) {
    const VectorArray turns = vectorsAt(context.channels, TurnX);
    const float* turnsW = context.channels[TurnW];
    const VectorArray anchors = vectorsAt(context.channels, context.program->parentChannels.value_or(0) + AnchorX);
    const glm::mat3 stretch = OwnAxes::stretchOf(context.program->placement.inParent);
    for (std::size_t i = 0; i < context.count; i += lanes) {
        const F3 own =
            quantity == Quantity::Direction ? load(vectors, i) : stretch * load(vectors, i) * load(context.scale, i);
        const F3 inSim = turned(load(turns, i), load(turnsW, i), own);
        store(target, i, quantity == Quantity::Point ? inSim + load(anchors, i) : inSim);
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(fillKernel);
HWY_EXPORT(multiplyKernel);
HWY_EXPORT(addProductKernel);
HWY_EXPORT(boundsKernel);
HWY_EXPORT(transformKernel);
HWY_EXPORT(transformEachKernel);
HWY_EXPORT(ownFramesKernel);

void detail::fill(const BlockContext& context, float* target, Numbers values) {
    MOTE_KERNEL(context, fillKernel)(context.count, target, values);
}

void detail::multiply(const BlockContext& context, float* target, Numbers factors) {
    if (factors.each != nullptr || factors.all != 1)
        MOTE_KERNEL(context, multiplyKernel)(context.count, target, factors);
}

void detail::addProduct(const BlockContext& context, float* target, Numbers values, Numbers factors) {
    if (values.each != nullptr || values.all != 0)
        MOTE_KERNEL(context, addProductKernel)(context.count, target, values, factors);
}

detail::Bounds detail::boundsOf(const BlockContext& context, const VectorArray& points, std::size_t begin,
                                std::size_t end) {
    return MOTE_KERNEL(context, boundsKernel)(points, begin, end);
}

Vectors detail::transform(const BlockContext& context, const Pose& pose, const Vectors& points) {
    if (isUniform(points)) return sameVector(pose * points[0]);
    if (pose == Pose{}) return points;
    const VectorArray result = context.scratch.takeVectors();
    MOTE_KERNEL(context, transformKernel)(context.count, result, pose, points);
    return result;
}

Vectors detail::transform(const BlockContext& context, const std::array<Vectors, 4>& poses, const Vectors& points) {
    const VectorArray result = context.scratch.takeVectors();
    MOTE_KERNEL(context, transformEachKernel)(context.count, result, poses, points);
    return result;
}

Vectors detail::fromOwnFrames(const BlockContext& context, const Vectors& vectors, Quantity quantity) {
    const VectorArray result = context.scratch.takeVectors();
    MOTE_KERNEL(context, ownFramesKernel)(context, result, vectors, quantity);
    return result;
}

}  // namespace mote
#endif
