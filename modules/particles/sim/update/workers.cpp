#include "workers.h"

namespace mote::detail {

Workers::Workers(const WorldSettings& settings, std::pmr::memory_resource* memory)
    : parallelFor_(settings.parallelFor) {
    const InstructionSet simd = settings.simd == Simd::Best ? InstructionSet::best() : InstructionSet::scalar();
    workspaces.reserve(static_cast<std::size_t>(settings.threads));
    for (int i = 0; i < settings.threads; i++) workspaces.emplace_back(simd, memory);
    if (settings.threads > 1 && !parallelFor_) ownThreads_ = std::make_unique<ThreadPool>(settings.threads);
}

void Workers::runJobs(std::size_t jobs, const std::function<void(int)>& job) const {
    if (ownThreads_) return ownThreads_->run(static_cast<int>(jobs), job);
    parallelFor_(static_cast<int>(jobs), job);
}

void Workers::rethrowFailure() {
    std::exception_ptr failure;
    for (Workspace& workspace : workspaces) {
        if (workspace.failure) failure = std::exchange(workspace.failure, nullptr);
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace mote::detail
