#pragma once

#include <glm/vec2.hpp>
#include <span>
#include <string>
#include <string_view>

namespace mote::detail {

/// What may follow `builtin:` in `render.texture`.
std::span<const std::string_view> builtinTextureNames();

/// The columns and rows of a built-in flipbook. One of each for a still or an unknown name.
glm::ivec2 builtinTextureGrid(std::string_view name);

/// Whether the path names neither a file nor a built-in texture. An empty one names nothing, and misses nothing.
bool isTextureMissing(const std::string& path);

}  // namespace mote::detail
