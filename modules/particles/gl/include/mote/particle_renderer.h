#pragma once

#include <mote/draw_list.h>

#include <memory>

namespace mote {

struct RendererSettings {
    /// Hears once of each texture that can't be used, and is drawn white. With `Severity::Error`, it hears of each
    /// material that doesn't compile; that is drawn with its last version that did, or else without.
    WarningHandler onWarning{};
    std::size_t atlasMegabytes = 1024;  ///< The atlas grows up to about this.
};

struct DrawOptions {
    /// The target holds linear light: it is a float or an sRGB one. Otherwise colours are blended as they are written.
    bool linear = false;

    /// Each can be left out, so that the overlay can go on after tone mapping.
    bool world = true;
    bool overlay = true;

    /// Only what is at least `nearest` and less than `farthest` deep, so that the host can draw its glass in between.
    /// The overlay is nearer than any depth.
    float nearest = -forever;
    float farthest = forever;
    /// The depth of a point is `dot(depthPlane, vec4(point, 1))`. Left out, it is measured along the camera's axis.
    std::optional<glm::vec4> depthPlane{};
};

struct DrawStats {
    std::size_t particles = 0;  ///< In sight, at any depth.
    int drawCalls = 0;
};

/// Draws particles with OpenGL 3.3, for any host. Its context must be current for every call, and when it is destroyed;
/// give each context a renderer of its own. It draws into the viewport of the bound framebuffer's first draw buffer,
/// tests against the depth there, which only `opaque` particles write, and leaves all OpenGL state as it found it.
class ParticleRenderer {
public:
    /// Initialises GLEW. Throws `Error` without a context that will do.
    explicit ParticleRenderer(RendererSettings settings = {});
    ParticleRenderer(const ParticleRenderer&) = delete;
    ParticleRenderer& operator=(const ParticleRenderer&) = delete;
    ~ParticleRenderer();

    /// Uploads its textures and meshes and compiles its materials now, rather than when it is first drawn.
    void preload(const Effect& effect);

    DrawStats draw(const World& world, const View& view, const DrawOptions& options = {});
    DrawStats draw(const DrawList& list, const DrawOptions& options = {});

    /// Forgets its OpenGL objects without deleting them, and needs no context for that. The next call makes them anew,
    /// in whatever context is current then.
    void contextLost();

private:
    struct Data;
    Data& data();

    RendererSettings settings_;
    std::unique_ptr<Data> data_;
};

}  // namespace mote
