#pragma once

#include <mote/result.h>

#include "gl_program.h"

namespace mote::gl {

/// The errors in a driver's log about `pieces`, which were compiled as one text with a line break after each. An error
/// without a line is put at the start of the last piece. The result is never empty.
Diagnostics readLog(std::string_view log, std::span<const Source> pieces);

}  // namespace mote::gl
