#include "budget.h"

#include <algorithm>

namespace mote::detail {
namespace {

using Requests = std::span<SpawnRequest* const>;

int priorityOf(const SpawnRequest* request) { return request->task.emitter->program->definition->priority; }

/// Whether births that find no room are spawned later. Not for a one-shot's debris, which would come out of nowhere.
bool isOwedLater(const EmitterProgram& program) {
    const bool leadsOthers = program.triggers != 0 || program.definition->trail;
    return program.isPermanent && !program.isChild() && (leadsOthers || std::isinf(program.duration));
}

/// The births that would bring the request's emitter up to `level` particles.
std::size_t birthsUpTo(const SpawnRequest& request, std::size_t level) {
    return std::min(request.granted, level - std::min(level, request.task.emitter->load()));
}

std::size_t birthsUpTo(Requests requests, std::size_t level) {
    std::size_t sum = 0;
    for (const SpawnRequest* request : requests) sum += birthsUpTo(*request, level);
    return sum;
}

/// The highest count that all the requests' emitters can be filled up to with `room`, which isn't enough for all.
std::size_t fairLevel(Requests requests, std::size_t room) {
    std::size_t fits = 0;
    std::size_t tooHigh = 0;
    for (const SpawnRequest* request : requests)
        tooHigh = std::max(tooHigh, request->task.emitter->load() + request->granted);
    while (tooHigh - fits > 1) {
        const std::size_t middle = fits + (tooHigh - fits) / 2;
        (birthsUpTo(requests, middle) <= room ? fits : tooHigh) = middle;
    }
    return fits;
}

}  // namespace

std::size_t Budget::distribute(Requests requests, std::size_t room, bool mayEvict) {
    const int priority = priorityOf(requests.front());
    std::size_t demand = 0;
    for (const SpawnRequest* request : requests) demand += request->granted;
    if (demand > room && mayEvict) room += evictor_.evictBelow(priority, demand - room);
    std::size_t level = 0;
    while (demand > room) {
        level = fairLevel(requests, room);
        if (!mayEvict) break;
        const std::size_t freed = evictor_.evictFromLargest(priority, 2 * level + fewParticles,
                                                            birthsUpTo(requests, 2 * level + fewParticles) - room);
        if (freed == 0) break;
        room += freed;
    }
    if (demand <= room) return room - demand;

    room -= birthsUpTo(requests, level);
    for (SpawnRequest* request : requests) {
        const std::size_t least = birthsUpTo(*request, level);
        const std::size_t extra = std::min(birthsUpTo(*request, level + 1) - least, room);
        request->granted = least + extra;
        room -= extra;
    }
    return room;
}

void Budget::grant(std::span<SpawnRequest> requests, double unseenSeconds) {
    std::size_t demand = 0;
    for (SpawnRequest& request : requests) {
        Emitter& emitter = *request.task.emitter;
        // The owed births have been thinned already.
        const std::uint64_t asked =
            request.owed + emitter.lodThinner.keep(request.wanted - request.owed, emitter.birthFraction());
        request.kept =
            state_.forecast.isTight()
                ? emitter.budgetThinner.keep(asked, state_.forecast.fractionFor(*request.task.instance, emitter))
                : asked;
        request.granted = std::min<std::uint64_t>(request.kept, emitter.room());
        if (request.granted < asked) emitter.dropped += asked - request.granted;
        demand += request.granted;
    }
    std::size_t room = state_.room();
    if (demand <= room) return;

    byPriority_.clear();
    for (SpawnRequest& request : requests) byPriority_.push_back(&request);
    std::sort(byPriority_.begin(), byPriority_.end(), [](const SpawnRequest* a, const SpawnRequest* b) {
        return std::pair(priorityOf(b), a->task.order) < std::pair(priorityOf(a), b->task.order);
    });
    uncapped_.clear();
    for (const SpawnRequest& request : requests) uncapped_.push_back(request.granted);
    for (auto first = byPriority_.begin(); first != byPriority_.end();) {
        const auto last = std::find_if(first, byPriority_.end(), [first](const SpawnRequest* other) {
            return priorityOf(other) != priorityOf(*first);
        });
        const auto lasts = [unseenSeconds](const SpawnRequest* request) {
            const Task& task = request->task;
            return unseenSeconds <= 0 || sampleMax(task.emitter->program->start.lifetime,
                                                   task.instance->samples(*task.emitter)) > unseenSeconds;
        };
        room = distribute({first, last}, room, std::any_of(first, last, lasts));
        first = last;
    }
    for (std::size_t i = 0; i < requests.size(); i++) {
        SpawnRequest& request = requests[i];
        const std::size_t refused = uncapped_[i] - request.granted;
        if (refused == 0) continue;
        request.kept = request.granted;  // So the granted births are picked evenly from all that were wanted.
        Emitter& emitter = *request.task.emitter;
        if (isOwedLater(*emitter.program)) {
            emitter.owed = static_cast<std::uint32_t>(refused);
        } else {
            emitter.dropped += refused;
        }
    }
}

void Budget::grantAtOnce(SpawnRequest& request) {
    begin();
    distribute(std::array{&request}, state_.room(), true);
}

}  // namespace mote::detail
