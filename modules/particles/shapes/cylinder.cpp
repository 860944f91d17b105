#include <mote/shapes.h>

#include "round_steps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cylinder.cpp"
#include <hwy/foreach_target.h>

#include "shape_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void placeInCylinder(const ShapeBlock& block, Numbers radii, Numbers heights) {
    for (std::size_t i = 0; i < block.count; i += lanes) {
        RandomStream randomStream(block, i);
        const F radius = load(radii, i);
        const F height = load(heights, i);
        const F3 side = block.flat ? F3{randomStream.sign(), splat(0), splat(0)}
                                   : around(randomStream.next() * load(block.arc, i), false);
        const F inward = block.flat ? randomStream.next() : sqrt(randomStream.next());
        const F along = randomStream.centered();
        const F3 lid{splat(0), randomStream.sign(), splat(0)};
        // The caps' area is to the wall's as the radius is to the height. In a flat outline the caps count twice that.
        const F lids = radius * (block.flat ? 2 : 1);
        const Mask onLid = randomStream.next() * (lids + height) < lids;

        F3 point = side * inward + lid * along;
        F3 outward = side;
        if (block.from == From::Edge && !block.flat) {
            point = side + lid;
        } else if (block.from != From::Volume) {
            point = select(onLid, side * inward + lid, side + lid * along);
            outward = select(onLid, lid, side);
        }
        store(block.position, i, point * F3{radius, height * 0.5F, radius});
        store(block.direction, i, outward);
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(placeInCylinder);

void CylinderShape::describe(Fields& fields) {
    fields.add("radius", radius).role(detail::FieldRole::Radius).unit("m").atLeast(0).help("The cylinder's radius.");
    fields.add("height", height)
        .role(detail::FieldRole::Height)
        .unit("m")
        .atLeast(0)
        .help("The cylinder's full height.");
}

void CylinderShape::place(ShapeBlock& block) const {
    if (block.steps > 0) return detail::placeStepsOnRim(block, block.read(radius), block.read(radius));
    MOTE_KERNEL(*block.context, placeInCylinder)(block, block.read(radius), block.read(height));
}

Glsl CylinderShape::glsl() const {
    return {.place = R"(
        float radius = self.radius, height = self.height;
        if (moteStepsOnRim(vec2(radius))) return;
        vec3 side = birth.isFlat ? vec3(rollSign(), 0, 0) : around(roll() * birth.arc, false);
        float inward = birth.isFlat ? roll() : sqrt(roll());
        float along = rollCentered();
        vec3 lid = vec3(0, rollSign(), 0);
        float lids = radius * (birth.isFlat ? 2.0 : 1.0);
        bool onLid = roll() * (lids + height) < lids;
        vec3 spot = side * inward + lid * along;
        birth.direction = side;
        if (birth.from == fromEdge && !birth.isFlat) {
            spot = side + lid;
        } else if (birth.from != fromVolume) {
            spot = onLid ? side * inward + lid : side + lid * along;
            if (onLid) birth.direction = lid;
        }
        birth.position = spot * vec3(radius, height * 0.5, radius);
    )",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
