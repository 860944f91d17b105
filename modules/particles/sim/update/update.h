#pragma once

#include "workspace.h"

/// Steps the existing particles of a pool through a tick. spawn.h does the newborn.
namespace mote::detail {

/// Steps the particles of these rows of one pool, records their trails, and removes the dead and counts them in the
/// workspace. Small rows share blocks.
void updateParticles(Workspace& workspace, const TickInfo& tick, std::span<const Task> tasks);

/// Call once for a task that is stepped in parts, before the first part.
void prepareUpdate(Workspace& workspace, const TickInfo& tick, const Task& task);
/// Steps some pages of one row. Only marks the dead, and doesn't remove them.
void updateParticles(Workspace& workspace, const TickInfo& tick, const Task& task, TaskPart& part);

}  // namespace mote::detail
