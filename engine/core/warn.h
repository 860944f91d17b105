#pragma once

#include <mote/result.h>

namespace mote {

/// Hands `diagnostic` to `handler`, or prints it if there is no handler.
void report(const WarningHandler& handler, const Diagnostic& diagnostic);
/// The same, as a warning.
void warn(const WarningHandler& handler, Diagnostic diagnostic);

}  // namespace mote
