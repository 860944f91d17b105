#pragma once

#include <atomic>

#include "thread_pool.h"
#include "workspace.h"

namespace mote::detail {

/// The threads that share a world's work, each with a workspace. With one thread, the caller does all the work.
class Workers {
public:
    Workers(const WorldSettings& settings, std::pmr::memory_resource* memory);

    /// The first workspace is the calling thread's.
    std::vector<Workspace> workspaces;

    [[nodiscard]] std::size_t count() const { return workspaces.size(); }
    [[nodiscard]] std::size_t indexOf(const Workspace& workspace) const {
        return static_cast<std::size_t>(&workspace - workspaces.data());
    }

    /// Calls `job(0)` to `job(jobs - 1)`, on any threads. `job` must not throw.
    void runJobs(std::size_t jobs, const std::function<void(int)>& job) const;

    /// Calls `work(workspace, i)` for each `i` below `items`; a thread takes the next when it is free. If any throws,
    /// the exception comes out here once all threads have stopped.
    template <class Work>
    void forEach(std::size_t items, Work work, bool isWorthSharing = true) {
        std::atomic<std::size_t> next{0};
        const auto serve = [&](Workspace& workspace) {
            for (std::size_t i = next++; i < items; i = next++) work(workspace, i);
        };
        const std::size_t jobs = std::min(items, count());
        if (jobs < 2 || !isWorthSharing) {
            for (std::size_t i = 0; i < items; i++) work(workspaces.front(), i);
            return;
        }
        runJobs(jobs, [this, &serve](int job) {
            Workspace& workspace = workspaces[static_cast<std::size_t>(job)];
            try {
                serve(workspace);
            } catch (...) {
                workspace.failure = std::current_exception();
            }
        });
        rethrowFailure();
    }

private:
    void rethrowFailure();

    std::unique_ptr<ThreadPool> ownThreads_;
    ParallelFor parallelFor_;
};

}  // namespace mote::detail
