#pragma once

#include "evictor.h"
#include "spawn_request.h"

namespace mote::detail {

/// Decides how many of the births that are wanted find room under the world's budget.
///
/// The `BudgetForecast` has thinned steady rates ahead of time. What still doesn't fit is granted from the highest
/// priority down, and within one priority to the emitters that have the fewest particles. A birth may evict particles
/// of a lower priority, and those of emitters that have more than twice as many particles as its own.
class Budget {
public:
    Budget(WorldState& state, Evictor::Reporting reporting, std::pmr::memory_resource* memory)
        : state_(state), evictor_(state, reporting, memory), byPriority_(memory), uncapped_(memory) {}

    /// Call before each tick, replay or `emit`.
    void begin() { evictor_.forget(); }

    /// Thins the requests of one sub-emitter level of a tick: sets `kept` and `granted`, and counts what is dropped.
    /// In a replay, `unseenSeconds` pass before anything is drawn. Births that won't live that long evict nothing.
    void grant(std::span<SpawnRequest> requests, double unseenSeconds);

    /// For births on request, which aren't thinned: lowers `granted` to what finds room.
    void grantAtOnce(SpawnRequest& request);

    void releaseMemory() {
        evictor_.releaseMemory();
        release(byPriority_);
        release(uncapped_);
    }

private:
    /// Lowers the `granted` of requests of one priority to fit `room`, after any evictions. Returns the room left.
    std::size_t distribute(std::span<SpawnRequest* const> requests, std::size_t room, bool mayEvict);

    WorldState& state_;
    Evictor evictor_;
    std::pmr::vector<SpawnRequest*> byPriority_;
    std::pmr::vector<std::size_t> uncapped_;  ///< What each request would be granted without the budget.
};

}  // namespace mote::detail
