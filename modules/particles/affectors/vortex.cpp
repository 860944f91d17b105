#include "affector_fields.h"
#include "turning_axis.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vortex.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void whirl(const ParticleBlock& particles, Vectors centers, Vectors axes, Numbers strengths) {
    const Numbers scales = particles.context->scale;
    for (std::size_t i = 0; i < particles.count; i += lanes) {
        const F3 around = unit(cross(load(axes, i), load(particles.position, i) - load(centers, i)));
        add(particles.velocity, i, around * (load(strengths, i) * load(scales, i) * load(particles.dt, i)));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(whirl);

void Vortex::describe(Fields& fields) {
    detail::describeAxis(fields, center, axis);
    fields.add("strength", strength).unit("m/s²").help("The acceleration around the axis, at any distance from it.");
    detail::describeSpace(fields, space);
}

void Vortex::apply(ParticleBlock& particles) const {
    MOTE_KERNEL(*particles.context, whirl)
    (particles, particles.point(center, space), detail::turningAxis(particles, axis, space), particles.read(strength));
}

Glsl Vortex::glsl() const {
    return {.apply = R"(
        vec3 offset = p.position - point(self.center, self.space);
        p.velocity += unit(cross(moteTurningAxis(self.axis, self.space), offset)) * (self.strength * scale * dt);
    )",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
