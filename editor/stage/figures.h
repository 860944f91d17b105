#pragma once

#include "preview.h"

namespace mote::editor {

struct EmitterFigures {
    std::string name{};
    Counts counts{};
    BackendChoice backend{};
    double microseconds = 0;  ///< Of the CPU, for one tick of its particles.
    int neededRoom = 0;       ///< What `max_particles` should be. 0 unless it is dropping births.
};

/// Watches one effect's emitters.
class Figures {
public:
    /// Call it each frame. `node` may be null.
    void update(const Preview& preview, const EffectNode* node);

    std::vector<EmitterFigures> emitters;

private:
    struct Baseline {
        Counts counts{};
        std::int64_t firstTick = 0;
        double seconds = 0;
        std::int64_t ticks = 0;
    };

    std::vector<Baseline> baselines_;
    const EffectNode* node_ = nullptr;
    std::uint64_t take_ = 0;
};

}  // namespace mote::editor
