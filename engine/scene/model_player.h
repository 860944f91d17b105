#pragma once

#include <mote/model_node.h>

#include "model_data.h"

namespace mote::detail {

/// One clip as it plays.
struct ClipPlay {
    const Clip* clip = nullptr;  ///< Null is the rest pose.
    ClipOptions options{};
    double played = 0;  ///< The clip's own seconds, which go on past its end.

    /// Within the clip.
    [[nodiscard]] double time() const;
    [[nodiscard]] bool isFinished() const { return clip == nullptr || (!options.loop && played >= clip->length); }
};

/// A model's pose, and the clips that move it.
struct ModelPlayer {
    explicit ModelPlayer(const Model& shown) : model(shown), pose(ModelData::of(shown)) {}

    Model model;
    ModelPose pose;
    std::uint64_t poseCount = 0;  ///< Rises whenever `pose` changes.
    ClipPlay current;
    ClipPlay lastStep;         ///< `current` after the last update.
    double lastStepStart = 0;  ///< Its `played` before that update.

    void start(const Clip* clip, const ClipOptions& options);
    /// Returns whether the pose has changed.
    bool advance(double seconds);
    /// Poses the model by `current` alone.
    void endBlend();
    /// Seconds from the clip's start to its end. Infinite for a loop.
    [[nodiscard]] double length() const;

private:
    void updatePose();

    /// What is fading out: a clip that plays on, or else the pose in `from_`, where a blend was interrupted.
    std::optional<ClipPlay> previous_;
    std::vector<LocalTransform> from_;
    double blendLeft_ = 0;
    double blendLength_ = 0;
};

/// Tells the scene, and the children on the model's bones.
void reportNewPose(ModelNode& node);

}  // namespace mote::detail
