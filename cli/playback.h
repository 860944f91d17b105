#pragma once

#include <mote/world.h>

#include "commands.h"

namespace mote::cli {

/// Prints its warnings, and throws `Error` with its errors.
Effect loadOrThrow(const std::string& file);

/// Plays copies of one effect as the options of a command ask.
class Playback {
public:
    /// Checks the options, and then loads the file.
    explicit Playback(const PlayOptions& options);

    [[nodiscard]] const Effect& effect() const { return effect_; }
    [[nodiscard]] WorldSettings worldSettings() const;

    /// Each copy gets the next seed.
    EffectHandle spawn(World& world, glm::vec3 place = glm::vec3(0));
    /// In updates of the frame rate's length.
    void play(World& world, double seconds);
    void playFrame(World& world) { update(world, 1 / options_.fps); }

private:
    void update(World& world, double seconds);
    void place(World& world, double time) const;

    const PlayOptions& options_;
    std::optional<glm::dvec3> velocity_;
    std::vector<std::pair<std::string, ParameterValue>> parameters_;
    Effect effect_;
    std::vector<std::pair<EffectHandle, glm::vec3>> copies_;
    double time_ = 0;  ///< Only kept while moving.
    std::int64_t ticks_ = 0;
};

}  // namespace mote::cli
