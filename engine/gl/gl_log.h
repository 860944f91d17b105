#pragma once

#include <mote/result.h>

#include "gl_program.h"

namespace mote::gl {

/// The errors in a driver's log about `pieces`, which were compiled as one text with a line break after each.
/// What names no line is put at the start of the last piece. There is always at least one.
Diagnostics readLog(std::string_view log, std::span<const Source> pieces);

}  // namespace mote::gl
