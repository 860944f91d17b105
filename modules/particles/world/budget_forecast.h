#pragma once

#include "instance_table.h"

namespace mote::detail {

/// The budget leaves each emitter this many particles for as long as it can, so that a flash or a parent is never lost
/// to a cloud of sparks.
inline constexpr std::size_t fewParticles = 4;

/// Predicts the particle counts that the emitters' rates lead to, and how far to thin each rate to fit the budget.
///
/// A bare cap would let emitters run at full rate and then starve, in waves. So once the world is half full, each
/// steady emitter's rate times its particles' mean life says what it will hold, and rates are thinned ahead of time,
/// from the lowest priority up. Prewarming between ticks goes by the last forecast, so a snapshot holds it.
class BudgetForecast {
public:
    explicit BudgetForecast(std::pmr::memory_resource* memory) : classes_(memory) {}

    /// Call once a tick.
    void update(const InstanceTable& instances, std::size_t budget);

    /// Whether the world is over half full.
    [[nodiscard]] bool isTight() const { return isTight_; }

    /// The fraction of the emitter's births that there is room for.
    [[nodiscard]] double fractionFor(const Instance& instance, const Emitter& emitter) const;

private:
    friend class SaveFormat;

    /// The emitters of one priority.
    struct Class {
        int priority = 0;
        double thinnable = 0;  ///< Live particles that the emitters' rates are heading for, beyond a few each.
        double other = 0;      ///< The rest of the emitters' particles.
        double fraction = 1;   ///< The part of `thinnable` that there is room for.
    };

    std::pmr::vector<Class> classes_;  ///< From the highest priority.
    bool isTight_ = false;
};

}  // namespace mote::detail
