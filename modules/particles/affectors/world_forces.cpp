#include "affector_fields.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world_forces.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Winds add up in `air`, and their weights in `cover`. The other fields change velocity.
void addField(const ParticleBlock& particles, const ForceField& field, glm::vec3 place, Numbers strengths,
              VectorArray air, float* cover) {
    const F3 direction = splat(field.direction);
    for (std::size_t i = 0; i < particles.count; i += lanes) {
        const F3 offset = load(particles.position, i) - splat(place);
        const F weight = falloff(length(offset), splat(field.radius));
        const F amount = weight * load(strengths, i) * field.strength;
        if (field.type == ForceField::Type::Wind) {
            add(air, i, direction * amount);
            store(cover, i, load(cover, i) + weight);
            continue;
        }
        F3 along = direction;
        if (field.type == ForceField::Type::Attractor) along = unit(offset) * -1.0F;
        if (field.type == ForceField::Type::Vortex) along = unit(cross(direction, offset));
        add(particles.velocity, i, along * (amount * load(particles.dt, i)));
    }
}

/// Towards a wind's edge, it is the grip of the air that fades and not its speed, so still air never brakes.
void carry(const ParticleBlock& particles, VectorArray air, const float* cover, Numbers drags) {
    for (std::size_t i = 0; i < particles.count; i += lanes) {
        const F grip = min(load(cover, i), splat(1));
        const F3 wind = load(air, i) * over(splat(1), grip);
        const F taken = 1 - decay(load(drags, i) * grip * load(particles.dt, i));
        store(particles.velocity, i, settle(mix(load(particles.velocity, i), wind, taken)));
    }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(addField);
HWY_EXPORT(carry);

void WorldForces::describe(Fields& fields) {
    fields.add("strength", strength).help("Multiplies every field.");
    fields.add("wind_drag", windDrag)
        .unit("1/s")
        .atLeast(0)
        .help("How fast particles take on the wind's velocity: high for smoke, low for gravel.");
}

void WorldForces::apply(ParticleBlock& particles) const {
    detail::BlockContext& context = *particles.context;
    if (context.surroundings.fields.empty()) return;
    const Numbers strengths = particles.read(strength);
    const VectorArray air = context.scratch.takeVectors();
    float* cover = context.scratch.take();
    detail::fill(context, air, {});
    detail::fill(context, cover, 0.0F);
    for (const detail::Placed<ForceField>& placed : context.surroundings.fields) {
        const detail::Pose pose =
            context.frame.worldToSim() * detail::mixPoses(placed.from, placed.to, context.tickEnd);
        ForceField field = placed.thing;
        field.direction = detail::unitOr(pose.basis * field.direction, glm::vec3(0));
        if (field.radius != forever) field.radius *= detail::smallestScale(pose.basis);
        MOTE_KERNEL(context, addField)(particles, field, pose.origin, strengths, air, cover);
    }
    MOTE_KERNEL(context, carry)(particles, air, cover, particles.read(windDrag));
}

}  // namespace mote
#endif
