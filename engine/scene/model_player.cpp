#include "model_player.h"

#include <cmath>

namespace mote::detail {

double ClipPlayback::time() const {
    if (clip == nullptr || clip->length <= 0) return 0;
    return options.loop ? std::fmod(played, clip->length) : std::min<double>(played, clip->length);
}

void ModelPlayer::start(const Clip* clip, const ClipOptions& options) {
    const bool isBlending = blendLeft_ > 0;
    previous_ = isBlending ? std::nullopt : std::optional(current);
    from_ = pose.locals;
    // A model's first clip would otherwise blend in from its bind pose.
    blendLeft_ = blendLength_ = current.clip != nullptr || isBlending ? options.fade : 0;
    current = {clip, options};
    updatePose();
}

bool ModelPlayer::advance(double seconds) {
    const bool moves = seconds > 0 && (blendLeft_ > 0 || (!current.isFinished() && current.options.speed > 0));
    lastStepStart = current.played;
    current.played += seconds * current.options.speed;
    lastStep = current;
    if (!moves) return false;
    if (previous_) previous_->played += seconds * previous_->options.speed;
    blendLeft_ -= seconds;
    updatePose();
    return true;
}

void ModelPlayer::endBlend() {
    blendLeft_ = 0;
    previous_.reset();
    lastStep = {};
    updatePose();
}

double ModelPlayer::length() const {
    if (current.clip == nullptr || current.options.speed == 0) return 0;
    return current.options.loop ? forever : current.clip->length / current.options.speed;
}

void ModelPlayer::updatePose() {
    const ModelData& data = ModelData::of(model);
    sampleClip(data, current.clip, static_cast<float>(current.time()), pose.locals);
    if (blendLeft_ > 0) {
        if (previous_) sampleClip(data, previous_->clip, static_cast<float>(previous_->time()), from_);
        const auto weight = static_cast<float>(1 - blendLeft_ / blendLength_);
        for (std::size_t i = 0; i < from_.size(); i++) {
            LocalTransform& to = pose.locals[i];
            to = {glm::mix(from_[i].position, to.position, weight), glm::slerp(from_[i].rotation, to.rotation, weight),
                  glm::mix(from_[i].scale, to.scale, weight)};
        }
    }
    pose.resolve(data);
    poseCount++;
}

}  // namespace mote::detail
