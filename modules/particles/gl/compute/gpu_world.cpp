#include "gpu_world.h"

#include <algorithm>

namespace mote::detail {
namespace {

/// Bounds take a pass over all the particles, so they are found once in this many calls of `run`.
constexpr std::uint64_t runsPerMeasure = 8;

/// Calls `visit(instance, group)` for each group that is leaving the GPU, or with `all` for each group on the GPU.
template <class Visit>
void forEachFetched(Simulation& simulation, bool all, Visit visit) {
    for (Instance& instance : simulation.state.instances.all()) {
        for (const GroupProgram& group : instance.program().groups) {
            const Boxed<GpuEmitter>& first = instance.emitters[group.members.front()].onGpu;
            if (first && (all || first->leaves)) visit(instance, group);
        }
    }
}

}  // namespace

void GpuWorld::run(Simulation& simulation, Sync sync) {
    reports_.deliver(simulation, false);
    findRefused(simulation);
    GpuQueue& queue = simulation.backends.queue;
    Report& report = reports_.open();
    report.eventRoom =
        std::min(simulation.settings.maxEvents,
                 std::min<std::size_t>(launcher_.device.largestBlock, 1U << 27U) / sizeof(glsl::Trigger));
    report.worldOrigin = simulation.state.origin;
    report.timeline = simulation.backends.timeline;
    const bool hasLeavers = listEmitters(simulation, report, sync != Sync::Never);
    try {
        launcher_.device.setInputs(queue.inputs);
        ticks_.run(queue, report);
        rows.keepNone();
        for (std::size_t i = 0; i < listed_.size(); i++) {
            GpuRow& row = rows.fit(listed_[i]);
            row.noteLiving(listed_[i].program->isChild() ? row.capacity() : listed_[i].room);
            report.entries[i].index = row.index();
        }
        measurer_.run(rows);
    } catch (...) {
        // Commands that have been half run can't be run again.
        simulation.backends.forgetGpu();
        throw;
    }
    if (!report.entries.empty() || !report.origins.empty())
        reports_.send(rows.counts(), measurer_.results, measurer_.bytes());
    queue.clear();
    listed_.clear();
    rows.sweep();
    if (sync == Sync::Never && !hasLeavers) return;
    reports_.deliver(simulation, true);
    fetch(simulation, sync == Sync::Particles);
}

void GpuWorld::findRefused(Simulation& simulation) {
    bool isAnyRefused = false;
    forEachFetched(simulation, true, [&](const Instance& instance, const GroupProgram& group) {
        for (const std::size_t member : group.members) {
            if (rows.poolOf(instance.effect, *instance.emitters[member].program)->kernels) continue;
            simulation.backends.refuse(instance.effect, group);
            isAnyRefused = true;
        }
    });
    if (isAnyRefused) simulation.replayRefused();
}

bool GpuWorld::listEmitters(Simulation& simulation, Report& report, bool measuresAll) {
    listed_.clear();
    measurer_.clear();
    const bool isMeasuresTurn = ++runs_ % runsPerMeasure == 0;
    bool hasLeavers = false;
    for (Instance& instance : simulation.state.instances.all()) {
        for (Emitter& emitter : instance.emitters) {
            if (!emitter.onGpu) continue;
            const GpuEmitter& onGpu = *emitter.onGpu;
            hasLeavers = hasLeavers || onGpu.leaves;
            simulation.backends.queue.flushEdits(instance, emitter);
            listed_.push_back(RowRef::of(instance, emitter));
            Report::Entry& entry = report.entries.emplace_back(
                Report::Entry{.ticket = {instance.handle, onGpu.id, onGpu.granted, onGpu.clears, onGpu.awaited}});
            const bool findsBounds = measuresAll || isMeasuresTurn || onGpu.isBusy() != onGpu.bounds.has_value();
            if ((findsBounds || emitter.program->definition->render.light > 0) && (instance.isLive() || onGpu.bounds))
                measurer_.add(simulation, instance, emitter, findsBounds, entry);
        }
    }
    return hasLeavers;
}

void GpuWorld::fetch(Simulation& simulation, bool all) {
    std::vector<GpuRow*> withDead;
    forEachFetched(simulation, all, [&](Instance& instance, const GroupProgram& group) {
        for (const std::size_t member : group.members) {
            // Unpacking a parent adds to its children's sub-emitter instances, so all old copies are dropped first.
            instance.emitters[member].dropCopy();
            GpuRow& row = rows.fit(RowRef::of(instance, instance.emitters[member]));
            if (row.mayHaveDead()) withDead.push_back(&row);
        }
    });
    rows.compact(withDead);
    forEachFetched(simulation, all, [this](Instance& instance, const GroupProgram& group) {
        const bool leaves = instance.emitters[group.members.front()].onGpu->leaves;
        for (const std::size_t member : group.members) {
            Emitter& emitter = instance.emitters[member];
            unpack(rows.get(emitter.onGpu->id).download(), instance, emitter);
            emitter.onGpu->hasCopy = true;
        }
        for (const std::size_t member : group.members) {
            if (leaves) instance.emitters[member].onGpu.reset();
        }
    });
    simulation.state.instances.live = simulation.state.instances.countLive();
}

}  // namespace mote::detail
