#include "budget_forecast.h"

#include <algorithm>

namespace mote::detail {
namespace {

/// The live particles that the emitter's rate alone is heading for.
double steadyLoad(const Instance& instance, const Emitter& emitter) {
    if (emitter.schedule.rate() == 0 || instance.life == Instance::Life::Paused || emitter.isAsleep) return 0;
    const EmitterProgram& program = *emitter.program;
    const double life =
        emitter.meanLife > 0 ? emitter.meanLife : sampleMean(program.start.lifetime, instance.samples(emitter));
    const double seconds = std::min({life, emissionLength(program), 1e9});
    return emitter.schedule.rate() * emitter.birthFraction() * seconds;
}

double withinOwnLimit(const Emitter& emitter, double load) {
    return std::min<double>(load, emitter.program->definition->maxParticles);
}

double beyondFew(double load) { return std::max(load - fewParticles, 0.0); }

}  // namespace

void BudgetForecast::update(const InstanceTable& instances, std::size_t budget) {
    isTight_ = instances.live > budget / 2;
    classes_.clear();
    if (!isTight_) return;
    for (const std::uint32_t slot : instances.ticking) {
        for (const Emitter& emitter : instances[slot].emitters) {
            const int priority = emitter.program->definition->priority;
            auto found = std::find_if(classes_.begin(), classes_.end(),
                                      [priority](const Class& known) { return known.priority <= priority; });
            if (found == classes_.end() || found->priority != priority) found = classes_.insert(found, {priority});
            const double steady = withinOwnLimit(emitter, steadyLoad(instances[slot], emitter));
            found->thinnable += beyondFew(steady);
            found->other += std::max(static_cast<double>(emitter.load()), steady) - beyondFew(steady);
        }
    }
    auto left = static_cast<double>(budget);
    for (Class& each : classes_) {
        left -= each.other;
        each.fraction = each.thinnable > 0 ? std::clamp(left / each.thinnable, 0.0, 1.0) : 1;
        left -= each.thinnable * each.fraction;
    }
}

double BudgetForecast::fractionFor(const Instance& instance, const Emitter& emitter) const {
    if (!isTight_ || emitter.schedule.rate() == 0) return 1;
    const int priority = emitter.program->definition->priority;
    const auto found = std::find_if(classes_.begin(), classes_.end(),
                                    [priority](const Class& each) { return each.priority == priority; });
    if (found == classes_.end() || found->fraction >= 1) return 1;
    // The class's fraction is of what the emitter could hold, which may be less than its rate is heading for.
    const double load = steadyLoad(instance, emitter);
    const double held = withinOwnLimit(emitter, load);
    return load > 0 ? (held - beyondFew(held) * (1 - found->fraction)) / load : 1;
}

}  // namespace mote::detail
