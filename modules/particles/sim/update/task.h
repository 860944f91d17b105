#pragma once

#include "instance.h"

namespace mote::detail {

/// One tick of one emitter of one instance.
struct Task {
    Instance* instance = nullptr;
    Emitter* emitter = nullptr;
    /// Where the emitter's tick lies in the world's, which runs from 0 to 1.
    float start = 1;
    float end = 1;
    std::uint32_t order = 0;  ///< The task's rank within its tick, by which the budget breaks ties.

    /// Prefetches what a block reads of the instance and the row.
    void prefetchInputs() const {
        prefetch(&emitter->schedule);
        prefetch(&emitter->frame, sizeof(Frame) + cacheLineBytes / 4);
        prefetch(&instance->parameters);
    }
};

/// What is the same for all tasks of a tick.
struct TickInfo {
    const Surroundings& surroundings;
    double worldTime = 0;  ///< At the start of the world's tick.
    double worldTickSeconds = 0;
    bool sendsEvents = false;
    double unseenSeconds = 0;  ///< In a replay: the seconds of the replay that are left after this tick.
};

/// The kinds of event that the game wants from this task's particles.
inline WhenMask reportedFor(const TickInfo& tick, const Task& task) {
    const EventFilter filter = tick.sendsEvents ? task.instance->events : EventFilter{};
    return (filter.deaths ? maskOf(When::Death) : 0) | (filter.collisions ? maskOf(When::Collision) : 0);
}

/// The kinds of event that sub-emitters or the game want from this task's particles.
inline WhenMask watchedFor(const TickInfo& tick, const Task& task) {
    return task.emitter->program->triggers | reportedFor(tick, task);
}

/// Some of the particles or births of a task that is too large for one thread.
struct TaskPart {
    Slice range{};                  ///< Slots, or numbers of births, from a multiple of `blockSize`.
    std::uint64_t* dead = nullptr;  ///< A bit for each particle or birth of the whole task.
    TriggerRange triggers{};
    Bounds trails{};  ///< Around the segments that the trails have gained.
};

}  // namespace mote::detail
