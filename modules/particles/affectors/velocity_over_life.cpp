#include "affector_fields.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "velocity_over_life.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void addMotion(const ParticleBlock& particles, Vectors added, Numbers factors) {
    const auto loop = [motion = particles.motion, count = particles.count](auto more, auto factor, auto scale)
                          HWY_ATTR {
                              for (std::size_t i = 0; i < count; i += lanes)
                                  store(motion, i, load(motion, i) * load(factor, i) + load(more, i) * load(scale, i));
                          };
    withInputs(loop, added, factors, particles.context->scale);
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(addMotion);

void VelocityOverLife::describe(Fields& fields) {
    fields.add("value", value)
        .startsAs("[0, 1, 0]")
        .unit("m/s")
        .help("A velocity that is added to the particle's motion.");
    fields.add("speed_scale", speedScale).help("Multiplies the motion so far, before `value` is added.");
    detail::describeSpace(fields, space);
}

void VelocityOverLife::steer(ParticleBlock& particles) const {
    MOTE_KERNEL(*particles.context, addMotion)
    (particles, particles.direction(value, space), particles.read(speedScale));
}

Glsl VelocityOverLife::glsl() const {
    return {.steer = "motion = motion * self.speed_scale + direction(self.value, self.space) * scale;",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
