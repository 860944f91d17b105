#include <mote/scene.h>

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "node_access.h"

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
    detail::NodeAccess::setRole(*this, detail::NodeAccess::Role::Mesh);
    if (!mesh.data && !mesh.path.empty()) mesh.data = std::make_shared<Mesh>(loadMesh({mesh.path}).value());
}

LightNode::LightNode(Type kind, Color hue, float strength) : type(kind), color(hue), intensity(strength) {
    detail::NodeAccess::setRole(*this, detail::NodeAccess::Role::Light);
}

Light LightNode::light() const {
    const bool isDirectional = type == Type::Directional;
    return {.position = worldTransform()[isDirectional ? 2 : 3],
            .color = color.linear() * intensity,
            .isDirectional = isDirectional,
            .spotDirection = type == Type::Spot ? -glm::vec3(worldTransform()[2]) : glm::vec3(0),
            .spotAngle = spotAngle,
            .spotSoftness = spotSoftness};
}

Scene::Scene() : lists_(std::make_unique<detail::SceneLists>()), root_(std::make_unique<Node>()) {
    root_->attach(*this);
}

Scene::~Scene() { root_.reset(); }  // Nodes still use the systems while they are destroyed.

template <class Work>
void Scene::whileUpdating(Work work) {
    if (std::exchange(isUpdating_, true)) return;
    const auto finish = [this] {
        isUpdating_ = false;
        isSeeking_ = false;
        // A node that was removed after its ancestor isn't listed, so no listed node is destroyed before its turn.
        for (Node* node : removed_) node->detach();
        removed_.clear();
    };
    try {
        work();
    } catch (...) {
        finish();
        throw;
    }
    finish();
}

void Scene::advance(double seconds, double scale) {
    const auto secondsOf = [&](const Node& node) {
        return scale == 1 || detail::NodeAccess::isUnscaled(node) ? seconds : seconds * scale;
    };
    const bool timePasses = seconds > 0 && std::isfinite(seconds);
    unscaledSeconds_ = seconds;
    time_ += timePasses ? seconds * scale : 0;
    lists_->lights.closeGaps();
    lists_->animated.closeGaps();
    lists_->animated.forEach([&](Node& node) { detail::animate(node, timePasses ? secondsOf(node) : 0); });
    if (!isSeeking_) {
        lists_->updated.sortByTree(std::exchange(lists_->hasTreeChanged, false));
        lists_->updated.forEach([&](Node& node) {
            if (!node.isRemoved_) node.onUpdate(secondsOf(node));
        });
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list may grow.
    for (std::size_t i = 0; i < systems_.size(); i++) systems_[i]->update(*this, seconds * scale);
}

void Scene::update(double seconds) {
    whileUpdating([&] { advance(seconds, timeScale > 0 ? std::min(timeScale, 100.0F) : 0); });
}

void Scene::seek(double seconds) {
    constexpr double framesPerSecond = 60;
    constexpr double latest = 3600;
    if (!std::isfinite(seconds)) return;
    whileUpdating([&] {
        isSeeking_ = true;
        time_ = 0;
        lists_->animated.forEach([](Node& node) { detail::animate(node, std::nullopt); });
        for (const std::unique_ptr<SceneSystem>& each : systems_) each->rewindScene(*this);
        const double frames = std::clamp(seconds, 0.0, latest) * framesPerSecond;
        const auto whole = static_cast<int>(frames + 1e-6);
        for (int i = 0; i < whole; i++) advance(1 / framesPerSecond, 1);
        advance(frames - whole > 1e-6 ? (frames - whole) / framesPerSecond : 0, 1);
    });
}

void Scene::shiftOrigin(glm::vec3 newOrigin) {
    const glm::vec3 shift = glm::inverse(glm::mat3(root_->worldTransform())) * newOrigin;
    for (const std::unique_ptr<Node>& child : root_->children()) {
        child->setPosition(child->position() - shift);
        if (child->extras_) child->extras_->originShift += shift;
    }
    for (const std::unique_ptr<SceneSystem>& each : systems_) each->shiftOrigin(newOrigin);
}

}  // namespace mote
