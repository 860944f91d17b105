#pragma once

#include <mote/image.h>
#include <mote/scene.h>

#include <memory>

namespace mote {

struct RenderStats {
    std::size_t meshes = 0;
    std::size_t particles = 0;
    int particleDrawCalls = 0;
};

/// Draws what a module adds to a scene, after the meshes and against their depth.
class RenderPass {
public:
    RenderPass() = default;
    RenderPass(const RenderPass&) = delete;
    RenderPass& operator=(const RenderPass&) = delete;
    virtual ~RenderPass() = default;

    /// `linear` says whether the target holds linear light.
    virtual void draw(const SceneSystem& system, const View& view, bool linear, RenderStats& stats) = 0;
};

/// A system with something to draw. Each renderer asks once per type of system for a pass of its own.
class DrawnSystem : public SceneSystem {
public:
    [[nodiscard]] virtual std::unique_ptr<RenderPass> makePass(const WarningHandler& onWarning) const = 0;
};

struct RenderSettings {
    /// Only the passes, straight into eight bits: no meshes, linear light, bloom or tone mapping.
    bool plain = false;
    float exposure = 1;
    float bloom = 0.25F;  ///< The share of what is brighter than white that spreads around it.
    int samples = 4;      ///< Per pixel, to smooth the edges of meshes.
};

/// Draws scenes with OpenGL 3.3. Its context must be current for every call, and when it is destroyed.
class SceneRenderer {
public:
    /// Throws `Error` without a context that will do.
    explicit SceneRenderer(WarningHandler onWarning = {});
    SceneRenderer(const SceneRenderer&) = delete;
    SceneRenderer& operator=(const SceneRenderer&) = delete;
    ~SceneRenderer();

    RenderSettings settings;

    /// Draws a picture of `size` pixels and keeps it. Throws `Error` if the driver can't make one that large.
    RenderStats render(const Scene& scene, const View& view, glm::ivec2 size);
    /// Copies that picture to the window.
    void show() const;
    /// Empty before the first `render`.
    [[nodiscard]] Image capture() const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace mote
