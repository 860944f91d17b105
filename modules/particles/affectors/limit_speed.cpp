#include "affector_fields.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "limit_speed.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void limitSpeed(const ParticleBlock& particles, Numbers limits, float damping) {
    const Numbers scales = particles.context->scale;
    for (std::size_t i = 0; i < particles.count; i += lanes) {
        const F3 velocity = load(particles.velocity, i);
        const F speed = length(velocity);
        const F limit = load(limits, i) * load(scales, i);
        const F kept = damping == forever ? splat(0) : decay(load(particles.dt, i) * damping);
        store(particles.velocity, i,
              select(speed > limit, settle(velocity * over(mix(limit, speed, kept), speed)), velocity));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(limitSpeed);

void LimitSpeed::describe(Fields& fields) {
    fields.add("value", value).unit("m/s").atLeast(0).help("The highest speed.");
    fields.add("damping", damping)
        .unit("1/s")
        .atLeast(0)
        .orForever()
        .help("Speed above the limit decays as exp(-damping · t). Left out, it is cut off at once.");
}

void LimitSpeed::apply(ParticleBlock& particles) const {
    MOTE_KERNEL(*particles.context, limitSpeed)(particles, particles.read(value), damping);
}

Glsl LimitSpeed::glsl() const {
    return {.apply = R"(
        float speed = length(p.velocity);
        float limit = self.value * scale;
        float kept = self.damping > 1e30 ? 0.0 : exp(-self.damping * dt);
        if (speed > limit) p.velocity *= over(mix(limit, speed, kept), speed);
    )",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
