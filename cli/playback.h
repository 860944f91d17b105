#pragma once

#include <mote/world.h>

#include "commands.h"

namespace mote::cli {

/// Loads an effect. Prints the file's warnings, and throws `Error` with its errors.
Effect loadOrThrow(const std::string& file, bool printsWarnings = true);

void checkPlayOptions(const PlayOptions& options);
WorldSettings worldSettingsFor(const PlayOptions& options, WarningHandler onWarning);

using Settings = std::vector<std::pair<std::string, ParameterValue>>;
/// The parameter values given with `--set`.
Settings parseSettings(const PlayOptions& options);

/// Calls `update` with the length of each whole frame in `seconds`, and then with the remainder, which may be 0.
void forEachUpdate(double seconds, double fps, const std::function<void(double)>& update);

/// Plays copies of one effect as the options of a command ask.
class Playback {
public:
    /// Checks the options, and then loads the file.
    explicit Playback(const PlayOptions& options, bool printsWarnings = true);

    /// Is called after each update of `play`, to run the GPU's ticks.
    std::function<void()> afterUpdate;

    [[nodiscard]] const Effect& effect() const { return effect_; }

    /// Spawns one more copy of the effect, with the next seed.
    EffectHandle spawn(World& world, glm::vec3 place = glm::vec3(0));
    /// Advances the world by `seconds`, in updates of one frame each.
    void play(World& world, double seconds);
    void playFrame(World& world) { update(world, 1 / options_.fps); }

private:
    void update(World& world, double seconds);
    void travelTo(World& world, double time);

    const PlayOptions& options_;
    std::optional<glm::dvec3> velocity_;
    Settings parameters_;
    Effect effect_;
    std::vector<std::pair<EffectHandle, glm::vec3>> copies_;
    double time_ = 0;   ///< Seconds played. Only counted with `--move`.
    double shown_ = 0;  ///< The time that the world has been updated to.
    std::int64_t ticks_ = 0;
};

}  // namespace mote::cli
