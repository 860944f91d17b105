#pragma once

#include "replayer.h"

namespace mote::detail {

/// Applies `lod` and `offscreen`: what the viewers' distance and sight do to an instance.
///
/// A group of emitters that is out of sight may fall asleep, and then only accumulates `lag`. An instance whose groups
/// are all asleep and have no particles moves to the world's sleepers.
class Visibility {
public:
    Visibility(WorldState& state, const Surroundings& surroundings, Workspace& workspace, Replayer& replayer,
               std::pmr::memory_resource* memory)
        : state_(state), surroundings_(surroundings), workspace_(workspace), replayer_(replayer), seen_(memory) {}

    /// Call at the start of a tick: the sleepers that a viewer sees go back among the ticking instances.
    void checkSleepers();
    /// Call before each tick of an instance that `watchesViewers`.
    void update(Instance& instance);
    /// Moves the instance to the sleepers if nothing can happen to it until it is seen. The caller then takes it out
    /// of the ticking ones.
    bool putToSleep(Instance& instance);
    /// Moves a sleeper back among the ticking instances, so that its visibility is retested. Its emitters stay asleep.
    void resumeTicking(Instance& instance);
    /// Has the instance's sleeping emitters catch up with the present.
    void wake(Instance& instance);

    void releaseMemory() { release(seen_); }

private:
    [[nodiscard]] bool isInSight(Instance& instance, std::size_t groupIndex);
    /// Skips the part of a sleeping group's lag that needn't be simulated, and with `wakes` simulates the rest.
    void catchUp(Instance& instance, const GroupProgram& group, bool wakes);
    /// Brings a sleeper's clocks up to the world's.
    void creditSleep(Instance& instance);

    WorldState& state_;
    const Surroundings& surroundings_;
    Workspace& workspace_;
    Replayer& replayer_;
    std::pmr::vector<std::uint32_t> seen_;
};

}  // namespace mote::detail
