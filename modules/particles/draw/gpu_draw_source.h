#pragma once

#include "gpu_draw_plan.h"
#include "simulation.h"
#include "styles.h"

namespace mote::detail {

/// The indices of an emitter's styles and of its shared look in a draw list.
struct GpuDrawStyle {
    std::uint32_t style = 0;
    std::uint32_t firstOverride = 0;
    std::uint32_t sharedLook = 0;
    bool isTrail = false;
};

/// Whether an emitter on the GPU is awake and may have particles. Its parents may have given it some that haven't been
/// reported yet.
bool mayShowOnGpu(const Instance& instance, const Emitter& emitter);

/// Records all that the shaders need to draw a GPU emitter from `camera`, at the present moment.
GpuDrawPlan::Source describeGpuEmitter(InputList& inputs, Workspace& workspace, const Simulation& simulation,
                                       const Instance& instance, const Emitter& emitter, const Viewpoint& viewpoint,
                                       const ViewCamera& camera, const GpuDrawStyle& styled, StyleTable& table);

}  // namespace mote::detail
