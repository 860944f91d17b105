#include "affector_fields.h"
#include "turning_axis.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "orbit.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void orbit(const ParticleBlock& particles, Vectors centers, Vectors axes, Numbers speeds, Numbers radials) {
    const Numbers scales = particles.context->scale;
    for (std::size_t i = 0; i < particles.count; i += lanes) {
        const F dt = load(particles.dt, i);
        const F3 axis = unit(load(axes, i));
        const F3 offset = load(particles.position, i) - load(centers, i);
        const F3 arm = offset - axis * dot(offset, axis);
        const F radius = length(arm);
        const F3 growth = arm * over(max(load(radials, i) * load(scales, i) * dt, -radius), radius);
        const F3 grown = arm + growth;
        const F turns = load(speeds, i) * dt * (1.0F / 360);
        const F3 step = growth + cross(axis, grown) * sinTurns(turns) - grown * versineTurns(turns);
        add(particles.motion, i, step * over(splat(1), dt));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(orbit);

void Orbit::describe(Fields& fields) {
    detail::describeAxis(fields, center, axis);
    fields.add("speed", speed).unit("degrees/s").between(-1e6, 1e6).help("The angular speed about the axis.");
    fields.add("radial", radial)
        .unit("m/s")
        .help("The speed away from the axis. With a negative speed, particles stop at the axis.");
    detail::describeSpace(fields, space);
}

void Orbit::steer(ParticleBlock& particles) const {
    MOTE_KERNEL(*particles.context, orbit)
    (particles, particles.point(center, space), detail::turningAxis(particles, axis, space), particles.read(speed),
     particles.read(radial));
}

Glsl Orbit::glsl() const {
    return {.steer = R"(
        vec3 axis = unit(moteTurningAxis(self.axis, self.space));
        vec3 offset = p.position - point(self.center, self.space);
        vec3 arm = offset - axis * dot(offset, axis);
        vec3 growth = arm * over(max(self.radial * scale * dt, -length(arm)), length(arm));
        vec3 grown = arm + growth;
        float turns = self.speed * dt * (1.0 / 360.0);
        motion += (growth + cross(axis, grown) * sinTurns(turns) - grown * versineTurns(turns)) * over(1.0, dt);
    )",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
