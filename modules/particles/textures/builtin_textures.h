#pragma once

#include <mote/image.h>

#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace mote::detail {

/// The names that may follow `builtin:` for a texture.
std::span<const std::string_view> builtinTextureNames();

/// The columns and rows of a built-in flipbook. 1 by 1 for a single image or an unknown name.
glm::ivec2 builtinTextureGrid(std::string_view name);

/// A white, single-frame built-in texture with more than eight bits of alpha: each pixel's red holds what rounding took
/// from its alpha, from minus half a step at 0 to half a step at 255. Nothing for any other name.
std::optional<Image> builtinFineAlpha(std::string_view name);

/// Whether the path names neither a file nor a built-in texture. An empty path doesn't count as missing.
bool isTextureMissing(const std::string& path);

}  // namespace mote::detail
