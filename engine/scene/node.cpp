#include <mote/node.h>
#include <mote/scene.h>

#include <algorithm>

#include "model_player.h"
#include "node_access.h"
#include "stable_math.h"

namespace mote {

bool detail::MOTE_QUATERNION_ORDER() noexcept { return true; }
namespace {

bool isFinite(glm::vec3 vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}
bool isFinite(const glm::mat4& matrix) { return std::isfinite(glm::length(matrix * glm::vec4(1))); }

}  // namespace

using detail::NodeAccess;

Node::Node() = default;

Node::~Node() {
    if (scene_ != nullptr && (role_ == Role::Mesh || role_ == Role::Model)) scene_->lists_->meshes.remove(*this);
}

void Node::adopt(std::unique_ptr<Node> child) {
    if (gaps_ > children_.size() / 2) closeGaps();
    Node& node = *children_.emplace_back(std::move(child));
    node.indexInParent_ = children_.size() - 1;
    node.parent_ = this;
    node.markMoved();
    if (scene_ != nullptr) node.attach(*scene_);
}

void Node::attach(Scene& scene) {
    if (std::exchange(scene_, &scene) != nullptr) return;
    detail::SceneLists& lists = *scene.lists_;
    if (role_ == Role::Mesh || role_ == Role::Model) lists.meshes.add(*this);
    if (role_ == Role::Light) NodeAccess::extrasOf(*this).lightPlace.join(lists.lights, *this);
    if (!isPassive_) updatePlace_.join(lists.updated, *this);
    if (animation() != nullptr || (role_ == Role::Model && !static_cast<ModelNode*>(this)->clip().empty()))
        NodeAccess::listAsAnimated(*this);
    const std::size_t earlier = children().size();  // Children that `onAttach` adds are attached by `adopt`.
    onAttach(scene);
    for (std::size_t i = 0; i < std::min(earlier, children().size()); i++) children()[i]->attach(scene);
}

std::unique_ptr<Node> Node::detach() {
    Node& parent = *std::exchange(parent_, nullptr);
    parent.gaps_++;
    return std::move(parent.children_[indexInParent_]);
}

void Node::closeGaps() const {
    std::erase(children_, nullptr);
    gaps_ = 0;
    for (std::size_t i = 0; i < children_.size(); i++) children_[i]->indexInParent_ = i;
}

void Node::remove() {
    if (parent_ == nullptr || isRemoved_) return;
    forEach([](Node& node) { node.isRemoved_ = true; });
    if (scene_ != nullptr && scene_->isUpdating_) {
        scene_->removed_.push_back(this);
    } else {
        detach();
    }
}

bool Node::setParent(Node& parent, bool keepWorldTransform) {
    for (const Node* above = &parent; above != nullptr; above = above->parent_) {
        if (above == this) return false;
    }
    if (parent_ == nullptr || parent.scene_ != scene_ || isRemoved_ || parent.isRemoved_) return false;
    const glm::mat4 local = glm::inverse(parent.worldTransform()) * worldTransform();
    setBone({});
    parent.adopt(detach());
    if (scene_ != nullptr) scene_->lists_->hasTreeChanged = true;
    if (!keepWorldTransform || !isFinite(local)) return true;

    // Shear, which an unevenly scaled parent can ask for, is lost.
    glm::mat3 axes(local);
    position_ = local[3];
    scale_ = {glm::length(axes[0]) * (glm::determinant(axes) < 0 ? -1.0F : 1.0F), glm::length(axes[1]),
              glm::length(axes[2])};
    if (scale_.x * scale_.y * scale_.z == 0) return true;
    for (int axis = 0; axis < 3; axis++) axes[axis] /= scale_[axis];
    rotation_ = glm::normalize(glm::quat_cast(axes));
    return true;
}

Node* Node::find(std::string_view wanted) {
    if (name == wanted) return this;
    for (const std::unique_ptr<Node>& child : children()) {
        if (Node* found = child->find(wanted)) return found;
    }
    return nullptr;
}

void Node::setPosition(glm::vec3 position) {
    if (!isFinite(position)) return;
    position_ = position;
    markMoved();
}

void Node::setRotation(glm::quat rotation) {
    if (!std::isfinite(glm::length(rotation))) return;
    rotation_ = glm::normalize(rotation);
    markMoved();
}

void Node::setEulerAngles(glm::vec3 degrees) {
    if (isFinite(degrees)) setRotation(detail::rotationOfEuler(degrees));
}

void Node::setScale(glm::vec3 scale) {
    if (!isFinite(scale)) return;
    scale_ = scale;
    markMoved();
}

void Node::lookAt(glm::vec3 target, glm::vec3 up) {
    const glm::mat4 toParent = glm::inverse(parentTransform());
    const glm::vec3 forward = glm::normalize(glm::vec3(toParent * glm::vec4(target, 1)) - position_);
    if (!std::isfinite(forward.x)) return;
    up = glm::mat3(toParent) * up;
    if (!(glm::length(glm::cross(forward, up)) > 1e-6F * glm::length(up)))
        up = std::abs(forward.z) < 0.9F ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0);
    const glm::vec3 right = glm::normalize(glm::cross(forward, up));
    setRotation(glm::quat_cast(glm::mat3(right, glm::cross(right, forward), -forward)));
}

