#pragma once

#include "budget.h"
#include "gpu_queue.h"
#include "planner.h"
#include "work_list.h"

namespace mote::detail {

/// Takes emitters through one tick each, pool by pool:
///
/// 1. The particles that are there move, and the dead go.
/// 2. Emitters plan their births, and the budget grants them.
/// 3. The newborn get their start values, and the rest of the tick.
///
/// Steps 2 and 3 repeat for each level of sub-emitters. The budget's decisions are made on one thread, so threads never
/// change the result.
class Stepper {
public:
    /// The ticks of emitters that are on the GPU are written into `queue`.
    Stepper(const WorldSettings& settings, WorldState& state, Workers& workers, Budget& budget, GpuQueue& queue,
            std::pmr::memory_resource* memory);

    /// Forgets all tasks.
    void begin();
    /// A task for `emitter`, which is a row of `pool`. Emitters that are linked as sub-emitters must all get one.
    Task& add(EmitterPool& pool, Instance& instance, Emitter& emitter, std::uint32_t order) {
        if (!emitter.onGpu && (pool.dueList >= dueCount_ || due_[pool.dueList].pool != &pool)) addDueList(pool);
        std::pmr::vector<Task>& tasks = emitter.onGpu ? gpuTasks_ : due_[pool.dueList].tasks;
        Task& task = tasks.emplace_back();
        task.instance = &instance;
        task.emitter = &emitter;
        task.order = order;
        return task;
    }
    /// Runs the tasks, and may be called again for their next tick. Keeps the world's count of particles up to date.
    void run(const TickInfo& tick);

    /// Spawns particles of age 0 at the instance's newest transform, between ticks. Returns how many found room.
    std::size_t emitNow(const Task& task, const Surroundings& surroundings, std::uint64_t count,
                        std::span<const ParticleDef> overrides);

    void releaseMemory();

private:
    /// The rows of one pool that have a tick to run.
    struct DueList {
        EmitterPool* pool = nullptr;
        std::pmr::vector<Task> tasks;
        Slice requests{};  ///< The pool's requests in the plan, while its sub-emitter level is spawning.
    };

    [[nodiscard]] std::span<DueList> dueLists() { return std::span(due_).first(dueCount_); }
    [[nodiscard]] std::size_t loadOnGpu() const;
    void addDueList(EmitterPool& pool);
    /// `updateParticles` and `spawnParticles` return the change in the particle count, which wraps around if negative.
    std::size_t updateParticles(const TickInfo& tick, int wave);
    void followParents(int wave);
    std::size_t spawnParticles(const TickInfo& tick, std::span<SpawnRequest> requests);
    /// Returns how many of the plan's requests are for the CPU. Those for the GPU follow them.
    std::size_t planLevel(int level);
    void recordGpuTicks(const TickInfo& tick, int level, std::span<const SpawnRequest> requests, std::size_t room);
    void finishTasks();

    bool measuresTime_;
    WorldState& state_;
    Workers& workers_;
    Budget& budget_;
    GpuQueue& queue_;
    std::pmr::vector<DueList> due_;  ///< The lists from `dueCount_` on are only kept for their memory.
    std::size_t dueCount_ = 0;
    std::pmr::vector<Task> gpuTasks_;
    Planner planner_;
    WorkList<Task> updates_;
    WorkList<SpawnRequest> spawns_;
    std::pmr::vector<Trigger> joinedTriggers_;
};

}  // namespace mote::detail
