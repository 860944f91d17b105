#include "sketch.h"

#include <glm/gtc/constants.hpp>

#include "frustum.h"

namespace mote::editor {
namespace {

glm::vec2 onScreen(const Sketch& sketch, glm::vec4 clip) {
    return sketch.corner + (glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) / 2.0F * sketch.size;
}

}  // namespace

std::optional<glm::vec2> Sketch::project(glm::vec3 point) const {
    const glm::vec4 clip = view.projection * view.view * glm::vec4(point, 1);
    return clip.z > -clip.w ? std::optional(onScreen(*this, clip)) : std::nullopt;
}

Ray Sketch::rayThrough(glm::vec2 point) const {
    const glm::vec2 ndc = ((point - corner) / size * 2.0F - 1.0F) * glm::vec2(1, -1);
    const glm::mat4 toWorld = glm::inverse(view.projection * view.view);
    const glm::vec4 from = toWorld * glm::vec4(ndc, -1, 1);
    const glm::vec4 to = toWorld * glm::vec4(ndc, 0.9F, 1);
    return {glm::vec3(from) / from.w, glm::normalize(glm::vec3(to) / to.w - glm::vec3(from) / from.w)};
}

void Sketch::line(glm::vec3 from, glm::vec3 to, float thickness) const {
    const glm::mat4 toClip = view.projection * view.view * transform;
    glm::vec4 a = toClip * glm::vec4(from, 1);
    glm::vec4 b = toClip * glm::vec4(to, 1);
    for (const glm::vec4 plane : {glm::vec4(0, 0, 1, 1), glm::vec4(1, 0, 0, 1), glm::vec4(-1, 0, 0, 1),
                                  glm::vec4(0, 1, 0, 1), glm::vec4(0, -1, 0, 1)}) {
        const float first = glm::dot(a, plane);
        const float second = glm::dot(b, plane);
        if (!(first >= 0 || second >= 0)) return;
        if (first < 0 || second < 0) (first < 0 ? a : b) = glm::mix(a, b, first / (first - second));
    }
    ImGui::GetWindowDrawList()->AddLine(toIm(onScreen(*this, a)), toIm(onScreen(*this, b)), color,
                                        thickness * em(1.0F / 15));
}

void Sketch::ellipse(glm::vec3 center, glm::vec3 x, glm::vec3 y, float turns, float thickness) const {
    constexpr int steps = 48;
    const auto at = [&](int step) {
        const float angle = glm::two_pi<float>() * turns * static_cast<float>(step) / steps;
        return center + x * std::cos(angle) + y * std::sin(angle);
    };
    for (int step = 0; step < steps; step++) line(at(step), at(step + 1), thickness);
}

void Sketch::ball(glm::vec3 center, float radius) const {
    const glm::mat3 axes(radius);
    for (int axis = 0; axis < 3; axis++) ellipse(center, axes[axis], axes[(axis + 1) % 3]);
}

void Sketch::box(glm::vec3 low, glm::vec3 high) const {
    for (const glm::vec3 from : detail::cornersOf(low, high)) {
        for (int axis = 0; axis < 3; axis++) {
            glm::vec3 to = from;
            to[axis] = high[axis];
            if (to != from) line(from, to);
        }
    }
}

}  // namespace mote::editor