const glm::mat4& Node::worldTransform() const {
    if (std::exchange(isWorldStale_, false)) {
        world_ = detail::composeTransform(position_, rotation_, scale_);
        if (parent_ != nullptr) world_ = parentTransform() * world_;
    }
    return world_;
}

glm::mat4 Node::parentTransform() const {
    if (parent_ == nullptr) return glm::mat4(1);
    if (!extras_ || !extras_->boneIndex) return parent_->worldTransform();
    return parent_->worldTransform() *
           NodeAccess::playerOf(static_cast<ModelNode&>(*parent_)).pose.bones[*extras_->boneIndex];
}

bool Node::setBone(std::string_view bone) {
    if (bone.empty() && !extras_) return true;
    const bool isOnModel = parent_ != nullptr && parent_->role_ == Role::Model;
    const std::optional<std::size_t> index =
        isOnModel ? detail::ModelData::of(static_cast<ModelNode*>(parent_)->model()).findBone(bone) : std::nullopt;
    if (!index && !bone.empty()) return false;
    NodeAccess::extrasOf(*this).bone = bone;
    extras_->boneIndex = index;
    markMoved();
    return true;
}

std::string_view Node::bone() const { return extras_ ? std::string_view(extras_->bone) : std::string_view(); }

void Node::setUnscaledTime(bool isUnscaled) {
    hasUnscaledTime_ = isUnscaled;
    markMoved();  // So that the scene's systems read these nodes again.
}

void Node::markMoved() {
    // The descendants of a stale node are stale already, and have reported their moves.
    if (std::exchange(isWorldStale_, true)) return;
    NodeAccess::reportMove(*this);
    for (const std::unique_ptr<Node>& child : children()) child->markMoved();
}

namespace detail {

NodeExtras& NodeAccess::extrasOf(Node& node) {
    if (!node.extras_) node.extras_ = std::make_unique<NodeExtras>();
    return *node.extras_;
}

void NodeAccess::reportMovesTo(NodeList& list, Node& node) {
    node.moveList_ = &list;
    reportMove(node);
}

void NodeAccess::reportMove(Node& node) {
    if (node.moveList_ != nullptr) node.movePlace_.join(*node.moveList_, node);
}

void NodeAccess::listAsAnimated(Node& node) {
    if (node.scene_ != nullptr) extrasOf(node).animatedPlace.join(node.scene_->lists_->animated, node);
}

bool NodeAccess::isBefore(const Node& a, const Node& b) {
    const auto depthOf = [](const Node* node) {
        int depth = 0;
        while ((node = node->parent_) != nullptr) depth++;
        return depth;
    };
    const Node* first = &a;
    const Node* second = &b;
    const int deeperBy = depthOf(first) - depthOf(second);
    for (int i = 0; i < deeperBy; i++) first = first->parent_;
    for (int i = 0; i > deeperBy; i--) second = second->parent_;
    if (first == second) return deeperBy < 0;
    while (first->parent_ != second->parent_) {
        first = first->parent_;
        second = second->parent_;
    }
    return first->indexInParent_ < second->indexInParent_;
}

bool NodeAccess::isUnscaled(const Node& node) {
    return node.hasUnscaledTime_ || (node.parent_ != nullptr && isUnscaled(*node.parent_));
}

std::weak_ptr<Node> NodeAccess::weakPointerTo(Node& node) {
    std::shared_ptr<Node>& self = extrasOf(node).self;
    if (!self) self.reset(&node, [](Node*) {});
    return self;
}

}  // namespace detail
}  // namespace mote
