#include "effect_links.h"

#include <mote/shapes.h>

#include "model_player.h"
#include "node_access.h"
#include "program.h"

namespace mote {
namespace detail {
namespace {

bool hasOpenMeshShape(const EmitterProgram& emitter) {
    const auto* shape = emitter.definition->shape.as<MeshShape>();
    return shape != nullptr && shape->file.path.empty();
}

}  // namespace

bool awaitsSurface(const Effect& effect) {
    return std::ranges::any_of(EffectProgram::of(effect).emitters, hasOpenMeshShape);
}

const ModelNode* modelAbove(const Node& node) {
    const Node* above = node.parent();
    while (above != nullptr && NodeAccess::roleOf(*above) != NodeAccess::Role::Model) above = above->parent();
    return static_cast<const ModelNode*>(above);
}

void EffectLinks::updateParameters(EffectNode& node) const {
    for (const Followed& each : followed) {
        if (const Node* target = each.node.lock().get())
            node.world().setPoint(node.handle(), each.parameter, target->worldPosition());
    }
}

void EffectLinks::updateSurface(EffectNode& node) {
    const Node* source = surface.lock().get();
    if (source == nullptr) return;
    const auto* model = dynamic_cast<const ModelNode*>(source);
    const ModelPlayer* player = model != nullptr ? &NodeAccess::playerOf(*model) : nullptr;
    const Mesh* mesh = model == nullptr ? static_cast<const MeshNode*>(source)->mesh.data.get() : nullptr;
    const EffectProgram& effect = EffectProgram::of(node.effect());
    const SurfaceState now{player != nullptr ? static_cast<const void*>(player) : mesh,
                           player != nullptr ? player->poseCount : 0,
                           glm::inverse(node.worldTransform()) * source->worldTransform(), &effect};
    if (now.shape == nullptr || std::exchange(given_, now) == now) return;
    if (player != nullptr) player->pose.writeSurface(ModelData::of(player->model), positions_, indices_);
    if (mesh != nullptr) std::tie(positions_, indices_) = std::tie(mesh->positions, mesh->indices);
    for (glm::vec3& position : positions_) position = now.towardsEffect * glm::vec4(position, 1);
    for (const EmitterProgram& emitter : effect.emitters) {
        if (hasOpenMeshShape(emitter)) node.world().setMesh(node.handle(), emitter.name, positions_, indices_);
    }
}

void EffectLinks::obeyCues(EffectNode& node) {
    const ModelNode* model = cues.empty() ? nullptr : modelAbove(node);
    if (model == nullptr) return;
    if (const ClipCue* held = heldCue_ && *heldCue_ < cues.size() ? &cues[*heldCue_] : nullptr;
        held != nullptr && (model->clip() != held->clip || model->isClipFinished() || model->clipTime() < held->time ||
                            model->clipTime() >= held->until.value_or(0))) {
        node.stop();
        heldCue_.reset();
    }
    for (std::size_t i = 0; i < cues.size(); i++) {
        if (!model->hasJustPassed(cues[i].clip, cues[i].time)) continue;
        if (std::exchange(restartsAtNextCue, false)) {
            node.restart();
        } else {
            // Stopped first, since `play` doesn't start over an effect that is still emitting.
            node.stop();
            node.play();
        }
        heldCue_ = cues[i].until ? std::optional(i) : std::nullopt;
    }
}

}  // namespace detail

void ClipCue::describe(Fields& fields) {
    fields.add("clip", clip).role(detail::FieldRole::ClipName).help("The name of one of the model's clips.");
    fields.add("time", time).unit("s").atLeast(0).help("The moment of the clip at which the effect plays.");
    fields.add("until", until).unit("s").atLeast(0).help("Stops the effect at this moment, or when the clip changes.");
    fields.require(!until || *until > time, "until", "'until' must be after 'time'");
}

detail::EffectLinks& EffectNode::ownLinks() {
    static_cast<void>(world());  // Throws while the node is in no scene.
    if (!links_) links_ = std::make_unique<detail::EffectLinks>();
    links_->place.join(system_->linked_, *this);
    return *links_;
}

bool EffectNode::followNode(std::string_view parameter, Node* target) {
    if (target != nullptr && !world().setPoint(handle(), parameter, target->worldPosition())) return false;
    std::vector<detail::EffectLinks::Followed>& followed = ownLinks().followed;
    std::erase_if(followed, [parameter](const auto& each) { return each.parameter == parameter; });
    if (target != nullptr) followed.push_back({std::string(parameter), detail::NodeAccess::weakPointerTo(*target)});
    return true;
}

bool EffectNode::emitFromNode(Node* surface) {
    const bool isSolid = dynamic_cast<ModelNode*>(surface) != nullptr || dynamic_cast<MeshNode*>(surface) != nullptr;
    if (surface != nullptr && (!isSolid || !detail::awaitsSurface(effect()))) return false;
    ownLinks().surface = surface != nullptr ? detail::NodeAccess::weakPointerTo(*surface) : std::weak_ptr<Node>();
    links_->updateSurface(*this);
    return true;
}

void EffectNode::setCues(std::vector<ClipCue> cues) { ownLinks().cues = std::move(cues); }

}  // namespace mote
