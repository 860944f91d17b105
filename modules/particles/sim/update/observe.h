#pragma once

#include "workspace.h"

namespace mote::detail {

/// A block as it entered the tick. The arrays are only there if births are watched.
struct TickStart {
    Numbers dt{};
    VectorArray position{};
    VectorArray velocity{};
    float* age = nullptr;
};

inline WhenMask reportedFor(const TickInfo& tick, const Task& task) {
    const EventFilter filter = tick.sendsEvents ? task.instance->events : EventFilter{};
    return (filter.deaths ? maskOf(When::Death) : 0) | (filter.collisions ? maskOf(When::Collision) : 0);
}

/// What sub-emitters or the game want to know about this emitter's particles.
inline WhenMask watchedFor(const TickInfo& tick, const Task& task) {
    return task.emitter->program->triggers | reportedFor(tick, task);
}

/// Adds what happened in a block that has just been stepped to the workspace's triggers and events.
void observeBlock(BlockContext& context, Workspace& workspace, const TickInfo& tick, const Task& task,
                  const TickStart& tickStart);

}  // namespace mote::detail
