#include "affector_fields.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "die_past_axis.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Kills where `dot(position, normal) - (base + limit * perUnit)` turns negative.
void killBehind(const ParticleBlock& particles, Vectors normals, Numbers bases, Numbers limits, Numbers perUnit) {
    BlockContext& context = *particles.context;
    const auto loop = [&context, positions = particles.position, count = particles.count](
                          auto normal, auto base, auto limit, auto unit) HWY_ATTR {
        for (std::size_t i = 0; i < count; i += lanes) {
            const F boundary = load(limit, i) * load(unit, i) + load(base, i);
            const F after = dot(load(positions, i), load(normal, i)) - boundary;
            if (!any(after < 0)) continue;
            const F before = max(dot(load(context.sweep.position, i), load(normal, i)) - boundary, 0);
            killOnSweep(context, i, after < 0, over(before, before - after));
        }
    };
    withInputs(loop, normals, bases, limits, perUnit);
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(killBehind);

void DiePastAxis::describe(Fields& fields) {
    fields.add("axis", axis).help("The coordinate to watch.");
    fields.add("below", below).startsAs("0").unit("m").help("Particles die where the coordinate is below this.");
    fields.add("above", above).unit("m").help("Particles die where the coordinate is above this.");
    detail::describeSpace(fields, space);
    fields.require(below || above, "below", "die_past_axis needs 'below' or 'above'");
}

void DiePastAxis::constrain(ParticleBlock& particles) const {
    const detail::BlockContext& context = *particles.context;
    const int index = static_cast<int>(axis);
    const auto killOneSide = [&](const Value<float>& limit, float sign) {
        const auto [x, y, z, base, perUnit] = context.perInstance<5>([&](const detail::BlockInstance& instance) {
            const detail::Pose pose = context.poseOf(space, *instance.frame);
            const glm::vec3 inward = instance.frame->turnFrom(space)[index] * sign;
            return std::array{inward.x, inward.y, inward.z, glm::dot(pose.origin, inward),
                              glm::dot(pose.basis[index], inward)};
        });
        MOTE_KERNEL(context, killBehind)(particles, {x, y, z}, base, particles.read(limit), perUnit);
    };
    if (below) killOneSide(*below, 1);
    if (above) killOneSide(*above, -1);
}

Glsl DiePastAxis::glsl() const {
    return {.functions = R"(
        void killBehind(vec3 inward, mat4 pose, int axis, float limit) {
            float boundary = limit * dot(pose[axis].xyz, inward) + dot(pose[3].xyz, inward);
            float after = dot(p.position, inward) - boundary;
            float before = max(dot(sweepFrom, inward) - boundary, 0.0);
            if (after < 0.0) killOnSweep(over(before, before - after));
        }
    )",
            .constrain = R"(
        vec3 normal = direction(mat3(1)[self.axis], self.space);
        if (has.below) killBehind(normal, poseOf(self.space), self.axis, self.below);
        if (has.above) killBehind(-normal, poseOf(self.space), self.axis, self.above);
    )",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
