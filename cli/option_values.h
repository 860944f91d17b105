#pragma once

#include <mote/effect.h>

#include <string>

/// Parsers for option values. Each throws `WrongCall`, naming `option`, if the text is malformed.
namespace mote::cli {

/// `1,2,3` or `[1, 2, 3]`.
glm::vec3 parseVector(const std::string& option, const std::string& text);
/// `#rrggbb` and the like, or three or four numbers.
Color parseColor(const std::string& option, const std::string& text);
/// A number, a vector or a colour.
ParameterValue parseValue(const std::string& option, const std::string& text);
/// `WxH`.
glm::ivec2 parseSize(const std::string& option, const std::string& text);

}  // namespace mote::cli
