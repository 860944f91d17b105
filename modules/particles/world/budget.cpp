#include "budget.h"

#include <algorithm>

namespace mote::detail {
namespace {

int priorityOf(const Emitter& emitter) { return emitter.program->definition->priority; }

/// What its rate alone is heading for.
double steadyLoad(const Instance& instance, const Emitter& emitter) {
    if (emitter.schedule.rate() == 0 || instance.isPaused || emitter.isAsleep) return 0;
    const EmitterProgram& program = *emitter.program;
    const double life =
        emitter.meanLife > 0 ? emitter.meanLife : sampleMean(program.start.lifetime, instance.samples(emitter));
    const double seconds = std::min({life, emissionLength(program), 1e9});
    return emitter.schedule.rate() * emitter.lodFraction * seconds;
}

double withinOwnLimit(const Emitter& emitter, double load) {
    return std::min<double>(load, emitter.program->definition->maxParticles);
}

}  // namespace

void Budget::forecast(std::span<const Instance> instances, std::span<const std::uint32_t> slots, std::size_t live,
                      std::size_t budget) {
    isTight_ = live > budget / 2;
    if (!isTight_) return;
    classes_.clear();
    for (const std::uint32_t slot : slots) {
        for (const Emitter& emitter : instances[slot].emitters) {
            const int priority = priorityOf(emitter);
            auto found = std::find_if(classes_.begin(), classes_.end(),
                                      [priority](const Class& known) { return known.priority <= priority; });
            if (found == classes_.end() || found->priority != priority) found = classes_.insert(found, {priority});
            const double steady = withinOwnLimit(emitter, steadyLoad(instances[slot], emitter));
            found->steady += steady;
            found->other += std::max(static_cast<double>(emitter.load()) - steady, 0.0);
        }
    }
    auto left = static_cast<double>(budget);
    for (Class& each : classes_) {
        left -= each.other;
        each.share = each.steady > 0 ? std::clamp(left / each.steady, 0.0, 1.0) : 1;
        left -= each.steady * each.share;
    }
}

double Budget::shareOf(const Task& task) const {
    const Emitter& emitter = *task.emitter;
    if (!isTight_ || emitter.schedule.rate() == 0) return 1;
    const auto found = std::find_if(classes_.begin(), classes_.end(),
                                    [&emitter](const Class& each) { return each.priority == priorityOf(emitter); });
    if (found == classes_.end() || found->share >= 1) return 1;
    // Its share is of what it could hold, which may be less than its rate is heading for.
    const double load = steadyLoad(*task.instance, emitter);
    return load > 0 ? found->share * withinOwnLimit(emitter, load) / load : 1;
}

void Budget::grant(std::span<SpawnRequest> list, std::size_t room) const {
    // Until the end, `kept` is what distance leaves, and `granted` is what there would be room for alone.
    const auto demandOf = [this](const SpawnRequest& births) {
        return std::min(static_cast<double>(births.kept) * shareOf(births.task), static_cast<double>(births.granted));
    };
    double demand = 0;
    for (SpawnRequest& births : list) {
        Emitter& emitter = *births.task.emitter;
        births.kept = emitter.lodThinner.keep(births.wanted, emitter.lodFraction);
        births.granted = std::min<std::uint64_t>(births.kept, emitter.room());
        demand += static_cast<double>(births.granted);
    }
    const bool isShort = demand > static_cast<double>(room);
    if (isShort) {
        std::sort(list.begin(), list.end(), [](const SpawnRequest& a, const SpawnRequest& b) {
            return std::pair(priorityOf(*b.task.emitter), a.task.order) <
                   std::pair(priorityOf(*a.task.emitter), b.task.order);
        });
    }

    double classShare = 1;
    for (std::size_t i = 0; i < list.size(); i++) {
        SpawnRequest& births = list[i];
        Emitter& emitter = *births.task.emitter;
        if (isShort && (i == 0 || priorityOf(*list[i - 1].task.emitter) != priorityOf(emitter))) {
            demand = 0;
            for (std::size_t j = i; j < list.size() && priorityOf(*list[j].task.emitter) == priorityOf(emitter); j++)
                demand += demandOf(list[j]);
            classShare = demand > static_cast<double>(room) ? static_cast<double>(room) / demand : 1;
        }
        const std::uint64_t near = births.kept;
        const double share = classShare < 1 && near > 0 ? classShare * demandOf(births) / static_cast<double>(near)
                                                        : shareOf(births.task);
        births.kept = emitter.budgetThinner.keep(near, share);
        births.granted = std::min<std::uint64_t>({births.granted, births.kept, room});
        room -= births.granted;
        emitter.dropped += near - births.granted;
    }
}

}  // namespace mote::detail
