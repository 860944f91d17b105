#include "canvas.h"
#include "painters.h"

namespace mote::detail::textures {
namespace {

/// A cross of four rays that thin and fade towards their tips.
float rays(glm::vec2 point, float length, float width) {
    const auto pair = [&](float along, float across) {
        const float left = glm::max(1 - glm::abs(along) / length, 0.0F);
        const float spread = width * (0.25F + 0.75F * left * left * left);
        return glm::smoothstep(0.0F, 0.85F, left) * (0.8F * bell(across, spread) + 0.2F * bell(across, 3 * spread));
    };
    return screen(pair(point.x, point.y), pair(point.y, point.x));
}

}  // namespace

Painting paintSquare() {
    return paintWhite({4, 4}, [](glm::vec2) { return 1.0F; });
}

Painting paintDot() { return paintWhite({128, 128}, vignette); }

Painting paintSpark() {
    return paintWhite({128, 128}, [](glm::vec2 point) {
        const float distance = glm::length(point);
        return screen(bell(distance, 0.13F), 0.85F / (1 + square(distance / 0.24F))) * vignette(point);
    });
}

Painting paintStreak() {
    return paintWhite({128, 128}, [](glm::vec2 point) {
        constexpr float head = 0.56F;
        const float nose = glm::max(point.y - head, 0.0F) / (1 - head);
        const float tail = glm::min((point.y + 1) / (head + 1), 1.0F);
        const float across = point.x / glm::mix(0.16F, 0.5F, glm::smoothstep(0.0F, 1.0F, tail));
        const float distance = glm::length(glm::vec2(across, nose));
        const float glow = screen(bell(distance, 0.4F), 0.25F) * vignette({across, nose});
        return glow * glm::smoothstep(0.0F, 1.0F, tail);
    });
}

Painting paintRing() {
    return paintWhite({256, 256}, [](glm::vec2 point) {
        constexpr float radius = 0.82F;
        const float distance = glm::length(point);
        const float wake = square(glm::smoothstep(0.25F, radius + 0.06F, distance));
        const float front = 1 - glm::smoothstep(radius - 0.04F, 0.99F, distance);
        return screen(bell(distance - radius, 0.05F), 0.3F * wake * front);
    });
}

Painting paintStar() {
    return paintWhite({256, 256}, [](glm::vec2 point) {
        const glm::vec2 diagonal = glm::vec2(point.x + point.y, point.x - point.y) * glm::sqrt(0.5F);
        const float distance = glm::length(point);
        const float core = screen(bell(distance, 0.13F), 0.6F / (1 + square(distance / 0.2F)) * vignette(point));
        return screen(core, screen(rays(point, 1, 0.06F), 0.55F * rays(diagonal, 0.58F, 0.045F)));
    });
}

Painting paintBand() {
    return paintWhite({4, 64}, [](glm::vec2 point) { return vignette({0, point.y}); });
}

}  // namespace mote::detail::textures
