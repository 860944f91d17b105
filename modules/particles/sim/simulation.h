#pragma once

#include "event_queue.h"
#include "frustum.h"
#include "looks.h"
#include "placed_list.h"
#include "stepper.h"

namespace mote::detail {

/// All that a snapshot holds.
struct WorldState {
    const void* owner = nullptr;
    std::vector<Instance> instances;
    std::vector<std::uint32_t> freeSlots;
    /// The slots of those that have particles or may get some. Others cost nothing.
    std::vector<std::uint32_t> listed;
    PlacedList<Collider> colliders;
    PlacedList<ForceField> fields;
    std::vector<Frustum> viewers;
    glm::dvec3 origin{0};
    std::int64_t ticks = 0;
    double share = 0;  ///< Of a tick that has passed since the last.
    std::uint32_t spawns = 0;
    std::size_t live = 0;
    std::size_t budget = 0;
};

/// What is behind a `World`.
class Simulation {
public:
    explicit Simulation(WorldSettings worldSettings);
    static Simulation& of(const World& world) { return *world.simulation_; }

    const WorldSettings settings;
    WorldState state;
    Surroundings surroundings;
    Stepper stepper;
    EventQueue events;
    /// Outside the state, so that handles from after a snapshot stay stale once it is restored.
    std::uint64_t lastSerial = 0;

    /// Lets `ticks` pass, which need not be whole.
    void advance(double ticks);

    [[nodiscard]] Instance* find(EffectHandle handle);
    /// The same for calls that change its particles or its emission: one that sleeps catches up first, or the call
    /// would take effect in its past.
    [[nodiscard]] Instance* findAwake(EffectHandle handle);
    /// Has it ticked from now on, until it has finished.
    void wake(Instance& instance);
    void destroy(Instance& instance);
    void clear(Instance& instance);
    void clear(Emitter& emitter);
    void publishSurroundings();

    [[nodiscard]] std::size_t room() const { return state.budget > state.live ? state.budget - state.live : 0; }
    [[nodiscard]] Moment now() const { return {true, state.share, settings.tickRate, room()}; }
    /// What an emitter's `lag` holds for each of its ticks.
    [[nodiscard]] std::int64_t lagPerTick() const { return settings.tickRate * tickUnits; }

    // Playing apart from the world's clock (catch_up.cpp). None of it sends events.

    void prewarm(Instance& instance);
    /// Simulates one group for `ticks` of its own.
    void replay(Instance& instance, const GroupProgram& group, std::int64_t ticks);
    /// Of `ticks` that a group is behind, passes over those whose particles would be dead by the end, and returns
    /// how many are left.
    std::int64_t skipAhead(Instance& instance, const GroupProgram& group, std::int64_t ticks);

private:
    /// The tick ends at `frameShare` of the frame.
    void tick(float frameShare);
    void collectDue(Instance& instance);
    void runDue();
    void finishTick(Instance& instance);
    void endFrame(bool timePassed);
    [[nodiscard]] TickInfo tickInfo(bool sendsEvents) const;

    // Distance and sight (viewers.cpp).
    void heedViewers(Instance& instance);
    void catchUp(Instance& instance, const GroupProgram& group, bool wakes);
    [[nodiscard]] bool isInSight(Instance& instance, std::size_t groupIndex);

    bool isAdvancing_ = false;
    std::vector<Task> due_;
    std::vector<Task> replayed_;
};

}  // namespace mote::detail
