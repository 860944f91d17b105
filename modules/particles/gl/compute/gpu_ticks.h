#pragma once

#include "gpu_pools.h"
#include "gpu_reports.h"

namespace mote::detail {

/// Carries out a world's commands. The launcher must have their inputs.
struct TickRunner {
    Launcher& launcher;
    GpuPools& pools;
    const GpuQueue& queue;
    const DepthCopy& depth;
    Report& report;  ///< Gets the events.

    bool knowsChildren = false;

    void run(const Command& command);

private:
    void edit(const Command& command, GpuPool& pool) const;
    void tick(const Command& command, GpuPool& pool);
    void step(const Command& command, const GpuPool& pool, bool areNewborn, std::size_t most) const;
    void countChildren();
    void plan(const Command& command, GpuPool& pool) const;
    void giveBirth(const Command& command, GpuPool& pool, bool isPlanned, std::size_t most) const;
    void reportEvents(const Command& command, const GpuPool& pool);
    void compact(GpuPool& pool) const;
    [[nodiscard]] std::span<const UniformSetting> uniformsOf(const Command& command) const;
};

}  // namespace mote::detail
