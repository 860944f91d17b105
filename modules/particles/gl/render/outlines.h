#pragma once

#include <array>

#include "mip_levels.h"

namespace mote::detail {

/// Outline `k` of a frame surrounds the texels whose alpha is above `2^(faintestOutline + (k - 1) * outlineStep)`, and
/// outline 0 surrounds all that aren't transparent.
inline constexpr std::size_t outlineCount = 8;
inline constexpr float faintestOutline = -10;
inline constexpr float outlineStep = 1.5F;

/// A frame has its outlines once for each of this many mip levels, since filtering spreads a hard edge much further
/// than a soft one. A level's outlines surround those of the finer levels.
inline constexpr std::size_t outlineLevels = 5;

/// Each outline is an octagon in texture coordinates: the minimum and the maximum of `u`, `v`, `(u + v) / 2` and
/// `(u - v + 1) / 2`, as 16-bit fractions with the minimum in the low half. An empty outline's minimum is above its
/// maximum.
using Outlines = std::array<glm::uvec4, outlineLevels * outlineCount>;

Outlines outlinesOf(const Image& image, glm::ivec4 rect, Weighting weighting);

}  // namespace mote::detail
