#pragma once

#include "spawn.h"

/// Which births an emitter wants, as runs. Whether they find room is decided afterwards.
namespace mote::detail {

/// For this tick, by its own schedule. Adds to `runs`, and fills in `births`, which is new.
void planOwn(std::vector<Run>& runs, const Task& task, Births& births);

/// For this tick, by what its parents' particles set off. `spare` is only for its memory.
Births planChild(std::vector<Run>& runs, const Task& task, std::span<const Trigger> triggers,
                 std::vector<Source>& spare);

/// What the next `ticks`, which need not be whole, would bring if the emitter ended up at `pose`. Replaces `runs`.
Births planAhead(std::vector<Run>& runs, const Instance& instance, const Emitter& emitter, const Pose& pose,
                 float ticks);

}  // namespace mote::detail
