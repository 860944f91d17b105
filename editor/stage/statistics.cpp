#include "statistics.h"

#include <cmath>

#include "effect_limits.h"
#include "played_effect.h"

namespace mote::editor {
namespace {

/// The time of a tick is averaged over this many ticks, so that the number is steady enough to read.
constexpr std::uint64_t ticksPerReading = 30;

/// Rounds up to two significant digits.
int roundedUp(double count) {
    const double step = std::max(std::pow(10, std::floor(std::log10(count)) - 1), 1.0);
    return static_cast<int>(std::min<double>(std::ceil(count / step) * step, limits::particles));
}

/// Estimates the `max_particles` for an emitter that, within `seconds`, spawned `born` particles and dropped `dropped`.
int capacityNeeded(const tools::PlayedEffect& played, const detail::EmitterProgram& emitter, double born,
                   double dropped, double seconds) {
    const double capacity = emitter.definition->maxParticles;
    double needed = capacity * (1 + dropped / std::max(born, capacity));
    // That estimate overshoots while a full emitter waits for deaths. A steady emitter needs one lifetime's births at
    // most.
    if (!emitter.isChild() && emitter.definition->emission.bursts.empty() && seconds > 0)
        needed = std::min(needed, (born + dropped) / seconds * sampleMax(emitter.start.lifetime, played.samples()));
    return roundedUp(std::max(needed, capacity) * 1.1);
}

std::span<const EmitterStatistics> costsOf(const std::vector<EffectStatistics>& all, const Effect& effect) {
    for (const EffectStatistics& each : all) {
        if (&each.effect.definition() == &effect.definition()) return each.emitters;
    }
    return {};
}

}  // namespace

EffectCost Statistics::costOf(const EffectNode& node) const {
    EffectCost cost{node.world().counts(node.handle()).alive};
    for (const EmitterStatistics& emitter : costsOf(effects_, node.effect()))
        cost.microseconds += emitter.seconds * 1e6 / static_cast<double>(std::max<std::uint64_t>(emitter.ticks, 1));
    return cost;
}

void Statistics::update(const Preview& preview, const EffectNode* node) {
    const std::size_t count =
        node != nullptr && node->world().contains(node->handle()) ? node->effect().emitterCount() : 0;
    const bool isNew =
        std::exchange(revision_, preview.revision()) != preview.revision() || node != node_ || count != emitters.size();
    node_ = node;
    effects_ = preview.world().statistics();
    if (isNew) emitters.assign(count, {});
    baselines_.resize(count);
    if (count == 0) return;

    const World& world = node->world();
    const tools::PlayedEffect played(world, node->handle());
    const std::span<const EmitterStatistics> costs = costsOf(effects_, played.info.effect);
    for (std::size_t i = 0; i < count; i++) {
        const detail::EmitterProgram& emitter = played.program().emitters[i];
        EmitterRow& row = emitters[i];
        Baseline& baseline = baselines_[i];
        row.name = emitter.name;
        row.counts = world.counts(node->handle(), row.name);
        row.backend = node->backend(row.name);
        // While the effect plays, what it dropped before the last edit says nothing.
        if (isNew)
            baseline = preview.isPaused() ? Baseline{.time = -played.program().groups[emitter.group].prewarm}
                                          : Baseline{row.counts, played.info.time, costs[i]};
        if (costs[i].ticks < baseline.cost.ticks) baseline.cost = {};  // The effect has been replaced.
        if (const std::uint64_t ticks = costs[i].ticks - baseline.cost.ticks; ticks >= (isNew ? 1 : ticksPerReading)) {
            row.microseconds = (costs[i].seconds - baseline.cost.seconds) * 1e6 / static_cast<double>(ticks);
            baseline.cost = costs[i];
        }
        if (row.counts.dropped <= baseline.counts.dropped) continue;
        const int needed = capacityNeeded(
            played, emitter, static_cast<double>(row.counts.spawned - baseline.counts.spawned),
            static_cast<double>(row.counts.dropped - baseline.counts.dropped), played.info.time - baseline.time);
        row.neededCapacity = std::max(row.neededCapacity, needed);
    }
}

}  // namespace mote::editor
