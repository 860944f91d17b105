#pragma once

#include <mote/particle_nodes.h>

#include "playback.h"

namespace mote::cli {

bool isSceneFile(const std::string& file);
/// Adds the default lighting for an effect that is shown by itself.
void lightPlainly(Scene& scene);

/// What `render` shows: a scene file, or one effect under default lighting. It starts at time 0.
class Subject {
public:
    /// Loading prints its warnings only if `isFirst`.
    Subject(const PlayOptions& options, bool isFirst, const WarningHandler& onWarning);

    Scene scene;

    [[nodiscard]] World& world() const { return *world_; }
    /// Makes `renderer` run the GPU emitters after each update.
    void attach(SceneRenderer& renderer);
    void play(double seconds);
    /// The bounds of all that is playing now.
    [[nodiscard]] std::optional<Box> bounds() const;
    [[nodiscard]] bool hasDropped() const;

    /// Plays on until everything repeats every `period` seconds, with the births of the period that begins at `start`.
    /// False, with nothing done, if particles live too long for that, or keyframes or clips move the scene.
    bool makePeriodic(double start, double period);

private:
    void applySettings(const PlayOptions& options);
    [[nodiscard]] std::vector<EffectHandle> playing() const;
    void finish() const;

    double fps_;
    SceneRenderer* renderer_ = nullptr;
    std::optional<Playback> playback_;
    World* world_ = nullptr;
};

}  // namespace mote::cli
