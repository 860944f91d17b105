#pragma once

#include <chrono>

/// The mean of recent durations. The mean changes only a few times a second, so that it is steady enough to read.
class Average {
public:
    using Clock = std::chrono::steady_clock;

    void add(Clock::duration duration) {
        sum_ += duration;
        count_++;
        if (Clock::now() < nextChange_) return;
        milliseconds_ = std::chrono::duration<double, std::milli>(sum_).count() / count_;
        nextChange_ = Clock::now() + std::chrono::milliseconds(300);
        sum_ = {};
        count_ = 0;
    }

    [[nodiscard]] double milliseconds() const { return milliseconds_; }

private:
    Clock::duration sum_{};
    int count_ = 0;
    Clock::time_point nextChange_;
    double milliseconds_ = 0;
};
