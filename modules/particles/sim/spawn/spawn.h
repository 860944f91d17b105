#pragma once

#include "workspace.h"

/// Turns granted requests into particles. Births are made in a block of their own, which small requests of one pool
/// share, and are then copied into their slots.
namespace mote::detail {

/// Makes the slots for a request's granted births. This may allocate a page, so only one thread may call it at a time.
inline void makeRoom(SpawnRequest& request) {
    Emitter& emitter = *request.task.emitter;
    request.firstSlot = emitter.storage.append(request.granted);
    emitter.spawned += request.granted;
}

/// Fills the slots of these requests of one pool, and takes the newborn to the end of the tick. Removes those that
/// have died by then, and counts them in the workspace.
void spawnParticles(Workspace& workspace, const TickInfo& tick, std::span<const SpawnRequest> requests);
/// Spawns some of the births of one request. Only marks the dead, and doesn't remove them.
void spawnParticles(Workspace& workspace, const TickInfo& tick, const SpawnRequest& request, TaskPart& part);

/// Fills the slots of one request between ticks, with particles of age 0, and removes those that `init` kills.
/// `frame` places the particles, and their trails start from `newest`.
void spawnAtOnce(Workspace& workspace, const Surroundings& surroundings, const SpawnRequest& request,
                 const Frame& frame, const Frame& newest);

}  // namespace mote::detail
