#include "evictor.h"

#include <algorithm>

namespace mote::detail {
namespace {

/// An eviction frees at least one part in this many of the budget, so that a full world needn't evict in every tick.
constexpr std::size_t evictionsPerBudget = 256;

}  // namespace

template <class Accepts>
Evictor::Victim* Evictor::find(Accepts accepts) {
    if (!std::exchange(isListed_, true)) {
        victims_.clear();
        for (const std::uint32_t slot : state_.instances.ticking) {
            Instance& instance = state_.instances[slot];
            if (instance.life != Instance::Life::Running) continue;
            for (Emitter& emitter : instance.emitters) {
                const EmitterProgram& program = *emitter.program;
                // Only the GPU knows how many children it has.
                if (emitter.load() > 0 && !(emitter.onGpu && program.isChild()))
                    victims_.push_back({&emitter, emitter.load(), program.definition->priority,
                                        !program.isPermanent && program.triggers == 0});
            }
        }
    }
    while (true) {
        Victim* best = nullptr;
        for (Victim& victim : victims_) {
            if (accepts(victim) &&
                (best == nullptr || std::pair(victim.priority, best->load) < std::pair(best->priority, victim.load)))
                best = &victim;
        }
        if (best == nullptr || std::exchange(best->load, best->emitter->load()) == best->emitter->load()) return best;
    }
}

std::size_t Evictor::evict(Victim& victim, std::size_t kept, std::size_t count) {
    if (state_.instances.live <= state_.budget) count = std::max(count, state_.budget / evictionsPerBudget);
    // A quarter at a time shares a large demand out among emitters of like size.
    count = std::min({count, victim.load - kept, victim.load / 4 + 1});
    Emitter& emitter = *victim.emitter;
    if (emitter.onGpu) {
        emitter.onGpu->edit().evicts += count;
        emitter.onGpu->goneByEviction = emitter.onGpu->granted - (victim.load - count);
    } else {
        bits_.assign((victim.load + 63) / 64, 0);
        for (std::uint64_t n = 0; n < count; n++) {
            const std::uint64_t slot = (2 * n + 1) * victim.load / (2 * count);
            bits_[slot / 64] |= std::uint64_t{1} << slot % 64;
        }
        float ages = 0;  // These deaths say nothing about how long the emitter's particles live.
        emitter.storage.removeDead({0, victim.load}, bits_.data(), ages);
    }
    victim.load -= count;
    state_.instances.live -= count;
    return count;
}

std::size_t Evictor::evictBelow(int priority, std::size_t count) {
    std::size_t freed = 0;
    for (const std::size_t kept : {fewParticles, std::size_t{0}}) {
        const auto accepts = [priority, kept](const Victim& victim) {
            return victim.priority < priority && victim.load > kept && (kept > 0 || victim.isReplaceable);
        };
        for (Victim* victim = nullptr; freed < count && (victim = find(accepts)) != nullptr;)
            freed += evict(*victim, kept, count - freed);
    }
    return freed;
}

std::size_t Evictor::evictFromLargest(int priority, std::size_t kept, std::size_t count) {
    Victim* victim = find([=](const Victim& each) { return each.priority == priority && each.load > kept; });
    return victim != nullptr ? evict(*victim, kept, count) : 0;
}

}  // namespace mote::detail
