#pragma once

#include <mote/image.h>
#include <mote/scene.h>

#include <memory>

namespace mote {

struct RenderStats {
    std::size_t meshes = 0;  ///< Mesh and model nodes in view.
    std::size_t particles = 0;
    int particleDrawCalls = 0;
    int meshDrawCalls = 0;  ///< Includes the draw calls for the shadow map.
};

/// Draws what a module adds to a scene. For each picture, `prepare`, `draw` and `drawOverlay` are called in this order.
class RenderPass {
public:
    RenderPass() = default;
    RenderPass(const RenderPass&) = delete;
    RenderPass& operator=(const RenderPass&) = delete;
    virtual ~RenderPass() = default;

    /// May add lights, which then shine on the meshes.
    virtual void prepare(const SceneSystem& system, const View& view, std::vector<Light>& lights) = 0;
    /// After `prepare`, if the scene has shadows: draws what casts one into the depth target that is bound.
    virtual void drawShadowCasters(const SceneSystem& /*system*/, const View& /*lightView*/) {}
    /// Draws after the meshes, and against their depth. `linear` says whether the target holds linear light.
    virtual void draw(bool linear, RenderStats& stats) = 0;
    /// Draws onto the finished picture.
    virtual void drawOverlay(RenderStats& /*stats*/) {}

    // As in `SceneRenderer`. The pass is destroyed right after `contextLost`.
    virtual void preload(const SceneSystem& /*system*/) {}
    /// Called before `preload` if the scene has shadows.
    virtual void expectShadows() {}
    virtual void finish(const SceneSystem& /*system*/) {}
    virtual void contextLost() = 0;
};

/// A scene system with something to draw. Each renderer asks once per type of system for a pass of its own.
class DrawnSystem : public SceneSystem {
public:
    [[nodiscard]] virtual std::unique_ptr<RenderPass> makePass(const WarningHandler& onWarning) const = 0;
};

struct PictureSettings {
    /// Only the passes, straight into eight bits: no meshes, linear light, bloom or tone mapping.
    bool plain = false;
    float exposure = 1;
    float bloom = 0.25F;       ///< The fraction of the light above white that spreads as a glow.
    int samples = 4;           ///< MSAA samples per pixel, to smooth the edges of meshes.
    int shadowMapSize = 2048;  ///< Texels each way. 0 turns shadows off.
};

/// Draws scenes with OpenGL 3.3. Its context must be current for every call, and when it is destroyed; give each window
/// a renderer of its own.
class SceneRenderer {
public:
    /// Throws `Error` unless an OpenGL context of 3.3 or later is current.
    explicit SceneRenderer(WarningHandler onWarning = {});
    /// As the constructor, for a program without exceptions.
    static Result<std::unique_ptr<SceneRenderer>> create(WarningHandler onWarning = {});
    SceneRenderer(const SceneRenderer&) = delete;
    SceneRenderer& operator=(const SceneRenderer&) = delete;
    ~SceneRenderer();

    PictureSettings settings;

    /// Gets ready now for what the scene's meshes and effects will need, rather than when they are first drawn.
    void preload(const Scene& scene);
    /// Runs the scene's pending GPU work, as `render` does, and waits until particle counts and bounds are exact.
    void finish(const Scene& scene);

    /// Draws a picture of `size` pixels and keeps it. The view gets the scene's ambient light, lights and fog. Throws
    /// `Error` if the driver can't make a picture that large.
    RenderStats render(const Scene& scene, const View& view, glm::ivec2 size);
    /// Copies the last rendered picture to the window, offset by `corner` pixels from the bottom left.
    void show(glm::ivec2 corner = {0, 0}) const;
    /// As `show`, into one of the host's OpenGL framebuffers.
    void showIn(unsigned framebuffer, glm::ivec2 corner = {0, 0}) const;
    /// The last rendered picture, or an empty image before the first `render`. The picture is as transparent as the
    /// scene's background.
    [[nodiscard]] Image capture() const;

    /// Forgets the renderer's OpenGL objects without deleting them, and needs no context for that. The next call makes
    /// them anew, in whatever context is current then.
    void contextLost();

private:
    struct Data;
    Data& data();

    WarningHandler onWarning_;
    std::unique_ptr<Data> data_;
};

}  // namespace mote
