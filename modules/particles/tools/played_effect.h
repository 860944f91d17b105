#pragma once

#include <mote/world.h>

#include "workload.h"

namespace mote::tools {

/// An instance's compiled effect under the inputs that its world reports, for working out sizes and durations.
class PlayedEffect {
public:
    /// `handle` must be valid.
    PlayedEffect(const World& world, EffectHandle handle)
        : info(world.info(handle).value()), world_(world), handle_(handle) {
        for (const Parameter& parameter : info.parameters) parameters_.push_back(detail::toVec4(parameter.value));
    }

    InstanceInfo info;

    [[nodiscard]] const detail::EffectProgram& program() const { return detail::EffectProgram::of(info.effect); }
    [[nodiscard]] detail::SampleInputs samples() const { return {parameters_, info.seed}; }
    /// Converts the instance's seconds to seconds of the world's clock.
    [[nodiscard]] double onWorldClock(double seconds) const {
        return seconds / std::max(detail::asDecimal(info.timeScale), 1e-6);
    }
    /// The instance's seconds from a birth in this group until that particle and its descendants have died. May be
    /// infinite.
    [[nodiscard]] double horizon(const detail::GroupProgram& group) const {
        for (const std::size_t member : group.members) {
            const detail::EmitterProgram& emitter = program().emitters[member];
            if (emitter.mayChangeLifetimes && world_.backend(handle_, emitter.name).backend == Backend::Gpu)
                return forever;
        }
        return detail::Workload{program(), parameters_, info.rateScale}.horizon(group);
    }

    /// Gives another instance of the same effect this one's parameters, tint, scales and mask.
    void copyInputsTo(World& world, EffectHandle handle) const {
        for (const Parameter& parameter : info.parameters) world.setParameter(handle, parameter.name, parameter.value);
        world.setTint(handle, info.tint);
        world.setTimeScale(handle, info.timeScale);
        world.setRateScale(handle, info.rateScale);
        world.setMask(handle, info.mask);
    }

private:
    const World& world_;
    EffectHandle handle_;
    std::vector<glm::vec4> parameters_;
};

}  // namespace mote::tools
