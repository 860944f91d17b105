#include "shadow_target.h"

#include <mote/result.h>

#include <glm/gtc/matrix_transform.hpp>

namespace mote::detail {
namespace {

/// How far towards the light shadow casters are included, in radii of the covered sphere.
constexpr float castersReach = 16;

/// The bounding sphere of what a camera sees up to `distance`, in the camera's space, with the radius in w. The sphere
/// keeps its size as the camera turns, so shadows don't shimmer.
glm::vec4 boundingSphere(const glm::mat4& projection, float distance) {
    const glm::mat4 inverse = glm::inverse(projection);
    const auto pointAt = [&](glm::vec2 screen, float depth) {
        const glm::vec4 first = inverse * glm::vec4(screen, 0.25F, 1);
        const glm::vec4 second = inverse * glm::vec4(screen, 0.75F, 1);
        const glm::vec3 from = first / first.w;
        const glm::vec3 way = glm::vec3(second / second.w) - from;
        return from + way * ((-depth - from.z) / way.z);
    };
    const auto radiusAt = [&](float depth) { return glm::distance(pointAt({1, 1}, depth), pointAt({0, 0}, depth)); };
    const float nearRadius = radiusAt(0);
    const float farRadius = radiusAt(distance);
    const float depth =
        std::min(distance / 2 + (farRadius * farRadius - nearRadius * nearRadius) / (2 * distance), distance);
    return {pointAt({0, 0}, depth), std::hypot(farRadius, distance - depth)};
}

}  // namespace

ShadowTarget::ShadowTarget(const gl::Context& context, int side)
    : side_(side), texture_(context), framebuffer_(context) {
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, side, side, 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture_, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindTexture(GL_TEXTURE_2D, 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw Error({{.message = "OpenGL can't make a shadow map of this size; try a smaller one"}});
}

void ShadowTarget::bindAndClear() const {
    constexpr float farthest = 1;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, side_, side_);
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_DEPTH, 0, &farthest);
}

View ShadowTarget::lightViewFor(const View& camera, glm::vec3 towardsLight, float distance) const {
    const glm::vec4 sphere = boundingSphere(camera.projection, distance);
    // The margin is where shadows fade out.
    const float radius = sphere.w / 0.95F;
    const glm::vec3 way = glm::normalize(towardsLight);
    const glm::mat4 turn =
        glm::lookAt(glm::vec3(0), -way, std::abs(way.y) < 0.99F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1));
    const glm::vec3 middle = turn * glm::inverse(camera.view) * glm::vec4(glm::vec3(sphere), 1);
    // The map moves in whole texels, or the edges of shadows would crawl.
    const float texel = 2 * radius / static_cast<float>(side_);
    const glm::vec3 eye(glm::round(glm::vec2(middle) / texel) * texel, middle.z + radius * castersReach);
    return {glm::translate(glm::mat4(1), -eye) * turn,
            glm::ortho(-radius, radius, -radius, radius, 0.0F, radius * (castersReach + 4)), camera.mask};
}

}  // namespace mote::detail
