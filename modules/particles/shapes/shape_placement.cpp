#include "shape_placement.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shape_placement.cpp"
#include <hwy/foreach_target.h>

#include "shape_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Turns the unit vector `axis` by up to `turns`, evenly over the cap around it, or over the arc if `flat`.
HWY_INLINE F3 widen(F3 axis, F turns, bool flat, RandomStream& randomStream) {
    if (flat) {
        const F3 turn = around(turns * randomStream.centered(), true);
        return {axis.x * turn.x - axis.y * turn.y, axis.x * turn.y + axis.y * turn.x, splat(0)};
    }
    const F3 side = around(randomStream.next(), false);
    const F3 local = tilt(side, versineTurns(turns) * randomStream.next());
    const F3 x = unit(cross(axis, select(abs(axis.z) < 0.9F, splat(glm::vec3(0, 0, 1)), splat(glm::vec3(1, 0, 0)))));
    return x * local.x + axis * local.y + cross(x, axis) * local.z;
}

void aim(const ShapeBlock& block, Heading heading, Numbers spreads) {
    const F3 up = splat(glm::vec3(0, 1, 0));
    const F3 kept = splat(glm::vec3(1, 1, block.flat ? 0 : 1));
    for (std::size_t i = 0; i < block.count; i += lanes) {
        RandomStream randomStream(block, i, 1);
        const F3 position = load(block.position, i) * kept;
        const F3 anyWay = heading == Heading::Own ? up : widen(up, splat(0.5F), block.flat, randomStream);
        F3 direction = anyWay;
        if (heading != Heading::Random) {
            direction = unitOr(load(block.direction, i) * kept, block.wantsOutward ? unitOr(position, anyWay) : up);
        }
        if (heading == Heading::Inward) direction = direction * -1.0F;
        const F degrees = load(spreads, i);
        if (any(degrees > 0))
            direction =
                select(degrees > 0, widen(direction, degrees * (1.0F / 360), block.flat, randomStream), direction);
        store(block.position, i, position);
        store(block.direction, i, direction);
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(aim);

void detail::placeInShape(BlockContext& context, const EmitterProgram& program, const VectorArray& positions,
                          const VectorArray& directions) {
    const Scratch::Scope scope(context.scratch);
    const Shape& shape = program.definition->shape;
    const auto* fixed = std::get_if<glm::vec3>(&shape.direction);
    const Heading heading = fixed != nullptr ? Heading::Own : std::get<Heading>(shape.direction);
    context.component = &program.shape;

    ShapeBlock block{
        {context.count, context.channels.ids(), &context},         shape.from, {},        shape.plane == Plane::Xy,
        heading == Heading::Outward || heading == Heading::Inward, positions,  directions};
    const Numbers degrees = block.read(shape.arc);
    block.arc = transform(context, {glm::mat3(1.0F / 360)}, {degrees}).x;
    block.steps = shape.steps.value_or(0);
    block.step = valuesOf(context, program.stepChannel).each;
    fill(context, positions, {});
    fill(context, directions, {.y = block.wantsOutward ? 0.0F : 1.0F});
    program.shape.type->place(program.shape.self, block);

    if (fixed != nullptr) fill(context, directions, sameVector(unitOr(*fixed, {0, 1, 0})));
    MOTE_KERNEL(context, aim)(block, heading, block.read(shape.spread));
}

}  // namespace mote
#endif
