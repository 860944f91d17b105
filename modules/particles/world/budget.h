#pragma once

#include "spawn.h"

namespace mote::detail {

/// Shares a world's particle budget out among its emitters.
///
/// A bare cap would let emitters run at full rate and then starve, in waves. So once the world is half full, each
/// steady emitter's rate times its particles' mean life says what it is heading for, and rates are thinned ahead of
/// time, from the lowest priority up. The cap itself then only has bursts to deal with.
class Budget {
public:
    /// Call once a tick, with every instance that has particles or may get some.
    void forecast(std::span<const Instance> instances, std::span<const std::uint32_t> slots, std::size_t live,
                  std::size_t budget);

    /// Sets `kept` and `granted`, and counts what is dropped. May reorder `list`.
    void grant(std::span<SpawnRequest> list, std::size_t room) const;

private:
    struct Class {
        int priority = 0;
        double steady = 0;  ///< Particles that its rates are heading for.
        double other = 0;
        double share = 1;
    };

    [[nodiscard]] double shareOf(const Task& task) const;

    std::vector<Class> classes_ = std::vector<Class>(16);  ///< From the highest priority.
    bool isTight_ = false;
};

}  // namespace mote::detail
