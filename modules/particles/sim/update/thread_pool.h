#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace mote::detail {

/// The `ParallelFor` of a world that asks for threads and brings none. The calling thread works too.
class ThreadPool {
public:
    explicit ThreadPool(int threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    /// `job` must not throw.
    void run(int jobs, const std::function<void(int)>& job);

private:
    /// Does jobs until none is left to start.
    void work(std::unique_lock<std::mutex>& lock);

    std::mutex mutex_;
    std::condition_variable hasWork_;
    std::condition_variable isDone_;
    const std::function<void(int)>* job_ = nullptr;
    // These change under the mutex, and are watched without it.
    std::atomic<int> jobs_ = 0;
    std::atomic<int> started_ = 0;
    std::atomic<int> finished_ = 0;
    std::atomic<bool> isClosing_ = false;
    std::vector<std::thread> workers_;
};

}  // namespace mote::detail
