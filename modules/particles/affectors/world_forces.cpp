#include "affector_fields.h"
#include "turning_axis.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world_forces.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Winds add up in `air`, and their weights in `cover`. The other fields change velocity.
void addField(const ParticleBlock& particles, const ForceField& field, const std::array<Numbers, 7>& placement,
              Numbers strengths, VectorArray air, float* cover) {
    const Vectors places{placement[0], placement[1], placement[2]};
    const Vectors directions{placement[3], placement[4], placement[5]};
    const Numbers radii = placement[6];
    for (std::size_t i = 0; i < particles.count; i += lanes) {
        const F3 direction = load(directions, i);
        const F3 offset = load(particles.position, i) - load(places, i);
        const F weight = falloff(length(offset), load(radii, i));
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

namespace {

/// A field's position, direction and radius, in the space that an instance simulates in.
std::array<float, 7> placementOf(const detail::Placed<ForceField>& placed, const detail::BlockInstance& instance) {
    const detail::Pose pose = instance.frame->worldToSim() * detail::mixPoses(placed.from, placed.to, instance.tickEnd);
    const ForceField& field = placed.thing;
    const float sign = field.type == ForceField::Type::Vortex ? detail::handednessOf(pose.basis) : 1;
    const glm::vec3 direction = detail::unitOr(pose.basis * field.direction, glm::vec3(0)) * sign;
    const float radius = field.radius != forever ? field.radius * detail::smallestScale(pose.basis) : forever;
    return {pose.origin.x, pose.origin.y, pose.origin.z, direction.x, direction.y, direction.z, radius};
}

}  // namespace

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
        const detail::Scratch::Scope scope(context.scratch);
        const std::array<float, 7> first = placementOf(placed, context.firstInstance());
        const std::array<Numbers, 7> placement = context.perInstance<7>([&](const detail::BlockInstance& instance) {
            return !context.frame.isLocal && instance.tickEnd == context.tickEnd ? first
                                                                                 : placementOf(placed, instance);
        });
        MOTE_KERNEL(context, addField)(particles, placed.thing, placement, strengths, air, cover);
    }
    MOTE_KERNEL(context, carry)(particles, air, cover, particles.read(windDrag));
}

void WorldForces::constants(const ParticleBlock& particles, std::vector<glm::vec4>& list) const {
    for (const detail::Placed<ForceField>& placed : particles.context->surroundings.fields) {
        const auto [x, y, z, alongX, alongY, alongZ, radius] = placementOf(placed, particles.context->firstInstance());
        list.emplace_back(x, y, z, radius);
        list.emplace_back(alongX, alongY, alongZ, placed.thing.strength);
        list.emplace_back(static_cast<float>(placed.thing.type));
    }
}

Glsl WorldForces::glsl() const {
    return {.apply = R"(
        vec3 air = vec3(0);
        float cover = 0.0, strength = self.strength;
        for (int k = 0; k < constantCount(); k += 3) {
            vec3 offset = p.position - constant(k).xyz, along = constant(k + 1).xyz;
            float weight = falloff(length(offset), constant(k).w);
            float amount = weight * strength * constant(k + 1).w;
            int type = int(constant(k + 2).x);  // Wind, push, attractor, vortex.
            if (type == 0) air += along * amount, cover += weight;
            if (type == 2) along = -unit(offset);
            if (type == 3) along = unit(cross(along, offset));
            if (type != 0) p.velocity += along * (amount * dt);
        }
        float grip = min(cover, 1.0);
        p.velocity += (air * over(1.0, grip) - p.velocity) * (1.0 - exp(-self.wind_drag * grip * dt));
    )"};
}

}  // namespace mote
#endif
