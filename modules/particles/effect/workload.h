#pragma once

#include "program.h"

/// How long an effect's parts last and how much they hold, as far as can be told without playing it.
namespace mote::detail {

/// About how many loops and cycles of bursts the emitter's schedule goes through in `seconds`.
double turnsWithin(const EmitterProgram& program, double seconds);

/// The time of the emitter's last timed burst. Negative if there is none.
double lastBurstTime(const EmitterProgram& program);
/// Whether the emitter has more than bursts to wait for.
inline bool emitsSteadily(const EmitterProgram& program, bool canTravel) {
    return program.hasRate || (canTravel && program.hasRateOverDistance) || !program.spawners.empty();
}
/// Seconds from its start until an emitter's last birth. May be infinite.
double emissionLength(const EmitterProgram& program);
/// Whether a long stretch of the emitter's schedule comes to the same as its ticks one by one.
bool canStride(const EmitterProgram& program);

/// Estimates of an effect's load, under one instance's inputs.
struct Workload {
    const EffectProgram& effect;
    std::span<const glm::vec4> parameters;
    float rateScale = 1;

    /// About the most particles that one running copy of an emitter's own emission has alive at a time.
    [[nodiscard]] double mostAlive(const EmitterProgram& program) const;
    /// Raises each member's figure to about the most that it will have alive. `figures` is indexed by emitter.
    void expectAlive(const GroupProgram& group, std::span<double> figures) const;
    /// Seconds from a birth in this group until that particle and all its descendants have died. May be infinite.
    [[nodiscard]] double horizon(const GroupProgram& group) const;
    /// What a tick costs, in steps of one particle, where there is room for `budget` of them.
    [[nodiscard]] double tickWork(const GroupProgram& group, double budget = forever) const;
};

/// What prewarming the effect costs under its default parameters, in steps of one particle.
double prewarmWork(const EffectProgram& effect);
/// Reports an effect whose values are each within their limits, but together ask for more than a machine has.
void checkWorkload(const EffectProgram& effect, const Site& site);

}  // namespace mote::detail
