#pragma once

#include <mote/render_def.h>

#include "sampler.h"

namespace mote::detail {

/// The value's components, filled up with zeros, or as an opaque colour. Those of a parameter are its scale; a texture
/// has none.
glm::dvec4 numbersIn(const UniformValue& value);

/// The uniform's curve, still to be bound. Nothing if it has none.
std::optional<Sampler> curveOf(const Uniform& uniform);

bool isFinite(const UniformValue& value);

constexpr bool isNameLetter(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Where GLSL first has this name as a whole word, or `npos`.
std::size_t findName(std::string_view code, std::string_view name);

}  // namespace mote::detail
