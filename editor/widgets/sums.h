#pragma once

#include <optional>
#include <string_view>

namespace mote::editor {

/// Evaluates numbers joined by `+`, `-`, `*` and `/`, with the usual precedence. Nothing for a lone number, for other
/// text, or if the result isn't finite.
std::optional<double> resultOfSum(std::string_view text);

}  // namespace mote::editor
