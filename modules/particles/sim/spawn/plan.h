#pragma once

#include "spawn.h"

/// Which births an emitter wants, as runs. Whether they find room is decided afterwards.
namespace mote::detail {

/// For this tick, by its own schedule. Adds to `batches`, and fills in `request`, which is new.
void planOwn(std::vector<SpawnBatch>& batches, const Task& task, SpawnRequest& request);

/// For this tick, by what its parents' particles set off. `spare` is only for its memory.
SpawnRequest planChild(std::vector<SpawnBatch>& batches, const Task& task, std::span<const Trigger> triggers,
                       std::vector<SubEmitterInstance>& spare);

/// What the next `ticks`, which need not be whole, would bring if the emitter ended up at `pose`. Replaces `batches`.
SpawnRequest planAhead(std::vector<SpawnBatch>& batches, const Instance& instance, const Emitter& emitter,
                       const Pose& pose, float ticks);

}  // namespace mote::detail
