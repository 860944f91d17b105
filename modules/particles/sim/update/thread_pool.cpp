#include "thread_pool.h"

#include <chrono>
#include <system_error>

namespace mote::detail {
namespace {

/// The stages of a tick follow each other faster than a sleeping thread wakes, so a thread spins briefly first.
template <class Holds>
void waitUntil(std::condition_variable& signal, std::unique_lock<std::mutex>& lock, Holds holds) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(250);
    lock.unlock();
    while (!holds() && std::chrono::steady_clock::now() < end) std::this_thread::yield();
    lock.lock();
    signal.wait(lock, holds);
}

}  // namespace

ThreadPool::ThreadPool(int threads) {
    const auto serve = [this] {
        std::unique_lock lock(mutex_);
        while (!isClosing_) {
            waitUntil(hasWork_, lock, [this] { return isClosing_ || started_ < jobs_; });
            work(lock);
        }
    };
    try {
        for (int i = 1; i < threads; i++) workers_.emplace_back(serve);
    } catch (const std::system_error&) {
        return;  // Fewer threads give the same results.
    }
}

ThreadPool::~ThreadPool() {
    {
        const std::lock_guard lock(mutex_);
        isClosing_ = true;
    }
    hasWork_.notify_all();
    for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::run(int jobs, const std::function<void(int)>& job) {
    std::unique_lock lock(mutex_);
    job_ = &job;
    jobs_ = jobs;
    started_ = 0;
    finished_ = 0;
    hasWork_.notify_all();
    work(lock);
    waitUntil(isDone_, lock, [this] { return finished_ == jobs_; });
}

void ThreadPool::work(std::unique_lock<std::mutex>& lock) {
    while (started_ < jobs_) {
        const int index = started_++;
        lock.unlock();
        (*job_)(index);
        lock.lock();
        if (++finished_ == jobs_) isDone_.notify_one();
    }
}

}  // namespace mote::detail
