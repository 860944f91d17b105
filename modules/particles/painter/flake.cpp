#include <array>

#include "canvas.h"
#include "painters.h"

namespace mote::detail::textures {
namespace {

/// Ice grows at 60 degrees to the arm that it leaves.
constexpr glm::vec2 sideways(0.5F, 0.8660254F);
constexpr glm::vec2 outwards(1, 0);

struct Needle {
    glm::vec2 root;
    glm::vec2 direction;
    float length;
    float halfWidth;
};

/// The upper half of the arm along +X. Mirrors make the other eleven halves.
constexpr std::array needles{
    Needle{{0, 0}, outwards, 0.91F, 0.042F},        Needle{{0.22F, 0}, {-sideways.x, sideways.y}, 0.2F, 0.022F},
    Needle{{0.35F, 0}, sideways, 0.24F, 0.032F},    Needle{{0.51F, 0}, sideways, 0.27F, 0.034F},
    Needle{{0.585F, 0.13F}, outwards, 0.1F, 0.02F}, Needle{{0.69F, 0}, sideways, 0.13F, 0.028F},
    Needle{{0.8F, 0}, sideways, 0.06F, 0.02F},
};

/// Mirrors a point into the wedge between 0 and 30 degrees.
glm::vec2 folded(glm::vec2 point) {
    point = glm::abs(point);
    for (const glm::vec2 normal : {glm::vec2(-sideways.y, sideways.x), glm::vec2(-sideways.x, sideways.y)}) {
        point -= 2 * glm::max(glm::dot(point, normal), 0.0F) * normal;
    }
    return point;
}

/// The signed distance to the flake's outline: negative inside the ice.
float distanceToIce(glm::vec2 point) {
    float nearest = 1;
    for (const Needle& needle : needles) {
        const glm::vec2 offset = point - needle.root;
        const float along = glm::clamp(glm::dot(offset, needle.direction), 0.0F, needle.length);
        const float halfWidth = needle.halfWidth * (1 - 0.65F * square(along / needle.length));
        nearest = glm::min(nearest, glm::distance(offset, along * needle.direction) - halfWidth);
    }
    return nearest;
}

}  // namespace

Painting paintFlake() {
    return paintStill({128, 128}, [](glm::vec2 point) {
        const float distance = distanceToIce(folded(point));
        const float ice = 1 - glm::smoothstep(-0.016F, 0.016F, distance);
        // The haze fills the gaps, so that the small mipmaps are a soft dot rather than a faint smudge.
        const float haze = (0.45F + 0.25F * glm::exp(-25 * glm::max(distance, 0.0F))) * vignette(point);
        return Paint{.alpha = glm::mix(haze, 1.0F, ice)};
    });
}

}  // namespace mote::detail::textures
