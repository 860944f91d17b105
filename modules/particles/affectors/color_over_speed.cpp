#include "affector_fields.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "color_over_speed.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void placeInRange(const AppearanceBlock& looks, float* fractions, glm::vec2 range) {
    const Numbers scales = looks.context->scale;
    for (std::size_t i = 0; i < looks.count; i += lanes) {
        const F speed = over(length(load(looks.velocity, i)), load(scales, i));
        store(fractions, i, over(speed - range.x, splat(range.y - range.x)));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(placeInRange);

void ColorOverSpeed::describe(Fields& fields) {
    fields.add("value", value)
        .startsAs("[[0, '#3060ff'], [1, '#ffffff']]")
        .between(0, 1)
        .help("A curve, from the slow end of `range` to the fast one.");
    fields.add("range", range).unit("m/s").atLeast(0).help("The speeds that the curve's 0 and 1 stand for.");
    fields.require(range.y > range.x, "range", "'range' must rise, as in [0, 10]");
}

void ColorOverSpeed::shade(AppearanceBlock& looks) const {
    detail::BlockContext bySpeed = *looks.context;
    bySpeed.lifeArray = bySpeed.scratch.take();
    bySpeed.knowsLife = true;
    MOTE_KERNEL(bySpeed, placeInRange)(looks, bySpeed.lifeArray, range);
    detail::multiply(looks, Block{looks.count, looks.id, &bySpeed}.read(value));
}

Glsl ColorOverSpeed::glsl() const {
    return {.shade = R"(
        float ownLife = life;
        life = over(over(length(p.velocity), scale) - self.range.x, self.range.y - self.range.x);
        look.color *= self.value;
        life = ownLife;
    )",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
