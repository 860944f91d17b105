#include "figures.h"

#include <cmath>

#include "effect_limits.h"
#include "simulation.h"

namespace mote::editor {
namespace {

/// Up to two leading digits.
int roundedUp(double count) {
    const double step = std::max(std::pow(10, std::floor(std::log10(count)) - 1), 1.0);
    return static_cast<int>(std::min<double>(std::ceil(count / step) * step, limits::particles));
}

}  // namespace

void Figures::update(const Preview& preview, const EffectNode* node) {
    const detail::Instance* instance =
        node != nullptr ? detail::Simulation::of(node->world()).find(node->handle()) : nullptr;
    const std::size_t count = instance != nullptr ? instance->emitters.size() : 0;
    const bool isNew =
        std::exchange(take_, preview.take()) != preview.take() || node != node_ || count != emitters.size();
    node_ = node;
    if (isNew) emitters.assign(count, {});
    baselines_.resize(count);
    for (std::size_t i = 0; i < count; i++) {
        const detail::Emitter& emitter = instance->emitters[i];
        EmitterFigures& figures = emitters[i];
        Baseline& baseline = baselines_[i];
        figures.name = emitter.program->name;
        figures.counts = emitter.counts();
        figures.backend = node->backend(figures.name);
        // While it plays, what it dropped before the last edit says nothing.
        if (isNew)
            baseline = preview.isPaused()
                           ? Baseline{}
                           : Baseline{figures.counts, emitter.ticks, emitter.secondsSpent, emitter.ticks};
        if (emitter.ticks - baseline.ticks >= (isNew ? 1 : emitter.tickRate / 2 + 1)) {
            figures.microseconds =
                (emitter.secondsSpent - baseline.seconds) * 1e6 / static_cast<double>(emitter.ticks - baseline.ticks);
            baseline.seconds = emitter.secondsSpent;
            baseline.ticks = emitter.ticks;
        }
        if (figures.counts.dropped <= baseline.counts.dropped || emitter.lodFraction < 1) continue;
        const double room = emitter.program->definition->maxParticles;
        const auto born = static_cast<double>(figures.counts.spawned - baseline.counts.spawned);
        const auto dropped = static_cast<double>(figures.counts.dropped - baseline.counts.dropped);
        double needed = room * (1 + dropped / std::max(born, room));
        // That swings high while a full emitter waits for deaths. A steady one needs one lifetime's births at most.
        if (!emitter.program->isChild() && emitter.program->definition->emission.bursts.empty()) {
            const double rate = (born + dropped) * emitter.tickRate /
                                static_cast<double>(std::max<std::int64_t>(emitter.ticks - baseline.firstTick, 1));
            needed = std::min(needed, rate * sampleMax(emitter.program->start.lifetime, instance->samples(emitter)));
        }
        figures.neededRoom = std::max(figures.neededRoom, roundedUp(std::max(needed, room) * 1.1));
    }
}

}  // namespace mote::editor
