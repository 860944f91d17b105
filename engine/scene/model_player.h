#pragma once

#include <mote/model_node.h>

#include "model_data.h"

namespace mote::detail {

/// The playback state of one animation clip.
struct ClipPlayback {
    const Clip* clip = nullptr;  ///< Null is the rest pose.
    ClipOptions options{};
    double played = 0;  ///< The clip's own seconds, which go on past its end.

    /// The time within the clip: wrapped for a loop, and otherwise clamped.
    [[nodiscard]] double time() const;
    [[nodiscard]] bool isFinished() const { return clip == nullptr || (!options.loop && played >= clip->length); }
};

/// A model's pose, and the clips that move it.
struct ModelPlayer {
    explicit ModelPlayer(const Model& shown) : model(shown), pose(ModelData::of(shown)) {}

    Model model;
    ModelPose pose;
    std::uint64_t poseCount = 0;  ///< Rises whenever `pose` changes.
    ClipPlayback current;
    ClipPlayback lastStep;     ///< `current` after the last update.
    double lastStepStart = 0;  ///< `current.played` before the last update.

    void start(const Clip* clip, const ClipOptions& options);
    /// Returns whether the pose has changed.
    bool advance(double seconds);
    /// Poses the model by `current` alone.
    void endBlend();
    /// Seconds from the clip's start to its end. Infinite for a loop.
    [[nodiscard]] double length() const;

private:
    void updatePose();

    /// The clip that is fading out. If a blend was interrupted, this is empty and the pose in `from_` fades out
    /// instead.
    std::optional<ClipPlayback> previous_;
    std::vector<LocalTransform> from_;
    double blendLeft_ = 0;
    double blendLength_ = 0;
};

/// Reports a changed pose to the scene, and to the children that are attached to the model's bones.
void reportNewPose(ModelNode& node);

}  // namespace mote::detail
