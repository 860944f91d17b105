#pragma once

#include <chrono>
#include <ctime>

namespace mote::cli {

/// A clock for timing. One thread is timed by its own CPU time where possible, so that other programs don't count.
inline double nanoseconds([[maybe_unused]] int threads) {
#ifdef CLOCK_THREAD_CPUTIME_ID
    if (timespec time{}; threads == 1 && clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time) == 0) {
        return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
    }
#endif
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace mote::cli
