#include "affector_fields.h"
#include "turning_axis.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world_forces.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Winds add up in `air`, and their weights in `cover`. The other fields change velocity. Only the particles of `row`
/// that the field reaches are touched, so that skipping a far field changes no bit of the result.
void addField(const ParticleBlock& particles, const BlockInstance& row, const ForceField& field,
              const std::array<float, 7>& placement, Numbers strengths, VectorArray air, float* cover) {
    const F3 place = splat(glm::vec3(placement[0], placement[1], placement[2]));
    const F3 direction = splat(glm::vec3(placement[3], placement[4], placement[5]));
    for (std::size_t i = row.begin; i < row.end; i += lanes) {
        const F3 offset = load(particles.position, i) - place;
        const F weight = falloff(length(offset), splat(placement[6]));
        const Mask isReached = (weight > 0) & lanesBefore(row.end, i);
        if (!any(isReached)) continue;
        const F amount = weight * load(strengths, i) * field.strength;
        const auto addTo = [&](const VectorArray& target, F3 change) HWY_ATTR {
            store(target, i, select(isReached, load(target, i) + change, load(target, i)));
        };
        if (field.type == ForceField::Type::Wind) {
            addTo(air, direction * amount);
            store(cover, i, load(cover, i) + select(isReached, weight, splat(0)));
            continue;
        }
        F3 along = direction;
        if (field.type == ForceField::Type::Attractor) along = unit(offset) * -1.0F;
        if (field.type == ForceField::Type::Vortex) along = unit(cross(direction, offset));
        addTo(particles.velocity, along * (amount * load(particles.dt, i)));
    }
}

/// Drags velocity towards the wind's. Near a wind's edge the drag fades and not the wind's speed, so still air never
/// brakes.
void carry(const ParticleBlock& particles, VectorArray air, const float* cover, Numbers drags) {
    for (std::size_t i = 0; i < particles.count; i += lanes) {
        const F grip = min(load(cover, i), splat(1));
        const F3 wind = load(air, i) * over(splat(1), grip);
        const F taken = 1 - decay(load(drags, i) * grip * load(particles.dt, i));
        const F3 velocity = load(particles.velocity, i);
        store(particles.velocity, i, select(grip > 0, settle(mix(velocity, wind, taken)), velocity));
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
    fields.add("strength", strength).help("Multiplies the strength of every force field.");
    fields.add("wind_drag", windDrag)
        .unit("1/s")
        .atLeast(0)
        .help("How fast particles take on the wind's velocity: high for smoke, low for gravel.");
}

void WorldForces::apply(ParticleBlock& particles) const {
    detail::BlockContext& context = *particles.context;
    const detail::PlacedSet<ForceField>& fields = context.surroundings.fields;
    if (fields.all.empty()) return;
    detail::BlockInstance whole = context.firstInstance();
    whole.end = static_cast<std::uint32_t>(context.count);
    const auto reachOf = [&](const detail::BlockInstance& row) {
        const detail::Bounds bounds = detail::boundsOf(context, particles.position, row.begin, row.end);
        return context.frame.isLocal ? detail::transformed(row.frame->simToWorld(), bounds) : bounds;
    };
    const bool isOneSpace = !context.frame.isLocal || context.instances.empty();
    if (fields.needsBroadPhase() && isOneSpace && !fields.tree.overlapsAny(reachOf(whole))) return;

    const Numbers strengths = particles.read(strength);
    const VectorArray air = context.scratch.takeVectors();
    float* cover = context.scratch.take();
    detail::fill(context, air, {});
    detail::fill(context, cover, 0.0F);
    const auto addFields = [&](const detail::BlockInstance& row) {
        const auto add = [&](const detail::Placed<ForceField>& placed) {
            MOTE_KERNEL(context, addField)
            (particles, row, placed.thing, placementOf(placed, row), strengths, air, cover);
        };
        if (fields.needsBroadPhase()) return fields.forEachNear(reachOf(row), add);
        std::for_each(fields.all.begin(), fields.all.end(), add);
    };
    const auto isInStep = [&](const detail::BlockInstance& instance) { return instance.tickEnd == whole.tickEnd; };
    if (!fields.needsBroadPhase() && isOneSpace &&
        std::all_of(context.instances.begin(), context.instances.end(), isInStep)) {
        addFields(whole);
    } else {
        context.forEachInstance(addFields);
    }
    MOTE_KERNEL(context, carry)(particles, air, cover, particles.read(windDrag));
}

void WorldForces::constants(const ParticleBlock& particles, std::vector<glm::vec4>& list) const {
    for (const detail::Placed<ForceField>& placed : particles.context->surroundings.fields.all) {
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
            if (type == 0) {
                air += along * amount;
                cover += weight;
            }
            if (type == 2) along = -unit(offset);
            if (type == 3) along = unit(cross(along, offset));
            if (type != 0) p.velocity += along * (amount * dt);
        }
        float grip = min(cover, 1.0);
        p.velocity += (air * over(1.0, grip) - p.velocity) * (1.0 - exp(-self.wind_drag * grip * dt));
    )",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
