#include "affector_fields.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "acceleration.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void accelerate(const ParticleBlock particles, Vectors rates) {
    const Numbers scales = particles.context->scale;
    for (std::size_t i = 0; i < particles.count; i += lanes) {
        add(particles.velocity, i, load(rates, i) * (load(particles.dt, i) * load(scales, i)));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(accelerate);

void Acceleration::describe(Fields& fields) {
    fields.add("value", value).unit("m/s²").help("How fast velocity changes.");
    detail::describeSpace(fields, space);
}

void Acceleration::apply(ParticleBlock& particles) const {
    MOTE_KERNEL(*particles.context, accelerate)(particles, particles.direction(value, space));
}

void detail::foldAcceleration(const void* self, ParticleBlock& particles, LinearMotion& motion) {
    const Acceleration& push = *static_cast<const Acceleration*>(self);
    motion.add += particles.direction(push.value, push.space)[0] * (particles.dt[0] * particles.scale);
}

Glsl Acceleration::glsl() const {
    return {.apply = "p.velocity += direction(self.value, self.space) * (dt * scale);", .writes = Writes::Nothing};
}

}  // namespace mote
#endif
