#include "budget.h"

#include <algorithm>

namespace mote::detail {
namespace {

int priorityOf(const Emitter& emitter) { return emitter.program->definition->priority; }

/// The live particles that the emitter's rate alone is heading for.
double steadyLoad(const Instance& instance, const Emitter& emitter) {
    if (emitter.schedule.rate() == 0 || instance.life == Instance::Life::Paused || emitter.isAsleep) return 0;
    const EmitterProgram& program = *emitter.program;
    const double life =
        emitter.meanLife > 0 ? emitter.meanLife : sampleMean(program.start.lifetime, instance.samples(emitter));
    const double seconds = std::min({life, emissionLength(program), 1e9});
    return emitter.schedule.rate() * emitter.lodFraction * seconds;
}

double withinOwnLimit(const Emitter& emitter, double load) {
    return std::min<double>(load, emitter.program->definition->maxParticles);
}

/// Thins a request to `fraction`, gives it what it can have of `room`, and counts the rest as dropped.
void settle(SpawnRequest& request, double fraction, std::size_t& room) {
    Emitter& emitter = *request.task.emitter;
    const std::uint64_t asked = request.kept;
    request.kept = emitter.budgetThinner.keep(asked, fraction);
    request.granted = std::min<std::uint64_t>({request.granted, request.kept, room});
    room -= request.granted;
    emitter.dropped += asked - request.granted;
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
        each.fraction = each.steady > 0 ? std::clamp(left / each.steady, 0.0, 1.0) : 1;
        left -= each.steady * each.fraction;
    }
}

double Budget::fractionFor(const Task& task) const {
    const Emitter& emitter = *task.emitter;
    if (!isTight_ || emitter.schedule.rate() == 0) return 1;
    const auto found = std::find_if(classes_.begin(), classes_.end(),
                                    [&emitter](const Class& each) { return each.priority == priorityOf(emitter); });
    if (found == classes_.end() || found->fraction >= 1) return 1;
    // The class's fraction is of what the emitter could hold, which may be less than its rate is heading for.
    const double load = steadyLoad(*task.instance, emitter);
    return load > 0 ? found->fraction * withinOwnLimit(emitter, load) / load : 1;
}

void Budget::grant(std::span<SpawnRequest> requests, std::size_t room) {
    // Until `settle`, `kept` is what distance leaves, and `granted` is what there would be room for alone.
    std::size_t demand = 0;
    for (SpawnRequest& request : requests) {
        Emitter& emitter = *request.task.emitter;
        request.kept = emitter.lodThinner.keep(request.wanted, emitter.lodFraction);
        request.granted = std::min<std::uint64_t>(request.kept, emitter.room());
        demand += request.granted;
    }
    if (demand > room) return grantByPriority(requests, room);
    for (SpawnRequest& request : requests) {
        if (isTight_ || request.granted < request.kept) settle(request, fractionFor(request.task), room);
    }
}

void Budget::grantByPriority(std::span<SpawnRequest> requests, std::size_t room) {
    const auto priority = [](const SpawnRequest* request) { return priorityOf(*request->task.emitter); };
    const auto demandOf = [this](const SpawnRequest& request) {
        return std::min(static_cast<double>(request.kept) * fractionFor(request.task),
                        static_cast<double>(request.granted));
    };
    byPriority_.clear();
    for (SpawnRequest& request : requests) byPriority_.push_back(&request);
    std::sort(byPriority_.begin(), byPriority_.end(), [&](const SpawnRequest* a, const SpawnRequest* b) {
        return std::pair(priority(b), a->task.order) < std::pair(priority(a), b->task.order);
    });

    for (auto first = byPriority_.begin(); first != byPriority_.end();) {
        double demand = 0;
        auto last = first;
        for (; last != byPriority_.end() && priority(*last) == priority(*first); ++last) demand += demandOf(**last);
        const double fitting = demand > static_cast<double>(room) ? static_cast<double>(room) / demand : 1;
        for (; first != last; ++first) {
            SpawnRequest& request = **first;
            settle(request,
                   fitting < 1 && request.kept > 0 ? fitting * demandOf(request) / static_cast<double>(request.kept)
                                                   : fractionFor(request.task),
                   room);
        }
    }
}

}  // namespace mote::detail
