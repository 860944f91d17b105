#include "gpu_back_end.h"

#include <algorithm>

#include "programs.h"

#include "gl_window_space.h"

namespace mote::detail {

GpuInfo GpuBackEnd::describeContext() {
    const std::string name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    constexpr std::array software{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render", "GDI Generic"};
    const bool isSoftware = std::any_of(software.begin(), software.end(),
                                        [&name](const char* word) { return name.find(word) != std::string::npos; });
    // GLEW's flags say what the last context that it was initialised in could do.
    const bool isRecent = gl::integerOf(GL_MAJOR_VERSION) * 100 + gl::integerOf(GL_MINOR_VERSION) >= 403;
    return {isRecent, !isSoftware, name};
}

void GpuBackEnd::preload(const Effect& effect, const EmitterProgram& emitter) {
    device_.isPreloading = true;
    device_.preload();
    fusion_.find(effect, emitter);
}

void GpuBackEnd::simulate(Simulation& simulation, Sync sync) {
    auto world = worlds_.find(simulation.identity);
    if (world == worlds_.end()) world = worlds_.try_emplace(simulation.identity, launcher_, fusion_).first;
    device_.isPreloading = false;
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
    device_.isPreloading = false;
    drawing_.prepare(list, options, uploaded, world);
    return drawing_;
}

void GpuBackEnd::keepDepth(const DrawList& list, glm::ivec4 viewport) {
    const std::vector<GpuDrawPlan::Source>& sources = GpuDrawPlan::of(list).sources;
    GpuWorld* world = find(list);
    if (world == nullptr || std::none_of(sources.begin(), sources.end(), [](const GpuDrawPlan::Source& source) {
            return source.pool.program->meetsDepth;
        }))
        return;
    activate(SceneDepthUnit);
    world->depth.viewport = world->depth.texture.take(viewport) ? viewport : glm::ivec4(0);
    const gl::WindowProjection projection(list.view().projection);
    world->depth.fromWorld = projection.matrix * list.view().view;
    world->depth.isReversed = projection.isReversed();
    world->depth.worldOrigin = GpuDrawPlan::of(list).worldOrigin;
    glBindTexture(GL_TEXTURE_2D, 0);
}

void GpuBackEnd::dropUnused() {
    std::erase_if(worlds_, [](const auto& item) { return item.first.expired(); });
}

}  // namespace mote::detail
