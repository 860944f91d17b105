#pragma once

#include "appearance.h"
#include "budget_forecast.h"
#include "placed_list.h"
#include "world_clock.h"

namespace mote::detail {

/// All that decides a world's future, and so all that a snapshot holds.
struct WorldState {
    explicit WorldState(std::pmr::memory_resource* memory)
        : instances(memory), colliders(memory), fields(memory), viewers(memory), forecast(memory) {}

    InstanceTable instances;
    PlacedList<Collider> colliders;
    PlacedList<ForceField> fields;
    std::pmr::vector<Frustum> viewers;
    BudgetForecast forecast;
    glm::dvec3 origin{0};  ///< The sum of all `shiftOrigin` calls.
    WorldClock clock;
    std::uint32_t spawns = 0;  ///< How many instances have been spawned. Their seeds derive from this count.
    std::size_t budget = 0;
    float quality = 1;
    float timeScale = 1;

    /// Sets the instance's speed from its own and the world's. The instance mustn't be asleep.
    void applyTimeScale(Instance& instance) const;

    /// How many more particles the budget allows.
    [[nodiscard]] std::size_t room() const { return budget - std::min(budget, instances.live); }
    /// The present, between ticks.
    [[nodiscard]] Moment now() const { return {true, clock.fraction, clock.tickRate, room()}; }

    /// Brings `surroundings` up to date with the colliders, the fields and the origin.
    void publish(Surroundings& surroundings);

    /// Publishes `surroundings` for the tick that is beginning.
    TickInfo describeTick(Surroundings& surroundings, bool sendsEvents);

    /// Becomes a copy of `other`, in this state's own memory. If memory runs out, the state is left without instances.
    void assign(const WorldState& other);
    /// Removes all instances, colliders, fields and viewers, and returns their memory.
    void reset();
};

/// The data of a `Snapshot`. A snapshot may outlive its world, so it has memory of its own, in one piece.
struct SavedWorld {
    /// `bytes` is about what the original takes.
    SavedWorld(const WorldState& original, std::size_t bytes, const std::shared_ptr<const void>& world)
        : memory(bytes + 1, std::pmr::new_delete_resource()), state(&memory), owner(world) {
        state.assign(original);
    }

    std::pmr::monotonic_buffer_resource memory;
    WorldState state;
    std::weak_ptr<const void> owner;  ///< The identity of the world that the snapshot was taken from.
};

}  // namespace mote::detail
