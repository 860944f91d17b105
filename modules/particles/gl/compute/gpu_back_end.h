#pragma once

#include "gpu_drawing.h"
#include "gpu_world.h"

namespace mote::detail {

/// All of a renderer's compute work. Each call needs a `StateGuard` around it.
class GpuBackEnd {
public:
    /// Throws `Error` if the driver refuses a kernel that all emitters share.
    GpuBackEnd(const gl::Context& context, const WarningHandler& onWarning, MaterialTextures& textures)
        : device_(context, onWarning, describe(context).isHardware),
          fusion_(device_),
          launcher_(device_, textures),
          drawing_(launcher_) {}

    static GpuInfo describe(const gl::Context& context);

    void preload(const Effect& effect, const EmitterProgram& emitter);
    void simulate(Simulation& simulation, Sync sync);
    const GpuDrawing& prepare(const DrawList& list, const DrawOptions& options, const GpuDrawing::Uploaded& uploaded);
    /// If the list has particles that collide with the depth buffer, copies the bound framebuffer's depth for their
    /// next ticks.
    void keepDepth(const DrawList& list, gl::TargetFacts& target);
    /// Frees the GPU data of worlds that have been destroyed.
    void dropUnused();

private:
    GpuWorld* find(const DrawList& list);

    Device device_;
    Fusion fusion_;
    Launcher launcher_;
    GpuDrawing drawing_;
    bool isWarm_ = false;
    std::map<std::weak_ptr<const void>, GpuWorld, std::owner_less<>> worlds_;
};

}  // namespace mote::detail
