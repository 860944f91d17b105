#pragma once

#include "backends.h"
#include "call_guard.h"
#include "stepper.h"

namespace mote::detail {

/// Plays an instance apart from the world's clock: to prewarm it, to seek, or to catch up after a sleep. None of that
/// sends events.
class Replayer {
public:
    Replayer(WorldState& state, Surroundings& surroundings, CallGuard& guard, Backends& backends, Stepper& stepper)
        : state_(state), surroundings_(surroundings), guard_(guard), backends_(backends), stepper_(stepper) {}

    /// Does what has to be done before an instance's next tick, if anything: chooses its back ends, and prewarms it.
    void prepare(Instance& instance);
    /// Takes an instance that has just been restarted to `seconds` after that.
    /// With `skips`, what would be dead by the end isn't simulated.
    void seek(Instance& instance, double seconds, bool skips = false);
    /// Simulates one group for `ticks` of its own.
    void replay(Instance& instance, const GroupProgram& group, std::int64_t ticks);
    /// Skips those of the `ticks` that a group is behind whose particles would be dead by the end. Returns how many
    /// ticks are left to simulate.
    std::int64_t skipAhead(Instance& instance, const GroupProgram& group, std::int64_t ticks);

private:
    WorldState& state_;
    Surroundings& surroundings_;
    CallGuard& guard_;
    Backends& backends_;
    Stepper& stepper_;
};

}  // namespace mote::detail
