#include <mote/shapes.h>

#include "round_steps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "donut.cpp"
#include <hwy/foreach_target.h>

#include "shape_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void placeInDonut(const ShapeBlock& block, Numbers radii, Numbers tubeRadii) {
    for (std::size_t i = 0; i < block.count; i += lanes) {
        RandomStream randomStream(block, i);
        const F radius = load(radii, i);
        const F3 side = around(randomStream.next() * load(block.arc, i), block.flat);
        const F3 section = around(randomStream.next(), true);
        F out = block.flat ? splat(1) : abs(section.x);
        const F up = block.flat ? splat(0) : section.y;
        F distance = block.from == From::Edge ? splat(0) : load(tubeRadii, i);
        if (block.from == From::Volume)
            distance = distance * (block.flat ? randomStream.next() : sqrt(randomStream.next()));
        // The outer half of the tube is longer than the inner, so of two mirrored points the outer is more likely.
        out = select(randomStream.next() * radius * 2 < radius + out * distance, out, -out);
        const F3 outward = side * out + F3{splat(0), up, splat(0)};
        store(block.position, i, side * radius + outward * distance);
        store(block.direction, i, outward);
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(placeInDonut);

void DonutShape::describe(Fields& fields) {
    fields.add("radius", radius)
        .role(detail::FieldRole::Radius)
        .unit("m")
        .atLeast(0)
        .help("The distance from the centre to the middle of the tube.");
    fields.add("tube_radius", tubeRadius)
        .unit("m")
        .atLeast(0)
        .help("Half the tube's thickness. Births are spread evenly while this is at most `radius`.");
}

void DonutShape::place(ShapeBlock& block) const {
    if (block.steps > 0) return detail::placeStepsOnRim(block, block.read(radius), block.read(radius));
    MOTE_KERNEL(*block.context, placeInDonut)(block, block.read(radius), block.read(tubeRadius));
}

Glsl DonutShape::glsl() const {
    return {.place = R"(
        float radius = self.radius;
        if (moteStepsOnRim(vec2(radius))) return;
        vec3 side = around(roll() * birth.arc, birth.isFlat);
        vec2 section = around(roll(), true).xy;
        section = birth.isFlat ? vec2(1, 0) : vec2(abs(section.x), section.y);
        float reach = birth.from == fromEdge ? 0.0 : self.tube_radius;
        if (birth.from == fromVolume) reach *= birth.isFlat ? roll() : sqrt(roll());
        if (!(roll() * radius * 2.0 < radius + section.x * reach)) section.x = -section.x;
        birth.direction = side * section.x + vec3(0, section.y, 0);
        birth.position = side * radius + birth.direction * reach;
    )",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
