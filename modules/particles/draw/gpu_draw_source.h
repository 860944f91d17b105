#pragma once

#include "gpu_draw_plan.h"
#include "simulation.h"
#include "styles.h"

namespace mote::detail {

/// Where in a list an emitter's styles and its shared look are.
struct GpuDrawStyle {
    std::uint32_t style = 0;
    std::uint32_t firstOverride = 0;
    std::uint32_t sharedLook = 0;
    bool isTrail = false;
};

/// Whether an emitter on the GPU is awake and may have particles. Its parents may have given it some that haven't been
/// reported yet.
bool mayShowOnGpu(const Instance& instance, const Emitter& emitter);

/// Writes down all that the shaders need to draw an emitter on the GPU from `camera`, as it is now.
GpuDrawPlan::Source describeGpuEmitter(InputList& inputs, Workspace& workspace, const Simulation& simulation,
                                       const Instance& instance, const Emitter& emitter, const Viewpoint& viewpoint,
                                       const ViewCamera& camera, const GpuDrawStyle& styled, StyleTable& table);

}  // namespace mote::detail
