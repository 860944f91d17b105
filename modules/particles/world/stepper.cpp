#include "stepper.h"

#include <algorithm>

#include "parent_frames.h"
#include "spawn.h"
#include "update.h"

namespace mote::detail {
namespace {

/// Particles in one chunk of work, when there are threads. Births cost more each, so fewer make a chunk.
constexpr std::size_t updateGrain = 16 * blockSize;
constexpr std::size_t spawnGrain = 4 * blockSize;

/// Makes the requests' slots and calls `fill`. If a hook throws there, the slots are removed again, since they may have
/// no start values yet.
template <class Fill>
void fillOrUndo(std::span<SpawnRequest> requests, Fill fill) {
    std::size_t made = 0;
    try {
        for (; made < requests.size(); made++) makeRoom(requests[made]);
        fill();
    } catch (...) {
        for (const SpawnRequest& request : requests.first(made)) {
            Storage& storage = request.task.emitter->storage;
            storage.shrinkTo(std::min(storage.size(), request.firstSlot));
        }
        throw;
    }
}

}  // namespace

Stepper::Stepper(const WorldSettings& settings, WorldState& state, Workers& workers, Budget& budget, GpuQueue& queue,
                 std::pmr::memory_resource* memory)
    : measuresTime_(settings.measuresTime),
      state_(state),
      workers_(workers),
      budget_(budget),
      queue_(queue),
      due_(memory),
      gpuTasks_(memory),
      planner_(workers.count(), memory),
      updates_(updateGrain, memory),
      spawns_(spawnGrain, memory),
      joinedTriggers_(memory) {}

void Stepper::begin() {
    dueCount_ = 0;
    gpuTasks_.clear();
    budget_.begin();
}

void Stepper::addDueList(EmitterPool& pool) {
    if (dueCount_ == due_.size()) due_.push_back({nullptr, std::pmr::vector<Task>(due_.get_allocator())});
    pool.dueList = static_cast<std::uint32_t>(dueCount_++);
    due_[pool.dueList].pool = &pool;
    due_[pool.dueList].tasks.clear();
}

std::size_t Stepper::loadOnGpu() const {
    std::size_t load = 0;
    for (const Task& task : gpuTasks_) load += task.emitter->load();
    return load;
}

void Stepper::run(const TickInfo& tick) {
    std::size_t& live = state_.instances.live;
    joinedTriggers_.clear();
    for (Workspace& workspace : workers_.workspaces) workspace.triggers.clear();
    int deepest = 0;
    int lastWave = 0;
    for (const DueList& list : dueLists()) {
        deepest = std::max(deepest, list.pool->program->level);
        lastWave = std::max(lastWave, list.pool->program->updateWave);
    }
    for (const Task& task : gpuTasks_) {
        deepest = std::max(deepest, task.emitter->program->level);
        task.emitter->dropCopy();
        queue_.flushEdits(*task.instance, *task.emitter);  // The emitter's children will read its row.
    }

    for (int wave = 0; wave <= lastWave; wave++) {
        if (wave > 0) followParents(wave);
        live += updateParticles(tick, wave);
    }
    for (int level = 0; level <= deepest; level++) {
        const std::size_t onCpu = planLevel(level);
        const std::span<SpawnRequest> requests = planner_.plan.requests;
        budget_.grant(requests, tick.unseenSeconds);
        const std::size_t wasOnGpu = loadOnGpu();
        recordGpuTicks(tick, level, requests.subspan(onCpu), state_.room());
        live += loadOnGpu() - wasOnGpu;
        if (onCpu > 0) live += spawnParticles(tick, requests.first(onCpu));
    }
    finishTasks();
}

void Stepper::followParents(int wave) {
    // A pass of its own, since a step adds to the lists that hold the parents' triggers.
    workers_.forEach(
        dueCount_,
        [&](Workspace& workspace, std::size_t i) {
            if (due_[i].pool->program->updateWave != wave) return;
            for (const Task& task : due_[i].tasks) detail::followParents(workspace, task);
        },
        state_.instances.live > updateGrain);
}

std::size_t Stepper::updateParticles(const TickInfo& tick, int wave) {
    updates_.clear();
    for (DueList& list : dueLists()) {
        if (list.pool->program->updateWave != wave) continue;
        updates_.add(workers_, *list.pool, list.tasks,
                     [&](const Task& task) { prepareUpdate(workers_.workspaces.front(), tick, task); });
    }
    return 0 - updates_.run(workers_, measuresTime_, joinedTriggers_, [&tick](Workspace& workspace, auto&... chunk) {
        detail::updateParticles(workspace, tick, chunk...);
    });
}

std::size_t Stepper::planLevel(int level) {
    planner_.clear();
    for (DueList& list : dueLists()) {
        list.requests = {};
        if (list.pool->program->level == level) planner_.add(*list.pool, list.tasks, list.requests);
    }
    planner_.run(workers_, measuresTime_);
    const std::size_t onCpu = planner_.plan.requests.size();
    for (const Task& task : gpuTasks_) {
        if (task.emitter->program->level == level) planner_.plan.add(*task.emitter->program, {&task, 1});
    }
    return onCpu;
}

void Stepper::recordGpuTicks(const TickInfo& tick, int level, std::span<const SpawnRequest> requests,
                             std::size_t room) {
    Workspace& workspace = workers_.workspaces.front();
    for (const SpawnRequest& request : requests) queue_.tick(workspace, tick, request, room);
    for (const Task& task : gpuTasks_) {
        if (task.emitter->program->level == level && task.emitter->onGpu->recordedTick != task.emitter->ticks)
            queue_.tick(workspace, tick, {task}, room);
    }
}

std::size_t Stepper::spawnParticles(const TickInfo& tick, std::span<SpawnRequest> requests) {
    std::size_t change = 0;
    for (const SpawnRequest& request : requests) change += request.granted;
    fillOrUndo(requests, [&] {
        spawns_.clear();
        for (DueList& list : dueLists()) {
            spawns_.add(workers_, *list.pool,
                        requests.subspan(list.requests.begin, list.requests.end - list.requests.begin),
                        [](const SpawnRequest&) {});
        }
        change -= spawns_.run(workers_, measuresTime_, joinedTriggers_, [&](Workspace& workspace, auto&... chunk) {
            detail::spawnParticles(workspace, tick, chunk...);
        });
    });
    return change;
}

void Stepper::finishTasks() {
    for (const Task& task : gpuTasks_) task.emitter->ticks++;
    for (DueList& list : dueLists()) {
        list.pool->ticks += list.tasks.size();
        for (const Task& task : list.tasks) {
            task.emitter->ticks++;
            task.emitter->storage.releaseSpare();
        }
    }
}

std::size_t Stepper::emitNow(const Task& task, const Surroundings& surroundings, std::uint64_t count,
                             std::span<const ParticleDef> overrides) {
    const Instance& instance = *task.instance;
    Emitter& emitter = *task.emitter;
    const Frame newest = emitter.frameUnder(instance.track.target);
    const Frame frame = newest.isLocal ? emitter.frame : newest;
    const glm::vec3 place = frame.emitterToSim().origin;
    planner_.clear();
    BatchSink sink{&planner_.plan.batches, {.firstIndex = emitter.nextId, .origin = {place, place}}};
    sink.add(count, 1, 0, emitter.schedule.phase(instance.scheduleInputs(emitter)), 0);
    emitter.nextId = sink.pattern.firstIndex;

    SpawnRequest request{.task = task,
                         .batches = BatchRange::from(planner_.plan.batches, 0),
                         .wanted = count,
                         .granted = std::min<std::uint64_t>(count, emitter.room()),
                         .overrides = overrides};
    if (emitter.isDisplaced && !frame.isLocal)
        request.emitterVelocity = (emitter.frame.pose.origin - emitter.previous.origin) / emitter.tickSeconds;
    budget_.grantAtOnce(request);
    for (const ParticleDef& given : overrides)
        emitter.hasEndlessByHand = emitter.hasEndlessByHand || given.lifetime == forever;
    emitter.dropped += count - request.granted;
    if (request.granted == 0) return 0;
    Workspace& workspace = workers_.workspaces.front();
    const std::size_t before = emitter.load();
    if (emitter.onGpu) {
        queue_.emit(workspace, surroundings, request, frame, newest);
    } else {
        fillOrUndo({&request, 1}, [&] { spawnAtOnce(workspace, surroundings, request, frame, newest); });
    }
    state_.instances.live += emitter.load() - before;
    return request.granted;
}

void Stepper::releaseMemory() {
    begin();
    release(due_);
    release(gpuTasks_);
    planner_.releaseMemory();
    updates_.releaseMemory();
    spawns_.releaseMemory();
    release(joinedTriggers_);
}

}  // namespace mote::detail
