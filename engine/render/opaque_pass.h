#pragma once

#include <mote/scene.h>

#include <map>

#include "gl_program.h"

namespace mote::detail {

/// Draws a scene's meshes, with depth.
class OpaquePass {
public:
    OpaquePass();

    /// Returns how many it drew.
    std::size_t draw(const Scene& scene, const View& view);

private:
    struct Uploaded {
        gl::VertexArray layout;
        gl::Buffer vertices;
        gl::Buffer indices;
        GLsizei count = 0;
    };

    const Uploaded& uploaded(const std::shared_ptr<const Mesh>& mesh);
    void setLights(const Scene& scene, const View& view) const;

    gl::Program program_;
    std::map<std::weak_ptr<const Mesh>, Uploaded, std::owner_less<>> meshes_;
};

}  // namespace mote::detail
