#include "affector_fields.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "point_force.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void pull(const ParticleBlock& particles, Vectors points, Numbers strengths, Numbers radii, float sign) {
    const Numbers scales = particles.context->scale;
    for (std::size_t i = 0; i < particles.count; i += lanes) {
        const F dt = load(particles.dt, i);
        // Evaluating the force at the middle of the step keeps an orbit's energy. At the step's start, orbits would
        // widen.
        const F3 offset = load(points, i) - (load(particles.position, i) + load(particles.velocity, i) * (dt * 0.5F));
        const F distance = length(offset);
        const F change = load(strengths, i) * (load(scales, i) * sign) *
                         falloff(distance, load(radii, i) * max(load(scales, i), tiny)) * dt;
        add(particles.velocity, i, offset * over(change, distance));
    }
}

void swallow(const ParticleBlock& particles, Vectors points, Numbers radii) {
    BlockContext& context = *particles.context;
    const Numbers scales = particles.context->scale;
    for (std::size_t i = 0; i < particles.count; i += lanes) {
        const F3 from = load(context.sweep.position, i);
        const F3 offset = from - load(points, i);
        const F radius = load(radii, i) * load(scales, i);
        const F fraction = select(dot(offset, offset) < radius * radius, splat(0),
                                  enterBall(offset, load(particles.position, i) - from, radius));
        const Mask enters = (fraction <= 1) & (load(radii, i) > 0);
        if (any(enters)) killOnSweep(context, i, enters, fraction);
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(pull);
HWY_EXPORT(swallow);

namespace {

constexpr std::string_view pullGlsl = R"(
    void pull(vec3 center, float strength, float radius) {
        vec3 offset = center - (p.position + p.velocity * (dt * 0.5));
        float change = strength * scale * falloff(length(offset), radius * max(scale, 1e-12)) * dt;
        p.velocity += offset * over(change, length(offset));
    }
    void swallow(vec3 center, float radius) {
        vec3 offset = sweepFrom - center;
        float fraction =
            dot(offset, offset) < radius * radius ? 0.0 : enterBall(offset, p.position - sweepFrom, radius);
        if (radius > 0.0 && fraction <= 1.0) killOnSweep(fraction);
    }
)";
constexpr std::string_view swallowGlsl = "swallow(point(self.point, self.space), self.kill_radius * scale);";

template <class Force>
void describeForce(Force& force, Fields& fields) {
    fields.add("point", force.point).point().unit("m").help("The centre of the force.");
    fields.add("strength", force.strength).unit("m/s²").help("The acceleration at `point`.");
    fields.add("radius", force.radius)
        .unit("m")
        .atLeast(0)
        .orForever()
        .help("The force fades evenly to 0 at this distance.");
    fields.add("kill_radius", force.killRadius).unit("m").atLeast(0).help("Particles die when they come this near.");
    detail::describeSpace(fields, force.space);
}

template <class Force>
void applyForce(const Force& force, ParticleBlock& particles, float sign) {
    MOTE_KERNEL(*particles.context, pull)
    (particles, particles.point(force.point, force.space), particles.read(force.strength), particles.read(force.radius),
     sign);
}

template <class Force>
void killNear(const Force& force, ParticleBlock& particles) {
    const Numbers radii = particles.read(force.killRadius);
    if (radii.each == nullptr && radii.all == 0) return;
    MOTE_KERNEL(*particles.context, swallow)(particles, particles.point(force.point, force.space), radii);
}

}  // namespace

void TowardsPoint::describe(Fields& fields) { describeForce(*this, fields); }
void TowardsPoint::apply(ParticleBlock& particles) const { applyForce(*this, particles, 1); }
void TowardsPoint::constrain(ParticleBlock& particles) const { killNear(*this, particles); }

void AwayFromPoint::describe(Fields& fields) { describeForce(*this, fields); }
void AwayFromPoint::apply(ParticleBlock& particles) const { applyForce(*this, particles, -1); }
void AwayFromPoint::constrain(ParticleBlock& particles) const { killNear(*this, particles); }

Glsl TowardsPoint::glsl() const {
    return {.functions = pullGlsl,
            .apply = "pull(point(self.point, self.space), self.strength, self.radius);",
            .constrain = swallowGlsl,
            .writes = Writes::Nothing};
}

Glsl AwayFromPoint::glsl() const {
    return {.functions = pullGlsl,
            .apply = "pull(point(self.point, self.space), -self.strength, self.radius);",
            .constrain = swallowGlsl,
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
