#pragma once

#include <mote/draw_list.h>

#include <memory>

namespace mote {

struct RendererSettings {
    /// Gets one warning for each texture that can't be used, which is drawn white. Gets a `Severity::Error` for each
    /// limit or fault of the driver, and for each material or shader that doesn't compile. The last version that did
    /// compile stays in use.
    WarningHandler onWarning{};
    std::size_t atlasMegabytes = 1024;  ///< The atlas grows up to about this.
    bool measuresTime = false;          ///< For `ParticleRenderer::times`.

    /// False is for a host that sets the OpenGL state it needs before each of its own passes. The renderer then doesn't
    /// ask for that state, and leaves it changed; docs/embedding.md lists what changes. See `DrawOptions::target` too.
    bool restoresState = true;
    /// False draws the same picture without dual-source blending, as the renderer does by itself where a driver's is
    /// broken. A multiplying blend mode or `DrawOptions::easesBrightColors` then takes four times the draw calls.
    bool usesDualSourceBlending = true;
    /// Cuts off the parts of each quad where its texture shows nothing, which saves fill rate.
    bool trimsQuads = true;
};

/// Seconds of GPU time, from timer queries.
struct GpuTimes {
    double simulate = 0;
    double sort = 0;  ///< With culling and making the instances, for lists that have emitters on the GPU.
    double draw = 0;  ///< Without the overlay.
};

struct DrawOptions {
    /// The target holds linear light: it is a float or an sRGB one. Otherwise colours are blended as they are written.
    bool linear = false;

    /// The world or the overlay can be left out, so that the overlay can go on after tone mapping.
    bool world = true;
    bool overlay = true;

    /// Only what is at least `nearest` and less than `farthest` deep, so that the host can draw its glass in between.
    /// The overlay is nearer than any depth.
    float nearest = -forever;
    float farthest = forever;
    /// The depth of a point is `dot(depthPlane, vec4(point, 1))`. Left out, it is measured along the camera's axis.
    std::optional<glm::vec4> depthPlane{};

    /// A cache key, or 0 for none. The key stands for where and how the host draws: the bound framebuffer and its
    /// attachments, the viewport, the depth range, the clip control, the colour mask, and whether the scissor test and
    /// sRGB writes are on. The renderer asks OpenGL for these once for each key, so use another key whenever one of
    /// them differs.
    std::uint64_t target = 0;

    /// Draws only the `opaque` particles, which are those that cast shadows. With the light's view, this draws them
    /// into the host's shadow map, which needs no colour buffer.
    bool opaqueOnly = false;
    /// False neither tests, writes nor reads the depth buffer. A 2D world is always drawn so.
    bool usesDepth = true;
    /// For pixel art under an orthographic camera: quads get whole sizes and places on a grid of this many of the
    /// target's pixels. 0 turns that off.
    float pixelSnap = 0;
    /// For an 8-bit target without tone mapping: bright colours keep their hue, and light adds up softly towards white.
    bool easesBrightColors = false;
};

struct DrawStats {
    std::size_t particles = 0;  ///< In view, at any depth; and of emitters on the GPU, all that were last reported.
    int drawCalls = 0;
};

/// Draws particles with OpenGL 3.3, and with 4.3 runs the emitters that are on the GPU, for any host. Its context must
/// be current for every call, and when it is destroyed; give each context a renderer of its own. It draws into the
/// viewport of the bound framebuffer's first draw buffer, tests against the depth there, which only `opaque` particles
/// write, and by default leaves all OpenGL state as it found it.
class ParticleRenderer {
public:
    /// Initialises GLEW. Throws `Error` unless an OpenGL context of 3.3 or later is current.
    explicit ParticleRenderer(RendererSettings settings = {});
    /// As the constructor, for a host without exceptions.
    static Result<std::unique_ptr<ParticleRenderer>> create(RendererSettings settings = {});
    ParticleRenderer(const ParticleRenderer&) = delete;
    ParticleRenderer& operator=(const ParticleRenderer&) = delete;
    ~ParticleRenderer();

    /// Uploads an effect's textures and meshes and compiles its shaders now, rather than when it first plays. Shaders
    /// for the GPU back end are left out where `backend` is `Cpu`, or is `Auto` and wouldn't choose it. Drivers finish
    /// compiling for the target that they draw to, so bind yours first; its pixels stay as they are.
    void preload(const Effect& effect, Backend backend = Backend::Auto);
    /// Makes later calls of `preload` prepare `lit` particles for views that have a shadow map.
    void expectShadows(bool expects = true) { expectsShadows_ = expects; }

    /// Calls `simulate` first.
    DrawStats draw(const World& world, const View& view, const DrawOptions& options = {});
    /// If the world has emitters on the GPU, call `simulate` between its update and building the list.
    DrawStats draw(const DrawList& list, const DrawOptions& options = {});

    // The GPU back end; see docs/gpu.md. The first renderer to get a world runs its emitters, for as long as both live.
    // None of these may run during an update of the world.

    [[nodiscard]] const GpuInfo& gpu();
    /// Starts the ticks that the world has left for the GPU, and gives it the reports that have come. It doesn't wait.
    void simulate(const World& world);
    /// As `simulate`, and waits until the world's counts and bounds are exact. The world's next update has the events.
    void finish(const World& world);
    /// As `finish`, and reads the particles back: until the world next changes, its queries and snapshots have them.
    void capture(const World& world);
    /// The times of the last calls that the GPU has finished. All 0 without `RendererSettings::measuresTime`.
    [[nodiscard]] GpuTimes times();

    /// Forgets the renderer's OpenGL objects without deleting them, and needs no context for that. The next call makes
    /// them anew, in whatever context is current then.
    void contextLost();

private:
    struct Data;
    Data& data();

    RendererSettings settings_;
    bool expectsShadows_ = false;
    std::unique_ptr<Data> data_;
};

}  // namespace mote
