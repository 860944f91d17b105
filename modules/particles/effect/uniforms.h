#pragma once

#include <mote/render_def.h>

#include "sampler.h"

namespace mote::detail {

/// The value as four numbers: padded with zeros, or for three numbers with 1. A parameter gives its scale, and a
/// texture zeros.
glm::dvec4 numbersIn(const UniformValue& value);

/// The uniform's curve, which is yet to be resolved by `bind`. Nothing if the uniform has none.
std::optional<Sampler> curveOf(const Uniform& uniform);

bool isFinite(const UniformValue& value);

constexpr bool isNameLetter(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// The offset at which `code` first has `name` as a whole word, or `npos`.
std::size_t findName(std::string_view code, std::string_view name);

}  // namespace mote::detail
