#include "world_state.h"

namespace mote::detail {

void WorldState::publish(Surroundings& surroundings) {
    colliders.publish(surroundings.colliders);
    fields.publish(surroundings.fields);
    surroundings.origin = origin;
}

TickInfo WorldState::describeTick(Surroundings& surroundings, bool sendsEvents) {
    publish(surroundings);
    return {surroundings, clock.seconds(), 1.0 / clock.tickRate, sendsEvents};
}

void WorldState::applyTimeScale(Instance& instance) const {
    const double factor = instance.hasUnscaledTime ? 1 : timeScale;
    instance.timeScale =
        std::min<std::int64_t>(std::llround(static_cast<double>(instance.ownTimeScale) * factor), 100 * tickUnits);
}

void WorldState::assign(const WorldState& other) {
    origin = other.origin;
    clock = other.clock;
    spawns = other.spawns;
    budget = other.budget;
    quality = other.quality;
    timeScale = other.timeScale;
    try {
        instances.assign(other.instances);
        colliders = other.colliders;
        fields = other.fields;
        colliders.markAllChanged();
        fields.markAllChanged();
        viewers = other.viewers;
        forecast = other.forecast;
    } catch (...) {
        // A partly copied state is inconsistent, so none of it is kept.
        reset();
        throw;
    }
}

void WorldState::reset() {
    std::pmr::memory_resource* memory = viewers.get_allocator().resource();
    instances.reset();
    colliders = PlacedList<Collider>(memory);
    fields = PlacedList<ForceField>(memory);
    release(viewers);
    forecast = BudgetForecast(memory);
}

}  // namespace mote::detail
