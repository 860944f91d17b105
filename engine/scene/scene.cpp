#include <mote/scene.h>

#include <glm/gtc/matrix_transform.hpp>

namespace mote {

Camera::~Camera() {
    if (scene() == nullptr) return;
    if (scene()->camera == this) scene()->camera = nullptr;
    std::erase(scene()->otherCameras, this);
}

void Camera::onAttach(Scene& scene) {
    if (scene.camera == nullptr) scene.camera = this;
}

View Camera::view() const {
    const glm::mat4& world = worldTransform();
    const glm::vec3 eye = world[3];
    const glm::mat4 turn = glm::lookAt(glm::vec3(0), -glm::vec3(world[2]), glm::vec3(world[1]));
    const float top = height / 2;
    return {glm::translate(turn, -eye),
            projection == Projection::Perspective
                ? glm::perspective(glm::radians(fieldOfView), aspect, nearPlane, farPlane)
                : glm::ortho(-top * aspect, top * aspect, -top, top, nearPlane, farPlane),
            mask};
}

MeshNode::MeshNode(Asset<Mesh> shape, Color surface) : mesh(std::move(shape)), color(surface) {
    if (!mesh.data && !mesh.path.empty()) mesh.data = std::make_shared<Mesh>(loadMesh({mesh.path}).value());
}

Light LightNode::light() const {
    const bool isDirectional = type == Type::Directional;
    return {.position = worldTransform()[isDirectional ? 2 : 3],
            .color = color.linear() * intensity,
            .isDirectional = isDirectional};
}

Scene::Scene() : root_(std::make_unique<Node>()) { root_->attach(*this); }

Scene::~Scene() { root_.reset(); }  // Nodes still use the systems while they are destroyed.

void Scene::update(double seconds) {
    if (std::exchange(isUpdating_, true)) return;
    try {
        // From a list, since a node may change the tree.
        updating_.clear();
        root_->forEach([this](Node& node) { updating_.push_back(&node); });
        for (Node* node : updating_) {
            if (!node->isRemoved_) node->onUpdate(seconds);
        }
        // NOLINTNEXTLINE(modernize-loop-convert): the list may grow.
        for (std::size_t i = 0; i < systems_.size(); i++) systems_[i]->update(*this, seconds);
    } catch (...) {
        finishUpdate();
        throw;
    }
    finishUpdate();
}

void Scene::finishUpdate() {
    isUpdating_ = false;
    // One that was removed after an ancestor isn't listed, so none of these has gone with an earlier one.
    for (Node* node : removed_) node->detach();
    removed_.clear();
}

void Scene::shiftOrigin(glm::vec3 newOrigin) {
    const glm::vec3 shift = glm::inverse(glm::mat3(root_->worldTransform())) * newOrigin;
    for (const std::unique_ptr<Node>& child : root_->children()) child->setPosition(child->position() - shift);
    for (const std::unique_ptr<SceneSystem>& each : systems_) each->shiftOrigin(newOrigin);
}

}  // namespace mote
