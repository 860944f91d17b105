#pragma once

#include <array>

#include "mip_levels.h"

namespace mote::detail {

/// Outline `k` of a frame surrounds where it shows more than `2^(faintestOutline + (k - 1) * outlineStep)`, and
/// outline 0 where it shows at all.
inline constexpr std::size_t outlineCount = 8;
inline constexpr float faintestOutline = -10;
inline constexpr float outlineStep = 1.5F;

/// A frame has its outlines once for each of this many mip levels, since filtering spreads a hard edge much further
/// than a soft one. A level's outlines surround those of the finer levels.
inline constexpr std::size_t outlineLevels = 5;

/// Each is an octagon in texture coordinates: the least and the most of `u`, `v`, `(u + v) / 2` and `(u - v + 1) / 2`,
/// as two 16-bit fractions each, the least in the low half. Around no texels, the least is above the most.
using Outlines = std::array<glm::uvec4, outlineLevels * outlineCount>;

Outlines outlinesOf(const Image& image, glm::ivec4 rect, Weighting weighting);

}  // namespace mote::detail
