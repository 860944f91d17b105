#pragma once

#include <mote/image.h>

#include <glm/glm.hpp>

/// What all built-in textures share. A frame spans -1 to 1 each way, with +Y up.
namespace mote::detail::textures {

struct Paint {
    float grey = 1;  ///< sRGB.
    float alpha = 0;
};

/// Frames along each side of a flipbook, and pixels along each side of a frame.
inline constexpr int framesPerSide = 8;
inline constexpr int frameSide = 128;

inline float square(float x) { return x * x; }

/// 1 in the middle, falling smoothly to 0 at the rim, so that no quad shows.
inline float vignette(glm::vec2 point) { return square(glm::max(1 - glm::dot(point, point), 0.0F)); }

/// Fills `size` pixels from the top left `corner` with `painter(point)`.
template <class Painter>
void paintFrame(Image& image, glm::ivec2 corner, glm::ivec2 size, const Painter& painter) {
    // Rounds by counting halves, since a call of `round` costs as much as a lookup of noise.
    const auto byte = [](float fraction) {
        return static_cast<std::uint8_t>(static_cast<int>(glm::clamp(fraction, 0.0F, 1.0F) * 510 + 1) / 2);
    };
    for (int y = 0; y < size.y; y++) {
        for (int x = 0; x < size.x; x++) {
            const Paint paint = painter((glm::vec2(x, size.y - 1 - y) + 0.5F) / glm::vec2(size) * 2.0F - 1.0F);
            const std::uint8_t grey = byte(paint.grey);
            image.at(corner.x + x, corner.y + y) = Image::Pixel(grey, grey, grey, byte(paint.alpha));
        }
    }
}

template <class Painter>
Image paintStill(glm::ivec2 size, const Painter& painter) {
    Image image(size.x, size.y);
    paintFrame(image, {0, 0}, size, painter);
    return image;
}

/// `painterAt(time)` gives the painter of a frame. Time runs from 0 to just short of 1, so whatever has a period of 1
/// loops.
template <class PainterAt>
Image paintFlipbook(const PainterAt& painterAt) {
    constexpr int frames = framesPerSide * framesPerSide;
    Image image(framesPerSide * frameSide, framesPerSide * frameSide);
    for (int frame = 0; frame < frames; frame++) {
        const glm::ivec2 cell(frame % framesPerSide, frame / framesPerSide);
        paintFrame(image, cell * frameSide, glm::ivec2(frameSide), painterAt(static_cast<float>(frame) / frames));
    }
    return image;
}

}  // namespace mote::detail::textures
