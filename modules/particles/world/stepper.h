#pragma once

#include "budget.h"
#include "gpu_queue.h"
#include "thread_pool.h"

namespace mote::detail {

/// Takes a list of emitters through one tick each. Whatever decides who gets room happens on one thread and in the
/// list's order; only the work on particles is shared out, so threads never change the result.
class Stepper {
public:
    /// The ticks of emitters that are on the GPU go into `queue`.
    Stepper(const WorldSettings& settings, GpuQueue& queue);

    /// Linked emitters must all be among `all`. Keeps `live`, the world's count, up to date.
    void run(std::span<const Task> all, const TickInfo& tick, std::size_t& live, std::size_t limit);

    /// Births of age 0 at the instance's newest transform, between ticks. Returns how many found room.
    std::size_t emitNow(const Task& task, const Surroundings& surroundings, std::uint64_t count,
                        std::span<const ParticleDef> overrides, std::size_t room);

    Budget budget;
    bool timesEmitters = false;  ///< Only with one thread.
    /// The first is the calling thread's. Their events are for the caller to take.
    std::vector<Workspace> workspaces;

private:
    /// A range of one emitter's particles or births, for one thread.
    struct Item {
        std::size_t owner = 0;  ///< Among the tasks or the births.
        Slice range{};
        bool isWhole = true;
        Workspace* workspace = nullptr;
        Slice triggers{};
        std::span<const SpawnRequest* const> batch{};  ///< In place of an owner.
    };

    /// Steps the old particles of plain emitters and plans their births, in one visit to each, which is most of what a
    /// tiny one costs. The others go into `tasks_`. Returns how many died.
    std::size_t stepPlain(std::span<const Task> all, const TickInfo& tick);
    void advanceOld(std::span<const Task> tasks, const TickInfo& tick);
    void planLevel(std::span<const Task> tasks, int level);
    /// Takes their births out of the list.
    void recordGpuTicks(const TickInfo& tick, int level, std::size_t worldRoom);
    void addNewborn(const TickInfo& tick);

    void addItems(std::size_t owner, std::size_t count, std::size_t grain);
    void addBatches();
    template <class Work>
    void forEachItem(Work work);
    /// Collects each emitter's triggers in the order of its particles, and removes the dead of those that were split.
    template <class EmitterOf>
    void finishItems(std::size_t stage, EmitterOf emitterOf);
    void removeDeadTogether(Emitter& emitter, std::size_t first);

    GpuQueue& queue_;
    std::vector<Task> tasks_;
    std::vector<Task> gpuTasks_;
    std::unique_ptr<ThreadPool> pool_;
    ParallelFor parallelFor_;
    std::vector<Item> items_;
    std::vector<std::size_t> shareEnds_;
    std::vector<SpawnRequest> births_;
    std::vector<const SpawnRequest*> batched_;
    std::vector<SpawnBatch> runs_;
    std::vector<Trigger> triggers_;
    std::vector<SubEmitterInstance> spareSources_;
};

}  // namespace mote::detail
