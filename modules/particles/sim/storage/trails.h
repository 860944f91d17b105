#pragma once

#include "emitter.h"
#include "trail_history.h"

/// Keeps each particle's `TrailHistory` up to date. For an emitter without per-particle trails, these functions do
/// nothing.
namespace mote::detail {

/// Whether the places are kept along the axes of a local emitter, rather than the world's.
bool hasLocalTrails(const Emitter& emitter);

/// Offers each trail the present position of its particle. The `count` particles of `channels` are those in the slots
/// from `firstSlot` on, or will be. `simToWorld` is where the emitter is at this moment.
void recordTrails(const Emitter& emitter, std::size_t firstSlot, const ChannelTable& channels, std::size_t count,
                  const Pose& simToWorld);
/// As `recordTrails`, for particles that are still as they were born, `seconds` before the end of the tick.
void beginTrails(const Emitter& emitter, std::size_t firstSlot, const ChannelTable& channels, std::size_t count,
                 const float* seconds);

void transformTrails(Emitter& emitter, const Pose& change);
void clearTrails(Emitter& emitter);

}  // namespace mote::detail
