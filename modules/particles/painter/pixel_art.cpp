#include "noise_tile.h"
#include "painters.h"

namespace mote::detail::textures {
namespace {

/// `paintAt(pixel, time)` gets whole pixels from the frame's middle one, and a time from 0 to 1.
template <class PaintAt>
Painting paintSprites(int side, const PaintAt& paintAt) {
    constexpr int frames = 4;
    Painting painting(glm::ivec2(side * frames), frames);
    for (int frame = 0; frame < frames * frames; frame++) {
        paintFrame(painting, glm::ivec2(frame % frames, frame / frames) * side, glm::ivec2(side), [&](glm::vec2 point) {
            const glm::vec2 pixel = glm::floor(point * (static_cast<float>(side) / 2));
            const bool isInside = glm::max(glm::abs(pixel.x), glm::abs(pixel.y)) < static_cast<float>(side) / 2 - 1;
            return isInside ? paintAt(pixel, (static_cast<float>(frame) + 0.5F) / (frames * frames)) : Paint{};
        });
    }
    return painting;
}

}  // namespace

Painting paintPixelPuff() {
    RandomStream randomStream(41);
    std::vector<glm::vec3> lobes{{0, 0, 7.5F}};
    for (int i = 0; i < 7; i++)
        lobes.emplace_back(
            towards(static_cast<float>(i) / 7 + randomStream.between(0, 0.06F)) * randomStream.between(6.5F, 8.5F),
            randomStream.between(4, 5.6F));
    return paintSprites(32, [&](glm::vec2 pixel, float time) {
        const float growth = 1 - 0.75F * square(square(1 - time));
        // The puff swells, and then each lobe shrinks as a hollow opens from below.
        const float hollow = 13 * glm::smoothstep(0.3F, 1.15F, time) - glm::distance(pixel, {1, -4});
        Paint paint;
        for (const glm::vec3 lobe : lobes) {
            const float radius = lobe.z * growth * (1 - 0.6F * glm::smoothstep(0.5F, 1.0F, time));
            const glm::vec2 offset = (pixel - glm::vec2(lobe) * growth) / radius;
            if (glm::length(offset) > 1 || (time > 0.3F && hollow > 0)) continue;
            const float fromLight = glm::distance(offset, {-0.3F, 0.35F});
            paint = {fromLight < 0.62F ? 1 : (fromLight < 1.02F ? 0.8F : 0.55F), 1};
        }
        return paint;
    });
}

Painting paintPixelStar() {
    return paintSprites(16, [](glm::vec2 pixel, float time) {
        const glm::vec2 sizes = glm::abs(pixel);
        const float far = glm::max(sizes.x, sizes.y);
        const float near = glm::min(sizes.x, sizes.y);
        const float reach = 1 + 5.9F * glm::smoothstep(0.0F, 0.45F, time);
        const float gap = 7.2F * glm::smoothstep(0.45F, 1.15F, time);
        const bool isRay = near == 0 && far <= reach && far >= glm::floor(gap);
        const bool isBody = gap < 1 && far + near <= reach * 0.45F;
        const bool isGlint = near == far && time > 0.3F && time < 0.75F && far == glm::floor(time * 6) + 1;
        return isRay || isBody || isGlint ? Paint{far < reach - 1.5F && !isGlint ? 1 : 0.75F, 1} : Paint{};
    });
}

}  // namespace mote::detail::textures
