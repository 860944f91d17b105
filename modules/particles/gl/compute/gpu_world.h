#pragma once

#include "gpu_pools.h"
#include "gpu_reports.h"

namespace mote::detail {

/// How far a call brings a world up to date with the GPU.
enum class Sync {
    Never,      ///< Takes the reports that have arrived.
    Reports,    ///< Waits for all reports.
    Particles,  ///< Waits for all reports, and fetches the particles.
};

/// All that the GPU holds of one world.
class GpuWorld {
public:
    GpuWorld(Launcher& launcher, Fusion& fusion)
        : pools(launcher.device, fusion),
          depth(launcher.device.context),
          launcher_(launcher),
          reports_(launcher.device.context) {}

    GpuPools pools;
    DepthCopy depth;

    /// Runs what the world has recorded, and moves emitters that are to leave back to the CPU.
    void run(Simulation& simulation, Sync sync);

private:
    /// An emitter whose bounds and lights are to be found.
    struct Measuring {
        PoolRef pool;
        InputRange inputs{};
        std::size_t look = 0;
    };

    /// Returns whether any emitter is to move back to the CPU.
    bool listEmitters(Simulation& simulation, Report& report, bool measuresAll);
    void addMeasuring(Simulation& simulation, const Instance& instance, const Emitter& emitter, Report::Entry& entry);
    void measure(const Measuring& measuring);
    void fetch(Simulation& simulation, bool all);
    void fetch(Instance& instance, const GroupProgram& group);

    Launcher& launcher_;
    Reports reports_;
    std::vector<PoolRef> listed_;
    std::vector<Measuring> measurings_;
    std::uint64_t runs_ = 0;
};

}  // namespace mote::detail
