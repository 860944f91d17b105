#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

namespace test {

/// The same draws on every platform, which the standard's distributions don't promise.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return engine_() % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    double between(double low, double high) { return low + (high - low) * static_cast<double>(below(1001)) / 1000; }
    template <class T>
    T pick(std::initializer_list<T> options) {
        return options.begin()[below(options.size())];
    }

private:
    std::mt19937 engine_;
};

}  // namespace test
