#pragma once

#include <array>

#include "mip_levels.h"

namespace mote::detail {

/// Outline `k` of a frame surrounds the texels that show more than `2^(faintestOutline + (k - 1) * outlineStep)`, and
/// outline 0 those that show at all.
inline constexpr std::size_t outlineCount = 8;
inline constexpr float faintestOutline = -10;
inline constexpr float outlineStep = 1.5F;

/// Each is an octagon in texture coordinates: the least and the most of `u`, `v`, `(u + v) / 2` and `(u - v + 1) / 2`,
/// as two 16-bit fractions each, the least in the low half. Around no texels, the least is above the most.
using Outlines = std::array<glm::uvec4, outlineCount>;

Outlines outlinesOf(const Image& image, glm::ivec4 rect, Weighting weighting);

}  // namespace mote::detail
