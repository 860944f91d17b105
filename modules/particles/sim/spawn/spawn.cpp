#include "spawn.h"

#include "advance.h"
#include "start_values.h"
#include "trails.h"

namespace mote::detail {
namespace {

/// Makes the births that the workspace's block lists, takes them to the end of the tick, and puts them in their slots.
void spawnBlock(Workspace& workspace, const TickInfo& tick) {
    InstanceBlock& block = *workspace.block;
    const Emitter& first = *block.births().front().emitter;
    const Scratch::Scope scope(workspace.scratch);
    BlockContext context = block.open(workspace.simd, workspace.scratch, tick.surroundings, block.ownChannels());
    const float* seconds = setStartValues(context, block.births());
    for (std::size_t n = 0; first.storage.trailPoints() > 0 && n < block.members().size(); n++) {
        const BlockInstance& own = block.instances()[n];
        trailRecorderFor(block, n, context.channels).begin(own.end - own.begin, seconds + own.begin);
    }
    if (first.program->readsPhase) {
        // The schedules have already gone on to the end of this tick.
        context.phase = block.perTask<1>(context, [](const Task& task) {
            return std::array{task.emitter->schedule.phase(task.instance->scheduleInputs(*task.emitter), -0.5F)};
        })[0];
    }
    advanceBlock(context, workspace, tick, seconds);
    for (std::size_t n = 0; n < block.members().size(); n++) {
        const InstanceBlock::Member& member = block.members()[n];
        const BlockInstance& own = block.instances()[n];
        member.task->emitter->storage.write(member.firstSlot, context.channels.from(own.begin), own.end - own.begin);
    }
}

/// Spawns the whole requests that are waiting in the block.
void finishSpawnBlock(Workspace& workspace, const TickInfo& tick) {
    InstanceBlock& block = *workspace.block;
    if (block.isEmpty()) return;
    spawnBlock(workspace, tick);
    block.forEachWithDead([&](std::size_t n, const BlockBits& dead) {
        const SpawnRequest& request = *block.births()[n].request;
        workspace.deaths += request.task.emitter->removeDead(request.firstSlot, dead.data());
    });
    block.clear();
}

}  // namespace

void spawnParticles(Workspace& workspace, const TickInfo& tick, std::span<const SpawnRequest> requests) {
    InstanceBlock& block = *workspace.block;
    block.clear();
    for (const SpawnRequest& request : requests) {
        if (request.granted == 0) continue;
        Emitter& emitter = *request.task.emitter;
        const WhenMask reported = reportedFor(tick, request.task);
        if (!block.accepts(request.task, request.granted, reported)) finishSpawnBlock(workspace, tick);
        if (request.granted <= blockSize) {
            block.add({&request.task, request.firstSlot, &emitter.triggers.back(), &emitter.trailBounds.newer},
                      emitter.frame, request.granted, reported);
            block.setBirths({&emitter, &request});
            emitter.storage.prefetchSlot(request.firstSlot);
            continue;
        }
        TaskPart all{{0, request.granted}, workspace.deadBits(request.granted)};
        spawnParticles(workspace, tick, request, all);
        emitter.triggers.back() = all.triggers;
        emitter.trailBounds.newer.add(all.trails);
        workspace.deaths += emitter.removeDead(request.firstSlot, all.dead);
    }
    finishSpawnBlock(workspace, tick);
}

void spawnParticles(Workspace& workspace, const TickInfo& tick, const SpawnRequest& request, TaskPart& part) {
    InstanceBlock& block = *workspace.block;
    const Emitter& emitter = *request.task.emitter;
    block.clear();
    for (std::size_t first = part.range.begin; first < part.range.end; first += blockSize) {
        block.add({&request.task, request.firstSlot + first, &part.triggers, &part.trails}, emitter.frame,
                  std::min(blockSize, part.range.end - first), reportedFor(tick, request.task));
        block.setBirths({&emitter, &request, first});
        spawnBlock(workspace, tick);
        std::copy(block.dead().begin(), block.dead().end(), part.dead + first / 64);
        block.clear();
    }
}

void spawnAtOnce(Workspace& workspace, const Surroundings& surroundings, const SpawnRequest& request,
                 const Frame& frame, const Frame& newest) {
    InstanceBlock& block = *workspace.block;
    Emitter& emitter = *request.task.emitter;
    std::uint64_t* dead = workspace.deadBits(request.granted);
    for (std::size_t first = 0; first < request.granted; first += blockSize) {
        const Scratch::Scope scope(workspace.scratch);
        block.clear();
        block.add({&request.task}, frame, std::min(blockSize, request.granted - first), 0);
        block.setBirths({&emitter, &request, first});
        BlockContext context = block.open(workspace.simd, workspace.scratch, surroundings, block.ownChannels());
        setStartValues(context, block.births());
        emitter.storage.write(request.firstSlot + first, context.channels, context.count);
        if (emitter.storage.trailPoints() > 0) {
            TrailRecorder(emitter, request.firstSlot + first, context.channels, emitter.trailBounds.newer)
                .record(context.count, newest.simToWorld());
        }
        std::copy(block.dead().begin(), block.dead().end(), dead + first / 64);
    }
    emitter.removeDead(request.firstSlot, dead);
}

}  // namespace mote::detail
