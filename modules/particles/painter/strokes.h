#pragma once

#include "canvas.h"

namespace mote::detail::textures {

/// A drawing of straight lines with round ends, each of which may taper.
class Strokes {
public:
    /// The radii are half the line's width at each end.
    void add(glm::vec2 from, glm::vec2 to, float fromRadius, float toRadius) {
        strokes_.push_back({from, to - from, fromRadius, toRadius});
    }
    void add(glm::vec2 from, glm::vec2 to, float radius) { add(from, to, radius, radius); }

    /// The signed distance to the outline of the nearest stroke: negative inside it.
    [[nodiscard]] float distanceTo(glm::vec2 point) const {
        float nearest = 2;
        for (const Stroke& stroke : strokes_) {
            const glm::vec2 offset = point - stroke.from;
            const float along = glm::clamp(
                glm::dot(offset, stroke.way) / glm::max(glm::dot(stroke.way, stroke.way), 1e-9F), 0.0F, 1.0F);
            nearest = glm::min(nearest, glm::length(offset - stroke.way * along) -
                                            glm::mix(stroke.fromRadius, stroke.toRadius, along));
        }
        return nearest;
    }

private:
    struct Stroke {
        glm::vec2 from;
        glm::vec2 way;
        float fromRadius;
        float toRadius;
    };

    std::vector<Stroke> strokes_;
};

/// 1 inside an outline and 0 outside, with an edge of about one pixel of a texture this wide.
inline float inside(float distance, int pixels) {
    return glm::clamp(0.5F - distance * static_cast<float>(pixels) * 0.4F, 0.0F, 1.0F);
}

}  // namespace mote::detail::textures
