#pragma once

#include "gpu_pools.h"
#include "gpu_reports.h"

namespace mote::detail {

/// Carries out a world's commands. The launcher must have their inputs.
struct TickRunner {
    Launcher& launcher;
    Pools& pools;
    const GpuQueue& queue;
    const DepthCopy& depth;
    Report& report;  ///< Gets the events.

    bool knowsChildren = false;

    void run(const Command& command);

private:
    void edit(const Command& command, const Pool& pool) const;
    void tick(const Command& command, Pool& pool);
    void step(const Command& command, const Pool& pool, bool areNewborn, std::size_t most) const;
    void countChildren();
    void plan(const Command& command, Pool& pool) const;
    void giveBirth(const Command& command, Pool& pool, bool isPlanned, std::size_t most) const;
    void reportEvents(const Command& command, const Pool& pool);
    void compact(Pool& pool) const;
    [[nodiscard]] std::span<const UniformSetting> uniformsOf(const Command& command) const;
};

}  // namespace mote::detail
