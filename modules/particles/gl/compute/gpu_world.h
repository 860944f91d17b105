#pragma once

#include "gpu_measurer.h"
#include "gpu_ticks.h"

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
        : rows(launcher.device, fusion),
          depth(launcher.device.context),
          launcher_(launcher),
          ticks_(launcher, rows, depth),
          measurer_(launcher),
          reports_(launcher.device.context) {}

    GpuRows rows;
    DepthCopy depth;

    /// Runs the commands that the world has recorded, and moves the emitters that are leaving the GPU to the CPU.
    void run(Simulation& simulation, Sync sync);

private:
    /// Sends the emitters whose kernels the driver refuses to the CPU.
    void findRefused(Simulation& simulation);
    /// Returns whether any emitter is to move back to the CPU.
    bool listEmitters(Simulation& simulation, Report& report, bool measuresAll);
    void fetch(Simulation& simulation, bool all);

    Launcher& launcher_;
    TickRunner ticks_;
    GpuMeasurer measurer_;
    Reports reports_;
    std::vector<RowRef> listed_;
    std::uint64_t runs_ = 0;
};

}  // namespace mote::detail
