#pragma once

#include <cmath>

#include "schedule.h"

namespace mote::detail {

/// A world's time, in whole ticks and a fraction of one.
struct WorldClock {
    int tickRate = 60;
    std::int64_t ticks = 0;
    double fraction = 0;  ///< The fraction of a tick that has passed since the last whole tick.

    /// At the end of the last whole tick.
    [[nodiscard]] double seconds() const { return static_cast<double>(ticks) / tickRate; }
    /// How much of an emitter's `lag` is one of its ticks.
    [[nodiscard]] std::int64_t lagPerTick() const { return tickRate * tickUnits; }

    /// Lets `elapsed` ticks pass, which need not be whole. Calls `tick(frameFraction)` for each that ends in that time,
    /// with where in the frame it ends.
    template <class Tick>
    void advance(double elapsed, Tick tick) {
        // Frame times that add up to a whole tick but for rounding, even that of floats, count as exactly that tick.
        constexpr double tolerance = 1e-5;
        const double before = fraction;
        double total = before + elapsed;
        if (elapsed > tolerance && std::abs(total - std::round(total)) < tolerance) total = std::round(total);
        const auto whole = static_cast<std::int64_t>(total);
        for (std::int64_t i = 1; i <= whole; i++)
            tick(static_cast<float>((static_cast<double>(i) - before) / (total - before)));
        fraction = total - static_cast<double>(whole);
    }
};

}  // namespace mote::detail
