#pragma once

#include <mote/view.h>

#include <vector>

#include "gl_program.h"

namespace mote::gl {

/// Sets the uniforms of lighting.glsl.
class Lighting {
public:
    static constexpr std::size_t maxLights = 16;
    static Source source();

    explicit Lighting(const Context& context);

    /// Chooses the lights that are brightest at the camera, among the view's and `more`.
    void choose(const View& view, std::span<const Light> more);
    /// Sets the uniforms of `program`, which must be in use.
    void apply(const Program& program) const;
    /// Whether the view has a shadow map and a light for it. Programs then need `MOTE_SHADOWS`.
    [[nodiscard]] bool hasShadows() const { return shadowMap_.texture != 0; }
    /// Needs a `StateGuard`.
    void bindShadowMap(GLuint unit) const;

private:
    std::vector<Light> lights_;  ///< In the camera's space.
    glm::vec3 ambient_{1};
    Fog fog_;
    ShadowMap shadowMap_;  ///< Its transform starts from the camera's space.
    Sampler shadowSampler_;
};

}  // namespace mote::gl
