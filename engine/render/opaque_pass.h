#pragma once

#include <mote/scene.h>

#include "gl_lighting.h"
#include "gl_meshes.h"

namespace mote::detail {

/// Draws a scene's meshes, with depth.
class OpaquePass {
public:
    explicit OpaquePass(const gl::Context& context);

    /// In the light of the view and of `moreLights`. Returns how many it drew.
    std::size_t draw(const Scene& scene, const View& view, std::span<const Light> moreLights);

private:
    gl::Program program_;
    gl::Meshes meshes_;
    gl::Lighting lighting_;
};

}  // namespace mote::detail
