#include <algorithm>

#include "advance.h"
#include "birth_batch.h"
#include "motion.h"
#include "observe.h"
#include "plan.h"
#include "stepper.h"

// The stepper's short cuts for plain emitters.
namespace mote::detail {
namespace {

/// The start of each channel that a tick reads: the processor sees for itself where long ones go on. A birth or a death
/// also needs the end of the others, and a birth the emitter's place.
void prefetchTick(const Emitter& emitter) {
    const Storage& storage = emitter.storage;
    if (storage.size() == 0) return;
    storage.prefetchSlots(0, 96, maskOf(0, Lifetime + 1));
    prefetch(storage.channels()[Id] + storage.size() - 1);
    prefetch(storage.channels()[Size] + storage.size() - 1);
    if (emitter.schedule.isDue()) prefetch(&emitter.frame, sizeof(Frame) + cacheLineBytes / 2);
}

}  // namespace

std::size_t Stepper::stepPlain(std::span<const Task> all, const TickInfo& tick) {
    constexpr std::size_t emittersAhead = 8;
    constexpr std::size_t particlesAhead = 3;
    const bool isAllowed = workspaces.size() == 1 && !timesEmitters;
    Workspace& workspace = workspaces.front();
    std::size_t deaths = 0;
    tasks_.clear();
    for (std::size_t i = 0; i < all.size(); i++) {
        if (i + emittersAhead < all.size()) prefetch(all[i + emittersAhead].emitter, 4 * cacheLineBytes);
        if (i + particlesAhead < all.size()) prefetchTick(*all[i + particlesAhead].emitter);
        const Task& task = all[i];
        Emitter& emitter = *task.emitter;
        const EmitterProgram& program = *emitter.program;
        if (!isAllowed || !program.isPlain || program.isChild() || reportedFor(tick, task) != 0 ||
            (tick.usesGpu && emitter.onGpu)) {
            tasks_.push_back(task);
            continue;
        }
        Storage& storage = emitter.storage;
        if (const std::size_t count = storage.size(); count > 0) {
            if (!emitter.knowsLinear) foldLinearMotion(workspace, tick, task);
            std::array<std::uint64_t, blockSize / 64> few;
            std::uint64_t* dead = count <= blockSize ? few.data() : storage.deadBits();
            if (moveLinear(workspace.simd, storage.channels(), count, emitter.linear, emitter.tickSeconds, dead))
                emitter.removeDead(0, dead);
            deaths += count - storage.size();
        }
        if (!emitter.schedule.isRunning()) {
            emitter.schedule.idle();
        } else if (!emitter.schedule.passQuietly(program.onlyRate * task.instance->rateScale)) {
            SpawnRequest& births = births_.emplace_back();
            planOwn(runs_, task, births);
            births.isPlain = true;
            if (births.wanted == 0) births_.pop_back();
        }
        emitter.ticks++;  // Nothing in its births goes by them.
    }
    return deaths;
}

void Stepper::addBatches() {
    const auto precedes = [](const SpawnRequest* a, const SpawnRequest* b) {
        return std::pair(reinterpret_cast<std::uintptr_t>(a->task.emitter->program), a) <
               std::pair(reinterpret_cast<std::uintptr_t>(b->task.emitter->program), b);
    };
    if (!std::is_sorted(batched_.begin(), batched_.end(), precedes))
        std::sort(batched_.begin(), batched_.end(), precedes);
    for (auto first = batched_.begin(); first != batched_.end();) {
        std::size_t count = 0;
        auto last = first;
        for (; last != batched_.end() && count + (*last)->granted <= blockSize && areAlike(**first, **last); ++last)
            count += (*last)->granted;
        items_.push_back({.range = {0, count}, .batch = {first, last}});
        first = last;
    }
}

}  // namespace mote::detail
