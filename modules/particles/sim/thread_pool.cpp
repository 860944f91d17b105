#include "thread_pool.h"

#include <system_error>

namespace mote::detail {

ThreadPool::ThreadPool(int threads) {
    const auto serve = [this] {
        std::unique_lock lock(mutex_);
        while (!isClosing_) {
            hasWork_.wait(lock, [this] { return isClosing_ || started_ < jobs_; });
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
    started_ = finished_ = 0;
    hasWork_.notify_all();
    work(lock);
    isDone_.wait(lock, [this] { return finished_ == jobs_; });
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
