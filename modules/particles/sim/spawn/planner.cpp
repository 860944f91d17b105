#include "planner.h"

#include "work_list.h"

namespace mote::detail {
namespace {

/// A sub-emitter's row may have hundreds of triggers to handle, while any other row has one schedule.
constexpr std::size_t childRowsPerChunk = 8;
constexpr std::size_t rowsPerChunk = 256;
/// With fewer batches than this, planning takes less time than waking a thread.
constexpr double fewestBatchesToShare = 2000;

}  // namespace

Planner::Planner(std::size_t threads, std::pmr::memory_resource* memory) : plan(memory), chunks_(memory) {
    for (std::size_t i = 0; threads > 1 && i < threads; i++) threadPlans_.emplace_back(memory);
}

void Planner::clear() {
    plan.clear();
    for (SpawnPlan& each : threadPlans_) each.clear();
    chunks_.clear();
}

void Planner::add(EmitterPool& pool, std::span<const Task> tasks, Slice& requests) {
    const std::size_t most =
        threadPlans_.empty() ? tasks.size() : (pool.program->isChild() ? childRowsPerChunk : rowsPerChunk);
    for (std::size_t first = 0; first < tasks.size(); first += most)
        chunks_.push_back({&pool, tasks.subspan(first, std::min(most, tasks.size() - first)), &requests});
}

bool Planner::isWorthSharing() const {
    if (threadPlans_.empty() || chunks_.size() < 2) return false;
    double batches = 0;
    for (const Chunk& chunk : chunks_) batches += mostBatchesOf(*chunk.pool->program, chunk.tasks);
    return batches >= fewestBatchesToShare && batches < mostBatches;
}

void Planner::run(Workers& workers, bool measuresTime) {
    const auto planInto = [measuresTime](SpawnPlan& target, Chunk& chunk) {
        const Stopwatch stopwatch(measuresTime ? &chunk.seconds : nullptr);
        chunk.plan = &target;
        chunk.requests.begin = target.requests.size();
        target.add(*chunk.pool->program, chunk.tasks);
        chunk.requests.end = target.requests.size();
    };
    const bool shares = isWorthSharing();
    if (shares) {
        workers.forEach(chunks_.size(), [&](const Workspace& workspace, std::size_t i) {
            planInto(threadPlans_[workers.indexOf(workspace)], chunks_[i]);
        });
    }
    const Slice* last = nullptr;
    for (Chunk& chunk : chunks_) {
        if (std::exchange(last, chunk.poolRequests) != chunk.poolRequests)
            chunk.poolRequests->begin = plan.requests.size();
        if (shares) {
            const SpawnRequest* own = chunk.plan->requests.data();
            plan.requests.insert(plan.requests.end(), own + chunk.requests.begin, own + chunk.requests.end);
        } else {
            planInto(plan, chunk);
        }
        chunk.poolRequests->end = plan.requests.size();
        chunk.pool->seconds += chunk.seconds;
    }
}

void Planner::releaseMemory() {
    plan.releaseMemory();
    for (SpawnPlan& each : threadPlans_) each.releaseMemory();
    release(chunks_);
}

}  // namespace mote::detail
