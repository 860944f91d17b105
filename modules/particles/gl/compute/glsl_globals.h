#pragma once

#include <set>
#include <string_view>

namespace mote::detail {

/// Adds the names that GLSL declares outside any function or struct: variables, functions, types and uniforms.
void findGlobals(std::string_view code, std::set<std::string_view>& names);

}  // namespace mote::detail
