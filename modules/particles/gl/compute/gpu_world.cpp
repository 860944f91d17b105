#include "gpu_world.h"

#include <algorithm>

#include "gpu_ticks.h"

namespace mote::detail {
namespace {

/// Bounds take a pass over all the particles, so each emitter is measured once in this many calls of `run`.
constexpr std::uint64_t runsPerMeasure = 8;

}  // namespace

void GpuWorld::run(Simulation& simulation, Sync sync) {
    reports_.deliver(simulation, false);
    GpuQueue& queue = simulation.backends.queue;
    Report& report = reports_.open();
    report.eventRoom =
        std::min(simulation.settings.maxEvents,
                 std::min<std::size_t>(launcher_.device.largestBlock, 1U << 27U) / (wordsPerTrigger * sizeof(Word)));
    report.worldOrigin = simulation.state.origin;
    report.timeline = simulation.backends.timeline;
    const bool hasLeavers = listEmitters(simulation, report, sync != Sync::Never);
    try {
        launcher_.upload(queue.inputs);
        TickRunner runner{launcher_, pools, queue, depth, report};
        for (const Command& command : queue.commands) runner.run(command);
        pools.keepNone();
        for (std::size_t i = 0; i < listed_.size(); i++) report.entries[i].slot = pools.get(listed_[i]).slot();
        for (const Measuring& measuring : measurings_) measure(measuring);
    } catch (...) {
        // Commands that have been half run can't be run again.
        simulation.backends.forgetGpu();
        throw;
    }
    if (!report.entries.empty() || !report.origins.empty()) reports_.send(pools.counts());
    queue.clear();
    pools.sweep();
    if (sync == Sync::Never && !hasLeavers) return;
    reports_.deliver(simulation, true);
    fetch(simulation, sync == Sync::Particles);
}

bool GpuWorld::listEmitters(Simulation& simulation, Report& report, bool measuresAll) {
    listed_.clear();
    measurings_.clear();
    runs_++;
    bool hasLeavers = false;
    for (Instance& instance : simulation.state.instances.all()) {
        for (Emitter& emitter : instance.emitters) {
            if (!emitter.onGpu) continue;
            const GpuEmitter& onGpu = *emitter.onGpu;
            hasLeavers = hasLeavers || onGpu.leaves;
            simulation.backends.queue.flushEdits(instance, emitter);
            listed_.push_back(PoolRef::of(instance, emitter));
            Report::Entry& entry = report.entries.emplace_back(
                Report::Entry{.ticket = {instance.handle, onGpu.pool, onGpu.granted, onGpu.clears, onGpu.awaited}});
            const bool isDue = measuresAll || (runs_ + onGpu.pool) % runsPerMeasure == 0 ||
                               emitter.program->definition->render.light > 0 ||
                               onGpu.isBusy() != onGpu.bounds.has_value();
            if (isDue && (instance.isLive() || onGpu.bounds)) addMeasuring(simulation, instance, emitter, entry);
        }
    }
    return hasLeavers;
}

void GpuWorld::addMeasuring(Simulation& simulation, const Instance& instance, const Emitter& emitter,
                            Report::Entry& entry) {
    const Viewpoint viewpoint(instance, emitter, emitter.isAsleep ? Moment{} : simulation.state.now());
    const BlockContext context =
        contextFor(simulation.workspace(), simulation.surroundings, instance, emitter, viewpoint.frame);
    InputList& inputs = simulation.backends.queue.inputs;
    const InputRange range =
        inputs.add({.phase = viewpoint.phase, .birthMode = static_cast<std::uint32_t>(BirthMode::Preview)}, context,
                   instance, emitter, {});
    measurings_.push_back({listed_.back(), range, inputs.add(lookInputsOf(instance, emitter, viewpoint))});
    entry.isMeasured = true;
    entry.origin = viewpoint.frame.pose.origin;
}

void GpuWorld::measure(const Measuring& measuring) {
    Device& device = launcher_.device;
    const GpuPool& pool = pools.get(measuring.pool);
    pool.setCounter(counter::Bounds, 0, counter::PerPool - counter::Bounds);
    if (!pool.kernels) return;
    const bool glows = measuring.pool.program->definition->render.light > 0;
    const std::size_t most =
        std::min(pool.capacity(), glows ? device.largestBlock / trailVertexBytes : pool.capacity());
    if (glows) {
        device.items.reserve(most * trailVertexBytes, device.largestBlock);
        device.items.bind(ItemsBinding);
    }
    launcher_.bind(measuring.inputs, measuring.look);
    const gl::Program& trailVertices = launcher_.use(pool.kernels.value().trailVertices, pool, 1);
    trailVertices.set("moteMost", narrowed(most));
    trailVertices.set("moteWantsVertices", glows);
    trailVertices.set("moteDepthViewport", glm::vec4(0));
    // Each invocation ends with atomic operations on the same few counters, so fewer take more particles each.
    Device::run(most, 0);
    if (!glows) return;
    launcher_.use(Kernel::Lights, pool).set("moteMost", narrowed(most));
    Device::dispatch(8);
}

void GpuWorld::fetch(Simulation& simulation, bool all) {
    for (Instance& instance : simulation.state.instances.all()) {
        for (const GroupProgram& group : instance.program().groups) {
            const Boxed<GpuEmitter>& first = instance.emitters[group.members.front()].onGpu;
            if (!first || !(all || first->leaves)) continue;
            const bool leaves = first->leaves;
            fetch(instance, group);
            for (const std::size_t member : group.members) {
                if (leaves) instance.emitters[member].onGpu.reset();
            }
        }
    }
    simulation.state.instances.live = simulation.state.instances.countLive();
}

void GpuWorld::fetch(Instance& instance, const GroupProgram& group) {
    // Unpacking a parent adds to its children's sub-emitter instances, so all old copies are dropped first.
    for (const std::size_t member : group.members) instance.emitters[member].dropCopy();
    for (const std::size_t member : group.members) {
        Emitter& emitter = instance.emitters[member];
        unpack(pools.get(PoolRef::of(instance, emitter)).download(), instance, emitter);
        emitter.onGpu->hasCopy = true;
    }
}

}  // namespace mote::detail
