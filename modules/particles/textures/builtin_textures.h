#pragma once

#include <span>
#include <string_view>

namespace mote::detail {

/// What may follow `builtin:` in `render.texture`.
std::span<const std::string_view> builtinTextureNames();

}  // namespace mote::detail
