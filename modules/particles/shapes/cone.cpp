#include <mote/shapes.h>

#include "round_steps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cone.cpp"
#include <hwy/foreach_target.h>

#include "shape_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void placeInCone(const ShapeBlock& block, Numbers radii, Numbers angles) {
    for (std::size_t i = 0; i < block.count; i += lanes) {
        RandomStream randomStream(block, i);
        const F turns = load(angles, i) * (1.0F / 360);
        if (block.flat) {
            const F across = block.from == From::Edge ? randomStream.sign() : randomStream.centered();
            store(block.position.x, i, load(radii, i) * across);
            store(block.direction, i, {sinTurns(turns * across), cosTurns(turns * across), splat(0)});
            continue;
        }
        // One random number is the fraction of both the base's area and the fan's solid angle that lies nearer the
        // axis.
        const F3 side = around(randomStream.next() * load(block.arc, i), false);
        const F fraction = block.from == From::Edge ? splat(1) : randomStream.next();
        store(block.position, i, side * (load(radii, i) * sqrt(fraction)));
        store(block.direction, i, tilt(side, versineTurns(turns) * fraction));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(placeInCone);

void ConeShape::describe(Fields& fields) {
    fields.add("radius", radius)
        .role(detail::FieldRole::Radius)
        .unit("m")
        .atLeast(0)
        .help("The radius of the cone's base.");
    fields.add("angle", angle)
        .unit("degrees")
        .between(0, 180)
        .help("The widest angle between a particle's direction and the cone's axis.");
}

void ConeShape::place(ShapeBlock& block) const {
    if (block.steps > 0) return detail::fanSteps(block, block.read(radius), block.read(angle));
    MOTE_KERNEL(*block.context, placeInCone)(block, block.read(radius), block.read(angle));
}

Glsl ConeShape::glsl() const {
    return {.place = R"(
        float radius = self.radius, turns = self.angle * (1.0 / 360.0);
        if (moteEmitter.steps > 0u) {
            vec3 side = birth.isFlat ? vec3(1, 0, 0) : moteSideOfStep();
            float lean = birth.isFlat ? (moteEmitter.steps > 1u ? 1.0 - moteStepPlace * 2.0 : 0.0) : 1.0;
            birth.position = side * (radius * lean);
            birth.direction = side * sinTurns(turns * lean) + vec3(0, cosTurns(turns * lean), 0);
            return;
        }
        if (birth.isFlat) {
            float across = birth.from == fromEdge ? rollSign() : rollCentered();
            birth.position.x = radius * across;
            birth.direction = vec3(sinTurns(turns * across), cosTurns(turns * across), 0);
            return;
        }
        vec3 side = around(roll() * birth.arc, false);
        float fraction = birth.from == fromEdge ? 1.0 : roll();
        birth.position = side * (radius * sqrt(fraction));
        birth.direction = tilt(side, versineTurns(turns) * fraction);
    )",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
