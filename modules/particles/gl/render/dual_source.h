#pragma once

#include "draw_calls.h"

namespace mote::detail {

/// Blends one pixel with two sources, and looks at the result: some drivers offer this and get it wrong. Needs
/// `prepareDrawing`.
bool blendsTwoSources(const gl::Context& context, const DrawCalls& calls);

}  // namespace mote::detail
