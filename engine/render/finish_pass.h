#pragma once

#include <mote/scene_renderer.h>

#include "gl_program.h"
#include "gl_target.h"

namespace mote::detail {

/// Bloom and tone mapping.
class FinishPass {
public:
    explicit FinishPass(const gl::Context& context);

    /// Converts linear light in `light` to sRGB in `picture`, and leaves `picture` bound. Both have premultiplied
    /// alpha.
    void draw(const gl::Target& light, const gl::Target& picture, const PictureSettings& settings, bool isOpaque);

private:
    void blur(const gl::Target& light, float exposure);

    const gl::Context& context_;
    gl::Program shrink_;
    gl::Program spread_;
    gl::Program combine_;
    gl::VertexArray noVertices_;
    glm::ivec2 size_{0};
    std::vector<gl::Target> levels_;  ///< Bloom's levels, each half the size of the last.
};

}  // namespace mote::detail
