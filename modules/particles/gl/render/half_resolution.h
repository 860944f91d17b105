#pragma once

#include "draw_calls.h"
#include "gl_detour.h"

namespace mote::detail {

/// A target of half the viewport's width and height, whose picture is laid over the host's afterwards.
class HalfResolution {
public:
    /// What is known of the scene's depth.
    struct Depth {
        bool isBound = false;   ///< A copy is bound to `SceneDepthUnit`.
        bool isTested = false;  ///< The copy is the depth of the host's framebuffer, which is tested against.
        glm::vec4 rows{0};      ///< As `depthRowsOf` gives them.
    };

    static constexpr int drawCalls = 3;

    HalfResolution(const gl::Context& context, const DrawCalls& calls);

    /// Until `end`, drawing goes to this target, whose depth is then on `SceneDepthUnit`. Returns its viewport. Both
    /// `begin` and `end` change the program, the blending and the depth function.
    glm::ivec4 begin(gl::TargetFacts& host, const Depth& depth);
    void end(gl::TargetFacts& host, const Depth& depth);
    /// Goes back to the host's framebuffer, without drawing there.
    void abandon() { detour_.reset(); }

private:
    void grow();
    void setViewports(const gl::Program& program, gl::TargetFacts& host) const;

    const gl::Context& context_;
    const DrawCalls& calls_;
    gl::Program shrink_;
    gl::Program enlarge_;
    gl::Texture color_;
    gl::Texture depthBuffer_;
    gl::Texture depthCopy_;  ///< A depth buffer can't be sampled while it is attached.
    gl::Framebuffer colorTarget_;
    gl::Framebuffer depthTarget_;
    glm::ivec2 room_{0};
    glm::ivec2 size_{0};
    std::optional<gl::Detour> detour_;
};

}  // namespace mote::detail
