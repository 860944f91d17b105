#pragma once

#include "gpu_reports.h"
#include "gpu_rows.h"

namespace mote::detail {

/// Finds rows' bounds, and the light that they give, for a report.
class GpuMeasurer {
public:
    explicit GpuMeasurer(Launcher& launcher)
        : results(launcher.device.context), launcher_(launcher), glows_(launcher.device.context) {}

    gl::Store results;

    void clear();
    /// Adds the row's inputs to the world's queue, and says in `entry` where its results will be.
    void add(Simulation& simulation, const Instance& instance, const Emitter& emitter, bool findsBounds,
             Report::Entry& entry);
    /// The launcher must have the queue's inputs, and the rows must have been fitted.
    void run(GpuRows& rows);
    [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(std::uint32_t); }

private:
    struct Measured {
        std::uint64_t id = 0;
        std::uint32_t inputs = 0;
        std::uint32_t look = 0;
        std::uint32_t bounds = noPlace;
        std::uint32_t lights = noPlace;
        const GpuRow* row = nullptr;
    };

    void run(std::span<const Measured> batch);

    Launcher& launcher_;
    gl::Store glows_;
    std::vector<Measured> measured_;
    std::size_t size_ = 0;
    Jobs jobs_;
};

}  // namespace mote::detail
