#include "affector_fields.h"
#include "stable_math.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "drag.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void drag(const ParticleBlock particles, Numbers rates) {
    const bool isUniform = rates.each == nullptr && particles.dt.each == nullptr;
    const F same = decay(splat(rates.all * particles.dt.all));
    for (std::size_t i = 0; i < particles.count; i += lanes) {
        const F kept = isUniform ? same : decay(load(rates, i) * load(particles.dt, i));
        store(particles.velocity, i, settle(load(particles.velocity, i) * kept));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(drag);

void Drag::describe(Fields& fields) {
    fields.add("value", value).unit("1/s").atLeast(0).help("Velocity decays as exp(-value · t).");
}

void Drag::apply(ParticleBlock& particles) const {
    MOTE_KERNEL(*particles.context, drag)(particles, particles.read(value));
}

void detail::foldDrag(const void* self, ParticleBlock& particles, LinearMotion& motion) {
    const float kept = decay(particles.read(static_cast<const Drag*>(self)->value)[0] * particles.dt[0]);
    motion.keep *= kept;
    motion.add *= kept;
}

Glsl Drag::glsl() const { return {.apply = "p.velocity *= exp(-self.value * dt);", .writes = Writes::Nothing}; }

}  // namespace mote
#endif
