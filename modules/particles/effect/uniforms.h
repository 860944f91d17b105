#pragma once

#include <mote/render_def.h>

namespace mote::detail {

/// Its components, filled up with zeros. Those of a parameter are its scale; a texture has none.
glm::dvec4 numbersIn(const UniformValue& value);

bool isFinite(const UniformValue& value);

}  // namespace mote::detail
