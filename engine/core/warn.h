#pragma once

#include <mote/result.h>

namespace mote::detail {

/// Hands `diagnostic` to `handler`, or prints it if there is no handler.
void report(const WarningHandler& handler, const Diagnostic& diagnostic);
/// As `report`, with the severity of a warning.
void warn(const WarningHandler& handler, Diagnostic diagnostic);

/// Adds `diagnostic`, unless `all` is already longer than anyone would read. The first error is never left out.
void note(Diagnostics& all, Diagnostic diagnostic);
/// True once `note` would add nothing more, so there is no point in reading on.
bool hasTooManyErrors(const Diagnostics& all);

}  // namespace mote::detail
