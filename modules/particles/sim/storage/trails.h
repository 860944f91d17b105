#pragma once

#include "emitter.h"
#include "trail_history.h"

/// Keeps each particle's `TrailHistory` up to date. For an emitter without per-particle trails, all of it does nothing.
namespace mote::detail {

/// Whether the places are kept along the axes of a local emitter, rather than the world's.
bool hasLocalTrails(const Emitter& emitter);

/// Offers the present place of each particle. `simToWorld` is where the emitter is at this moment.
void recordTrails(const Emitter& emitter, Slice slots, const Pose& simToWorld);
/// For particles that are still as they were born, `seconds` before the end of the tick.
void beginTrails(const Emitter& emitter, Slice slots, const float* seconds);

void transformTrails(Emitter& emitter, const Pose& change);
void clearTrails(Emitter& emitter);

}  // namespace mote::detail
