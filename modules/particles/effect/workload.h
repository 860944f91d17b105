#pragma once

#include "program.h"

/// Estimates of how long an effect's emitters last and how many particles they hold, without playing the effect.
namespace mote::detail {

/// About how many loops and cycles of bursts the emitter's schedule goes through in `seconds`.
double turnsWithin(const EmitterProgram& program, double seconds);

/// The time of the emitter's last timed burst. Negative if there is none.
double lastBurstTime(const EmitterProgram& program);
/// Whether the emitter emits by a rate or a spawner. A rate over distance counts only if `canTravel`.
inline bool emitsSteadily(const EmitterProgram& program, bool canTravel) {
    return program.hasRate || (canTravel && program.hasRateOverDistance) || !program.spawners.empty();
}
/// Seconds from its start until an emitter's last birth. May be infinite.
double emissionLength(const EmitterProgram& program);
/// Whether the emitter's schedule can be advanced in one long step, with the same result as tick by tick.
bool canStride(const EmitterProgram& program);

/// Estimates of an effect's load, under one instance's inputs.
struct Workload {
    const EffectProgram& effect;
    std::span<const glm::vec4> parameters;
    float rateScale = 1;

    /// About the most particles that one running copy of an emitter's own emission has alive at a time.
    [[nodiscard]] double mostAlive(const EmitterProgram& program) const;
    /// Raises each member's count to about the most particles that it will have alive. `counts` is indexed by emitter.
    void expectAlive(const GroupProgram& group, std::span<double> counts) const;
    /// Seconds from a birth in this group until that particle and all its descendants have died. May be infinite.
    [[nodiscard]] double horizon(const GroupProgram& group) const;
    /// What a tick costs, in steps of one particle, if at most `budget` particles are alive.
    [[nodiscard]] double tickWork(const GroupProgram& group, double budget = forever) const;
};

/// What prewarming the effect costs under its default parameters, in steps of one particle.
double prewarmWork(const EffectProgram& effect);
/// Reports an effect whose values are each within their limits, but together ask for more than a machine has.
void checkWorkload(const EffectProgram& effect, const Site& site);

}  // namespace mote::detail
