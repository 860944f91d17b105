#pragma once

#include <mote/image.h>

#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace mote::detail {

/// What may follow `builtin:` in `render.texture`.
std::span<const std::string_view> builtinTextureNames();

/// The columns and rows of a built-in flipbook. One of each for a still or an unknown name.
glm::ivec2 builtinTextureGrid(std::string_view name);

/// A built-in still that is all white, with more than eight bits of alpha: each pixel's red says what rounding took
/// from its alpha, from minus half a step at 0 to half a step at 255. Nothing for any other name.
std::optional<Image> builtinFineAlpha(std::string_view name);

/// Whether the path names neither a file nor a built-in texture. An empty one names nothing, and misses nothing.
bool isTextureMissing(const std::string& path);

}  // namespace mote::detail
