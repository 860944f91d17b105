#pragma once

#include <mote/view.h>

#include "gl_objects.h"

namespace mote::detail {

/// A depth texture for a directional light's shadows. The constructor leaves its framebuffer bound.
class ShadowTarget {
public:
    /// Throws `Error` if the driver can't create the texture.
    ShadowTarget(const gl::Context& context, int side);

    [[nodiscard]] int side() const { return side_; }
    [[nodiscard]] GLuint texture() const { return texture_; }
    void bindAndClear() const;

    /// The light's view of all that `camera` sees within `distance`, and of what could cast a shadow there.
    [[nodiscard]] View lightViewFor(const View& camera, glm::vec3 towardsLight, float distance) const;

private:
    int side_;
    gl::Texture texture_;
    gl::Framebuffer framebuffer_;
};

}  // namespace mote::detail
