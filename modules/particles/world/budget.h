#pragma once

#include "heap.h"
#include "spawn_request.h"

namespace mote::detail {

/// Shares a world's particle budget out among its emitters.
///
/// A bare cap would let emitters run at full rate and then starve, in waves. So once the world is half full, each
/// steady emitter's rate times its particles' mean life says what it is heading for, and rates are thinned ahead of
/// time, from the lowest priority up. The cap itself then only has bursts to deal with.
class Budget {
public:
    explicit Budget(std::pmr::memory_resource* memory) : classes_(memory), byPriority_(memory) {}

    /// Call once a tick, with every instance that has particles or may get some.
    void forecast(std::span<const Instance> instances, std::span<const std::uint32_t> slots, std::size_t live,
                  std::size_t budget);

    /// Sets `kept` and `granted`, and counts what is dropped.
    void grant(std::span<SpawnRequest> requests, std::size_t room);

    void releaseMemory() {
        release(classes_);
        release(byPriority_);
        isTight_ = false;
    }

private:
    /// The emitters of one priority.
    struct Class {
        int priority = 0;
        double steady = 0;    ///< Live particles that the emitters' rates are heading for.
        double other = 0;     ///< The emitters' particles beyond `steady`.
        double fraction = 1;  ///< The part of the emitters' rates that there is room for.
    };

    /// The fraction of the task's births that the forecast has room for.
    [[nodiscard]] double fractionFor(const Task& task) const;
    /// Grants room from the highest priority down, when not all requests fit.
    void grantByPriority(std::span<SpawnRequest> requests, std::size_t room);

    std::pmr::vector<Class> classes_;  ///< From the highest priority.
    std::pmr::vector<SpawnRequest*> byPriority_;
    bool isTight_ = false;  ///< The world is over half full.
};

}  // namespace mote::detail
