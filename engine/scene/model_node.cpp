#include <cmath>

#include "model_player.h"
#include "node_access.h"

namespace mote {

void detail::reportNewPose(ModelNode& node) {
    NodeAccess::reportMove(node);
    for (const std::unique_ptr<Node>& child : node.children()) {
        if (!child->bone().empty()) NodeAccess::markMoved(*child);
    }
}

ModelNode::ModelNode(const Model& model) : player_(std::make_unique<detail::ModelPlayer>(model)) {
    detail::NodeAccess::setRole(*this, detail::NodeAccess::Role::Model);
}

ModelNode::~ModelNode() {
    // Children are destroyed after the pose, and may still ask for their transforms.
    for (const std::unique_ptr<Node>& child : children()) child->setBone({});
}

const Model& ModelNode::model() const { return player_->model; }

void ModelNode::setModel(const Model& model) {
    if (model == player_->model) return;
    const detail::ModelData& data = detail::ModelData::of(model);
    auto player = std::make_unique<detail::ModelPlayer>(model);
    player->current = {data.findClip(clip()), clipOptions(), player_->current.played};
    player->poseCount = player_->poseCount;
    player->endBlend();
    player_ = std::move(player);
    for (const std::unique_ptr<Node>& child : children()) {
        if (!child->bone().empty()) detail::NodeAccess::extrasOf(*child).boneIndex = data.findBone(child->bone());
    }
    detail::reportNewPose(*this);
}

bool ModelNode::play(std::string_view clip, const ClipOptions& options) {
    const detail::Clip* found = detail::ModelData::of(model()).findClip(clip);
    if (found == nullptr && !clip.empty()) return false;
    const ClipOptions sane{options.fade > 0 ? std::min(options.fade, 1e6F) : 0, options.loop,
                           options.speed > 0 ? std::min(options.speed, 100.0F) : 0};
    detail::ClipPlayback& current = player_->current;
    if (found == current.clip && (found == nullptr || !current.isFinished())) {
        if (current.options.loop != sane.loop) current.played = current.time();
        current.options = sane;
        return true;
    }
    player_->start(found, sane);
    detail::NodeAccess::listAsAnimated(*this);
    detail::reportNewPose(*this);
    return true;
}

std::string_view ModelNode::clip() const {
    return player_->current.clip != nullptr ? std::string_view(player_->current.clip->name) : std::string_view();
}

const ClipOptions& ModelNode::clipOptions() const { return player_->current.options; }

double ModelNode::clipTime() const { return player_->current.time(); }

bool ModelNode::isClipFinished() const { return player_->current.clip != nullptr && player_->current.isFinished(); }

void ModelNode::seekClip(double seconds) {
    if (!std::isfinite(seconds)) return;
    player_->current.played = std::max(seconds, 0.0);
    player_->endBlend();
    detail::reportNewPose(*this);
}

bool ModelNode::hasJustPassed(std::string_view clip, float seconds) const {
    const detail::ClipPlayback& step = player_->lastStep;
    if (step.clip == nullptr || step.clip->name != clip || seconds > step.clip->length) return false;
    double moment = seconds;
    if (const double length = step.clip->length; step.options.loop && length > 0)
        moment += std::max(std::ceil((player_->lastStepStart - moment) / length), 0.0) * length;
    return moment >= player_->lastStepStart && moment < step.played;
}

std::optional<glm::mat4> ModelNode::boneTransform(std::string_view bone) const {
    const std::optional<std::size_t> index = detail::ModelData::of(model()).findBone(bone);
    return index ? std::optional(worldTransform() * player_->pose.bones[*index]) : std::nullopt;
}

}  // namespace mote
