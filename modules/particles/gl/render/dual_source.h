#pragma once

#include "draw_calls.h"

namespace mote::detail {

/// Tests dual-source blending on one pixel, since some drivers offer it and get it wrong. Call `prepareDrawing` first.
bool blendsTwoSources(const gl::Context& context, const DrawCalls& calls);

}  // namespace mote::detail
