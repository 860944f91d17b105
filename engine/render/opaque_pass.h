#pragma once

#include <mote/scene.h>

#include "gl_lighting.h"
#include "gl_meshes.h"

namespace mote::detail {

/// Draws a scene's meshes, with depth.
class OpaquePass {
public:
    explicit OpaquePass(const gl::Context& context);

    /// Draws the meshes, lit by the view's lights and `moreLights`. Returns how many were drawn.
    std::size_t draw(const Scene& scene, const View& view, std::span<const Light> moreLights);

private:
    gl::Program program_;
    gl::Meshes meshes_;
    gl::Lighting lighting_;
};

}  // namespace mote::detail
