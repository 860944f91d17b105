#pragma once

#include "instance.h"

namespace mote::detail {

/// Applies a world's quality, from 0 to 1, to each emitter of the instance. Call this whenever the quality or the
/// instance's effect, parameters or rate scale have changed.
void applyQuality(Instance& instance, float quality);

}  // namespace mote::detail
