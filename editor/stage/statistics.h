#pragma once

#include "preview.h"

namespace mote::editor {

/// One line of the statistics panel.
struct EmitterRow {
    std::string name{};
    Counts counts{};
    BackendChoice backend{};
    double microseconds = 0;  ///< CPU time for one tick of one instance.
    int neededCapacity = 0;   ///< What `max_particles` should be. 0 unless the emitter is dropping births.
};

/// What one instance of an effect costs.
struct EffectCost {
    std::size_t particles = 0;
    double microseconds = 0;  ///< CPU time for a tick, as a mean since the effect last changed.
};

/// Watches one effect's emitters.
class Statistics {
public:
    /// Refreshes the rows; call once a frame. `node` may be null.
    void update(const Preview& preview, const EffectNode* node);

    [[nodiscard]] EffectCost costOf(const EffectNode& node) const;

    std::vector<EmitterRow> emitters;

private:
    /// The earlier statistics that an emitter's present ones are compared with.
    struct Baseline {
        Counts counts{};
        double time = 0;  ///< The instance's time when `counts` was taken.
        EmitterStatistics cost{};
    };

    std::vector<EffectStatistics> effects_;
    std::vector<Baseline> baselines_;
    const EffectNode* node_ = nullptr;
    std::uint64_t revision_ = 0;
};

}  // namespace mote::editor
