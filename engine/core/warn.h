#pragma once

#include <mote/result.h>

namespace mote {

/// Hands `diagnostic` to `handler` as a warning, or prints it if there is no handler.
void warn(const WarningHandler& handler, Diagnostic diagnostic);

}  // namespace mote
