#include "gpu_back_end.h"

#include <algorithm>

#include "programs.h"

#include "gl_window_space.h"

namespace mote::detail {

GpuInfo GpuBackEnd::describe(const gl::Context& context) {
    const std::string name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    constexpr std::array software{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render", "GDI Generic"};
    const bool isSoftware = std::any_of(software.begin(), software.end(),
                                        [&name](const char* word) { return name.find(word) != std::string::npos; });
    return {context.limits.hasCompute, !isSoftware, name};
}

void GpuBackEnd::preload(const Effect& effect, const EmitterProgram& emitter) {
    if (!std::exchange(isWarm_, true)) device_.warmUpCommon();
    const std::optional<EmitterKernels> kernels = fusion_.find(effect, emitter);
    if (!kernels) return;
    fusion_.watchedTickOf(*kernels, emitter);
    for (const FusedKernel* kernel : {&kernels->tick, &std::as_const(kernels->watchedTick), &kernels->measure,
                                      &kernels->billboards, &kernels->trailVertices}) {
        if (kernel->shared) device_.warmUp(kernel->shared->program);
    }
}

void GpuBackEnd::simulate(Simulation& simulation, Sync sync) {
    auto world = worlds_.find(simulation.identity);
    if (world == worlds_.end()) world = worlds_.try_emplace(simulation.identity, launcher_, fusion_).first;
    device_.begin();
    world->second.run(simulation, sync);
}

GpuWorld* GpuBackEnd::find(const DrawList& list) {
    const auto world = worlds_.find(GpuDrawPlan::of(list).world);
    return world != worlds_.end() ? &world->second : nullptr;
}

const GpuDrawing& GpuBackEnd::prepare(const DrawList& list, const DrawOptions& options,
                                      const GpuDrawing::Uploaded& uploaded) {
    GpuWorld* world = find(list);
    drawing_.prepare(list, options, uploaded, world);
    return drawing_;
}

void GpuBackEnd::keepDepth(const DrawList& list, gl::TargetFacts& target) {
    const std::vector<GpuDrawPlan::Source>& sources = GpuDrawPlan::of(list).sources;
    GpuWorld* world = find(list);
    if (world == nullptr || std::none_of(sources.begin(), sources.end(), [](const GpuDrawPlan::Source& source) {
            return source.row.program->meetsDepth;
        }))
        return;
    device_.context.state().activate(SceneDepthUnit, GL_TEXTURE_2D);
    world->depth.viewport = world->depth.texture.take(target) ? target.viewport() : glm::ivec4(0);
    world->depth.fromWorld = gl::windowProjection(list.view().projection, target) * list.view().view;
    world->depth.isReversed = gl::isDepthReversed(list.view().projection, target);
    world->depth.worldOrigin = GpuDrawPlan::of(list).worldOrigin;
    glBindTexture(GL_TEXTURE_2D, 0);
}

void GpuBackEnd::dropUnused() {
    std::erase_if(worlds_, [](const auto& item) { return item.first.expired(); });
}

}  // namespace mote::detail
