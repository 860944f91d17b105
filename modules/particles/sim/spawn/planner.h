#pragma once

#include "plan.h"
#include "workers.h"

namespace mote::detail {

/// Plans the births of one sub-emitter level for many pools, on the world's threads if there is enough work.
class Planner {
public:
    Planner(std::size_t threads, std::pmr::memory_resource* memory);

    /// Holds all requests after `run`, in the order in which their tasks were added.
    SpawnPlan plan;

    void clear();

    /// Lists rows of one pool for `run`, which sets `requests` to their range in the plan.
    void add(EmitterPool& pool, std::span<const Task> tasks, Slice& requests);

    void run(Workers& workers, bool measuresTime);

    void releaseMemory();

private:
    struct Chunk {
        EmitterPool* pool = nullptr;
        std::span<const Task> tasks{};
        Slice* poolRequests = nullptr;
        const SpawnPlan* plan = nullptr;  ///< The plan that has the chunk's requests.
        Slice requests{};
        double seconds = 0;
    };

    /// `mostBatches` limits each thread's plan separately, so threads share the work only if no plan can reach it.
    [[nodiscard]] bool isWorthSharing() const;

    std::vector<SpawnPlan> threadPlans_;  ///< Empty with one thread.
    std::pmr::vector<Chunk> chunks_;
};

}  // namespace mote::detail
