#pragma once

#include <mote/view.h>

#include "widgets/gui.h"

namespace mote::editor {

struct Ray {
    glm::vec3 origin;
    glm::vec3 direction;  ///< Of length 1.
};

/// Draws world-space lines over the picture in the viewport.
struct Sketch {
    View view;
    glm::vec2 corner;
    glm::vec2 size;
    glm::mat4 transform{1};  ///< From the coordinates of the next lines to the world.
    ImU32 color = 0;

    /// The screen position of a point in world space. Nothing if the point is behind the camera.
    [[nodiscard]] std::optional<glm::vec2> project(glm::vec3 point) const;
    [[nodiscard]] Ray rayThrough(glm::vec2 point) const;
    [[nodiscard]] glm::vec3 eye() const { return glm::inverse(view.view)[3]; }

    void line(glm::vec3 from, glm::vec3 to, float thickness = 1) const;
    /// Draws an ellipse with the half axes `x` and `y`, or with `turns` below 1, an arc.
    void ellipse(glm::vec3 center, glm::vec3 x, glm::vec3 y, float turns = 1, float thickness = 1) const;
    /// Draws a horizontal circle.
    void circle(glm::vec3 center, float radius) const { ellipse(center, {radius, 0, 0}, {0, 0, -radius}); }
    void ball(glm::vec3 center, float radius) const;
    void box(glm::vec3 low, glm::vec3 high) const;
};

}  // namespace mote::editor
