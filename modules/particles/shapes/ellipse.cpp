#include <mote/shapes.h>

#include "round_steps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ellipse.cpp"
#include <hwy/foreach_target.h>

#include "shape_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Rejection sampling: evenly drawn angles would crowd the rim's narrow ends, so an angle is accepted by the rim's
/// speed there. At least 63% are accepted, so after these rounds fewer than one particle in 20,000 has an untested
/// angle.
constexpr int rimRounds = 10;

void placeInEllipse(const ShapeBlock& block, Vectors radii, Numbers innerFractions) {
    for (std::size_t i = 0; i < block.count; i += lanes) {
        RandomStream randomStream(block, i);
        const F a = load(radii.x, i);
        const F b = load(radii.y, i);
        F turns = randomStream.next() * load(block.arc, i);
        F fraction = splat(1);
        if (block.from == From::Edge) {
            for (int round = 0; round < rimRounds; round++) {
                const F other = randomStream.next() * load(block.arc, i);
                const F rimSpeed = length({a * sinTurns(other), b * cosTurns(other), splat(0)});
                turns = select(randomStream.next() * max(a, b) < rimSpeed, other, turns);
            }
        } else {
            const F inner = load(innerFractions, i);
            fraction = sqrt(mix(inner * inner, splat(1), randomStream.next()));
        }
        const F3 side = around(turns, block.flat);
        const F3 rim = side * F3{a, b, b};
        store(block.position, i, rim * fraction);
        store(block.direction, i, unitOr(rim, side));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(placeInEllipse);

void EllipseShape::describe(Fields& fields) {
    fields.add("radii", radii)
        .role(detail::FieldRole::Radii)
        .unit("m")
        .atLeast(0)
        .help("The radii along x and z; with `plane: xy`, along x and y.");
    fields.add("inner_radius", innerRadius).between(0, 1).help("The hole in the middle, as a fraction of `radii`.");
}

void EllipseShape::place(ShapeBlock& block) const {
    if (block.steps > 0) return detail::placeStepsOnRim(block, block.read(radii).x, block.read(radii).y);
    MOTE_KERNEL(*block.context, placeInEllipse)(block, block.read(radii), block.read(innerRadius));
}

Glsl EllipseShape::glsl() const {
    return {.place = R"(
        vec2 radii = self.radii;
        if (moteStepsOnRim(radii)) return;
        float turns = roll() * birth.arc, fraction = 1.0;
        if (birth.from == fromEdge) {
            for (int k = 0; k < 10; k++) {
                float other = roll() * birth.arc;
                float rimSpeed = length(radii * vec2(sinTurns(other), cosTurns(other)));
                if (roll() * max(radii.x, radii.y) < rimSpeed) turns = other;
            }
        } else {
            float inner = self.inner_radius;
            fraction = sqrt(mix(inner * inner, 1.0, roll()));
        }
        vec3 side = around(turns, birth.isFlat);
        birth.position = side * radii.xyy * fraction;
        birth.direction = unitOr(side * radii.xyy, side);
    )",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
