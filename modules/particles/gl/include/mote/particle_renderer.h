#pragma once

#include <mote/draw_list.h>

#include <memory>

namespace mote {

struct DrawOptions {
    /// The target holds linear light: it is a float or an sRGB one. Otherwise colours are blended as they are written.
    bool linear = false;
};

struct DrawStats {
    std::size_t particles = 0;
    int drawCalls = 0;
};

/// Draws particles with OpenGL 3.3, for any host. Its context must be current for every call, and when it is destroyed.
/// It draws into the bound framebuffer and viewport, tests against the depth there without writing it, and leaves all
/// OpenGL state as it found it.
class ParticleRenderer {
public:
    /// Initialises GLEW. Throws `Error` without a context that will do. `onWarning` hears of each texture that can't be
    /// read, once; such particles are drawn white.
    explicit ParticleRenderer(WarningHandler onWarning = {});
    ParticleRenderer(const ParticleRenderer&) = delete;
    ParticleRenderer& operator=(const ParticleRenderer&) = delete;
    ~ParticleRenderer();

    DrawStats draw(const World& world, const View& view, const DrawOptions& options = {});
    DrawStats draw(const DrawList& list, const DrawOptions& options = {});

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace mote
