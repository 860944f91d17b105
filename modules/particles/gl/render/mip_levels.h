#pragma once

#include <mote/image.h>

#include <functional>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace mote::detail {

/// Whether a texture's colours are weighted by alpha when they are filtered. They are not if the texture is
/// premultiplied, or if the blend mode ignores alpha.
enum class Weighting {
    ByAlpha,
    None,
    Premultiply,  ///< As `None`, for a texture that isn't premultiplied yet.
    /// For an image from `builtinFineAlpha`. The image is white, so the levels' red, green and blue hold its alpha
    /// again, magnified 4, 16 and 128 times: at a high intensity, the steps of eight bits would show as rings.
    FineAlpha,
};

/// The alpha of a pixel from `builtinFineAlpha`, from 0 to 255.
inline float fineAlphaOf(Image::Pixel pixel) { return pixel.a + (pixel.r - 128.0F) / 255; }

/// Cuts `rect` out of `image` and repeats its last row and column up to `cell`, whose sides are powers of two. Then
/// calls `visit(level, pixels)` for that cell and for each halving, until a side is 1.
void forEachLevel(const Image& image, glm::ivec4 rect, glm::ivec2 cell, Weighting weighting,
                  const std::function<void(int, const Image&)>& visit);

}  // namespace mote::detail
