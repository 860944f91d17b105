#pragma once

#include <glm/glm.hpp>
#include <vector>

/// What all built-in textures share. A frame spans -1 to 1 each way, with +Y up.
namespace mote::detail::textures {

struct Paint {
    float grey = 1;  ///< sRGB.
    float alpha = 0;
};

struct Painting {
    explicit Painting(glm::ivec2 itsSize, int frames = 1)
        : size(itsSize), framesPerSide(frames), pixels(static_cast<std::size_t>(size.x * size.y)) {}

    glm::ivec2 size;
    int framesPerSide;
    std::vector<Paint> pixels;  ///< In rows from the top.
};

/// Frames along each side of a flipbook, and pixels along each side of a frame.
inline constexpr int framesPerSide = 8;
inline constexpr int frameSide = 128;

inline float square(float x) { return x * x; }

/// 1 in the middle, falling smoothly to 0 at the rim, so that the quad's edges don't show.
inline float vignette(glm::vec2 point) { return square(glm::max(1 - glm::dot(point, point), 0.0F)); }

/// Fills `size` pixels from the top left `corner` with `painter(point)`.
template <class Painter>
void paintFrame(Painting& painting, glm::ivec2 corner, glm::ivec2 size, const Painter& painter) {
    for (int y = 0; y < size.y; y++) {
        for (int x = 0; x < size.x; x++) {
            const int index = (corner.y + y) * painting.size.x + corner.x + x;
            painting.pixels[static_cast<std::size_t>(index)] =
                painter((glm::vec2(x, size.y - 1 - y) + 0.5F) / glm::vec2(size) * 2.0F - 1.0F);
        }
    }
}

template <class Painter>
Painting paintStill(glm::ivec2 size, const Painter& painter) {
    Painting painting(size);
    paintFrame(painting, {0, 0}, size, painter);
    return painting;
}

template <class Alpha>
Painting paintWhite(glm::ivec2 size, const Alpha& alphaAt) {
    return paintStill(size, [&](glm::vec2 point) { return Paint{.alpha = alphaAt(point)}; });
}

inline float bell(float distance, float width) { return glm::exp(-square(distance / width)); }

/// Adds two lights without the flat spot that clipping their sum would leave.
inline float screen(float a, float b) { return a + b - a * b; }

inline constexpr float wholeTurn = 6.2831853F;

/// The unit vector `turns` counter-clockwise from +X.
inline glm::vec2 towards(float turns) { return {glm::cos(turns * wholeTurn), glm::sin(turns * wholeTurn)}; }
/// The inverse of `towards`, from 0 to 1.
inline float turnsOf(glm::vec2 point) { return glm::atan(-point.y, -point.x) / wholeTurn + 0.5F; }

/// `painterAt(time)` gives the painter of a frame. Time runs from 0 to just short of 1, so whatever has a period of 1
/// loops.
template <class PainterAt>
Painting paintFlipbook(const PainterAt& painterAt) {
    constexpr int frames = framesPerSide * framesPerSide;
    Painting painting(glm::ivec2(framesPerSide * frameSide), framesPerSide);
    for (int frame = 0; frame < frames; frame++) {
        const glm::ivec2 cell(frame % framesPerSide, frame / framesPerSide);
        paintFrame(painting, cell * frameSide, glm::ivec2(frameSide), painterAt(static_cast<float>(frame) / frames));
    }
    return painting;
}

}  // namespace mote::detail::textures
