#include "evictor.h"

#include <algorithm>

#include "block_viewer.h"

namespace mote::detail {
namespace {

/// An eviction frees at least one part in this many of the budget, so that a full world needn't evict in every tick.
constexpr std::size_t evictionsPerBudget = 256;

bool canSpareParticles(const Emitter& emitter) {
    // Only the GPU knows how many children it has.
    return emitter.load() > 0 && !emitter.program->isPermanent && !emitter.hasEndlessByHand &&
           !(emitter.onGpu && emitter.program->isChild());
}

}  // namespace

std::span<Evictor::Class> Evictor::classes() {
    if (std::exchange(isListed_, true)) return classes_;
    victims_.clear();
    classes_.clear();
    for (const std::uint32_t slot : state_.instances.ticking) {
        Instance& instance = state_.instances[slot];
        if (instance.life != Instance::Life::Running) continue;
        for (Emitter& emitter : instance.emitters) {
            if (!canSpareParticles(emitter)) continue;
            victims_.push_back({&instance, &emitter, emitter.load(), static_cast<std::uint32_t>(victims_.size()),
                                emitter.program->definition->priority});
        }
    }
    for (auto first = victims_.begin(); first != victims_.end();) {
        const int lowest = std::ranges::min_element(first, victims_.end(), {}, &Victim::priority)->priority;
        const auto last =
            std::partition(first, victims_.end(), [lowest](const Victim& victim) { return victim.priority == lowest; });
        std::make_heap(first, last);
        classes_.push_back({lowest, static_cast<std::size_t>(first - victims_.begin()),
                            static_cast<std::size_t>(last - victims_.begin())});
        first = last;
    }
    return classes_;
}

void Evictor::reportDeaths(const Victim& victim) const {
    const Instance& instance = *victim.instance;
    const double time = state_.clock.seconds();
    forEachBlock(reporting_.workspace, reporting_.surroundings, *victim.instance, *victim.emitter, {},
                 [&](const DrawnBlock& block) {
                     const std::size_t first = block.parts.front().firstSlot;
                     for (std::size_t i = 0; i < block.count; i++) {
                         if ((bits_[(first + i) / 64] >> (first + i) % 64 & 1U) == 0) continue;
                         reporting_.events.addEvicted({Event::Type::Death, instance.handle, instance.tag, time,
                                                       particleAt(block, i, *victim.emitter, instance.tint)},
                                                      reporting_.workspace, reporting_.onWarning);
                     }
                 });
}

void Evictor::evict(const Victim& victim, std::size_t count) {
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
        if (victim.instance->events.deaths) reportDeaths(victim);
        float ages = 0;  // These deaths say nothing about how long the emitter's particles live.
        emitter.storage.removeDead({0, victim.load}, bits_.data(), ages);
    }
    state_.instances.live -= count;
}

std::size_t Evictor::evictFrom(Class& victims, std::size_t kept, std::size_t count) {
    Victim* const first = victims_.data() + victims.begin;
    std::size_t freed = 0;
    while (freed < count && victims.end > victims.begin && first->load > kept) {
        std::pop_heap(first, victims_.data() + victims.end);
        Victim& victim = victims_[victims.end - 1];
        // A parent keeps its last few particles, since each stands for all its children.
        const std::size_t own = victim.emitter->program->triggers != 0 ? std::max(kept, fewParticles) : kept;
        victim.load = victim.emitter->load();
        if (victim.load <= own && own > kept) {
            victims.end--;
            continue;
        }
        // A quarter at a time shares a large demand out among emitters of like size.
        const std::size_t taken =
            std::min({count - freed, victim.load - std::min(own, victim.load), victim.load / 4 + fewParticles});
        if (taken > 0) evict(victim, taken);
        victim.load -= taken;
        freed += taken;
        std::push_heap(first, victims_.data() + victims.end);
    }
    return freed;
}

std::size_t Evictor::worthwhile(std::size_t count) const {
    return state_.instances.live <= state_.budget ? std::max(count, state_.budget / evictionsPerBudget) : count;
}

std::size_t Evictor::evictBelow(int priority, std::size_t count) {
    std::size_t freed = 0;
    for (const auto& [kept, wanted] : {std::pair(fewParticles, worthwhile(count)), std::pair(std::size_t{0}, count)}) {
        for (Class& victims : classes()) {
            if (victims.priority < priority && freed < count) freed += evictFrom(victims, kept, wanted - freed);
        }
    }
    return freed;
}

std::size_t Evictor::evictFromLargest(int priority, std::size_t kept, std::size_t count) {
    const std::span<Class> all = classes();
    const auto victims = std::ranges::find(all, priority, &Class::priority);
    return victims != all.end() ? evictFrom(*victims, kept, worthwhile(count)) : 0;
}

}  // namespace mote::detail
