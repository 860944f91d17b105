#pragma once

#include "spawn_request.h"

namespace mote::detail {

/// The births that emitters want in one tick. Whether they find room is decided afterwards, by the `Budget`.
class SpawnPlan {
public:
    explicit SpawnPlan(std::pmr::memory_resource* memory) : requests(memory), batches(memory), spare_(memory) {}

    std::pmr::vector<SpawnRequest> requests;  ///< One for each emitter that wants any.
    std::pmr::vector<SpawnBatch> batches;     ///< The batches of all requests.

    /// Takes the schedules of one pool's rows through the tick. Each sub-emitter reads the triggers of its parents
    /// (births, deaths, collisions), and plans a batch for each, so its parents must have had their tick.
    void add(const EmitterProgram& program, std::span<const Task> tasks);
    void clear() {
        requests.clear();
        batches.clear();
    }
    void releaseMemory();

private:
    std::pmr::vector<SubEmitterInstance> spare_;
};

/// A limit on the batches that `SpawnPlan::add` would make for these tasks. May be infinite.
double mostBatchesOf(const EmitterProgram& program, std::span<const Task> tasks);

/// The births that the next `ticks`, which need not be whole, would bring if the emitter ended up at `pose`. Changes
/// nothing but `batches`, which it adds to.
SpawnRequest planAhead(std::pmr::vector<SpawnBatch>& batches, const Instance& instance, const Emitter& emitter,
                       const Pose& pose, float ticks);

}  // namespace mote::detail
