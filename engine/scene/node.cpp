#include <mote/node.h>
#include <mote/scene.h>

#include <algorithm>

#include "stable_math.h"

namespace mote {
namespace {

bool isFinite(glm::vec3 vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}
bool isFinite(const glm::mat4& matrix) { return std::isfinite(glm::length(matrix * glm::vec4(1))); }

}  // namespace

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
    const std::size_t earlier = children().size();  // Those that `onAttach` adds are attached as they come.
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
    parent.adopt(detach());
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
    const glm::mat4 toParent = parent_ != nullptr ? glm::inverse(parent_->worldTransform()) : glm::mat4(1);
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
        if (parent_ != nullptr) world_ = parent_->worldTransform() * world_;
    }
    return world_;
}

void Node::markMoved() {
    // Below a stale node all are stale already.
    if (std::exchange(isWorldStale_, true)) return;
    for (const std::unique_ptr<Node>& child : children()) child->markMoved();
}

}  // namespace mote
