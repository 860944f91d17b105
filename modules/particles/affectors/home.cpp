#include "affector_fields.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "home.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void turnHome(const ParticleBlock& particles, Vectors targets, Numbers turnRates) {
    for (std::size_t i = 0; i < particles.count; i += lanes) {
        const F3 velocity = load(particles.velocity, i);
        const F3 heading = unit(velocity);
        const F3 wanted = unitOr(load(targets, i) - load(particles.position, i), heading);
        const F turns = min(load(turnRates, i) * load(particles.dt, i) * (1.0F / 360), splat(0.5F));
        const F3 across = wanted - heading * dot(wanted, heading);
        // With the target straight behind the particle, it may turn to any side.
        const F3 anyAxis = select(abs(heading.z) < 0.9F, splat(glm::vec3(0, 0, 1)), splat(glm::vec3(1, 0, 0)));
        const F3 side = unit(select(dot(across, across) > 1e-10F, across, cross(heading, anyAxis)));
        const F3 furthest = heading * cosTurns(turns) + side * sinTurns(turns);
        const Mask reaches = length(wanted - heading) <= sinTurns(turns * 0.5F) * 2;
        store(particles.velocity, i, unit(select(reaches, wanted, furthest)) * length(velocity));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(turnHome);

void Home::describe(Fields& fields) {
    fields.add("target", target).point().unit("m").help("The point that particles steer for, usually a parameter.");
    fields.add("turn_rate", turnRate).unit("degrees/s").between(0, 1e6).help("The fastest that a particle turns.");
    detail::describeSpace(fields, space);
}

void Home::apply(ParticleBlock& particles) const {
    MOTE_KERNEL(*particles.context, turnHome)(particles, particles.point(target, space), particles.read(turnRate));
}

Glsl Home::glsl() const {
    return {.apply = R"(
        vec3 heading = unit(p.velocity);
        vec3 wanted = unitOr(point(self.target, self.space) - p.position, heading);
        float turns = min(self.turn_rate * dt * (1.0 / 360.0), 0.5);
        vec3 across = wanted - heading * dot(wanted, heading);
        vec3 side = dot(across, across) > 1e-10 ? unit(across) : anyAcross(heading);
        bool reaches = distance(wanted, heading) <= sinTurns(turns * 0.5) * 2.0;
        p.velocity = unit(reaches ? wanted : heading * cosTurns(turns) + side * sinTurns(turns)) * length(p.velocity);
    )",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
