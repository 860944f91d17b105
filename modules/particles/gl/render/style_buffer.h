#pragma once

#include "atlas.h"

namespace mote::detail {

/// Styles as the shaders read them. Each has four texels:
///
/// 0. the first texel of its frames, their count, the first texel of its ramp or 0, and its blend mode;
/// 1. intensity, alpha cutoff, distortion and softness;
/// 2. the pivot, the least size in pixels, and the near fade;
/// 3. whether it is lit, and whether the texture repeats along x.
///
/// After all those come the ramps, and the frames with two texels each: corner and size; page and coarsest level.
/// The atlas must have placed the styles' textures.
void layOutStyles(std::span<const Style> styles, Atlas& atlas, std::vector<glm::vec4>& texels);

}  // namespace mote::detail
