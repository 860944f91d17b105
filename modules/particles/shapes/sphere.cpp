#include <mote/shapes.h>

#include "round_steps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sphere.cpp"
#include <hwy/foreach_target.h>

#include "shape_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void placeInBall(const ShapeBlock& block, Numbers radii, bool isHalf) {
    for (std::size_t i = 0; i < block.count; i += lanes) {
        RandomStream randomStream(block, i);
        F3 direction = around(randomStream.next() * load(block.arc, i) * (isHalf && block.flat ? 0.5F : 1), block.flat);
        const bool onRim = isHalf && block.from == From::Edge;
        if (!block.flat && !onRim) direction = tilt(direction, randomStream.next() * (isHalf ? 1 : 2));
        F fraction = splat(1);
        if (block.from == From::Volume) {
            // The largest of n uniform random numbers is distributed like the n-th root of one such number.
            fraction = randomStream.next();
            for (int n = block.flat ? 2 : 3; n > 1; n--) fraction = max(fraction, randomStream.next());
        }
        store(block.position, i, direction * (load(radii, i) * fraction));
        store(block.direction, i, direction);
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(placeInBall);

constexpr std::string_view ballGlsl = R"(
    void placeInBall(float radius, bool isHalf) {
        vec3 way = around(roll() * birth.arc * (isHalf && birth.isFlat ? 0.5 : 1.0), birth.isFlat);
        if (!birth.isFlat && !(isHalf && birth.from == fromEdge)) way = tilt(way, roll() * (isHalf ? 1.0 : 2.0));
        float fraction = 1.0;
        if (birth.from == fromVolume) {
            fraction = max(roll(), roll());
            if (!birth.isFlat) fraction = max(fraction, roll());
        }
        birth.position = way * (radius * fraction);
        birth.direction = way;
    }
)";

void SphereShape::describe(Fields& fields) {
    fields.add("radius", radius).role(detail::FieldRole::Radius).unit("m").atLeast(0).help("The sphere's radius.");
}

void SphereShape::place(ShapeBlock& block) const {
    if (block.steps > 0) return detail::placeStepsOnSphere(block, block.read(radius));
    MOTE_KERNEL(*block.context, placeInBall)(block, block.read(radius), false);
}

void HemisphereShape::describe(Fields& fields) {
    fields.add("radius", radius)
        .role(detail::FieldRole::Radius)
        .unit("m")
        .atLeast(0)
        .help("The hemisphere's radius, which is also its height.");
}

void HemisphereShape::place(ShapeBlock& block) const {
    if (block.steps > 0) return detail::placeStepsOnRim(block, block.read(radius), block.read(radius));
    MOTE_KERNEL(*block.context, placeInBall)(block, block.read(radius), true);
}

Glsl SphereShape::glsl() const {
    return {.functions = ballGlsl,
            .place = "float radius = self.radius; if (!moteStepsOnSphere(radius)) placeInBall(radius, false);",
            .writes = Writes::Nothing};
}

Glsl HemisphereShape::glsl() const {
    return {.functions = ballGlsl,
            .place = "float radius = self.radius; if (!moteStepsOnRim(vec2(radius))) placeInBall(radius, true);",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
