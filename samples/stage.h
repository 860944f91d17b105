#pragma once

#include <mote/camera_controls.h>
#include <mote/scene_file.h>
#include <mote/scene_renderer.h>

#include <algorithm>
#include <utility>

namespace sample {

/// A scene in a window, seen through a camera that the user steers.
class Stage {
public:
    static constexpr std::string_view controls =
        "Drag to turn, right-drag to pan, wheel to zoom. F flies (W A S D Q E) or orbits again. Esc quits.\n";

    explicit Stage(mote::Window& shownIn) : window(shownIn) {}

    mote::Window& window;
    mote::Scene scene;

    /// The scene's camera, which is added if there is none.
    mote::Camera& camera() { return scene.camera != nullptr ? *scene.camera : scene.root().add<mote::Camera>(); }

    void placeCamera(glm::vec3 position, glm::vec3 target) {
        camera().setPosition(position);
        camera().lookAt(target);
        orbit_.target = target;
    }

    /// Adds a scene file's nodes, and orbits what its camera looks at.
    mote::Status load(const std::filesystem::path& path) {
        mote::Status status = mote::loadScene(scene, path);
        if (scene.camera == nullptr) {
            placeCamera({0, 2, 6}, {0, 1, 0});
            return status;
        }
        camera().setParent(scene.root());
        // A camera has a direction but no target, so take the point where it looks past the world's upright axis.
        const glm::vec3 eye = camera().position();
        const glm::vec3 forward = camera().rotation() * glm::vec3(0, 0, -1);
        const glm::vec3 level(forward.x, 0, forward.z);
        const float distance = -glm::dot(eye, level) / std::max(glm::dot(level, level), 0.01F);
        orbit_.target = eye + forward * (distance > 0.5F ? distance : std::max(glm::length(eye), 5.0F));
        return status;
    }

    void steer(mote::Input input) {
        // What the mouse travelled before a button went down is no part of the drag.
        if (!std::exchange(wasDragging_, input.leftButton || input.middleButton || input.rightButton))
            input.mouseMotion = glm::vec2(0);
        flies_ = flies_ != input.wasPressed('f');
        if (flies_) return fly_.update(camera(), input);

        const float lowest = std::min(camera().position().y, 0.15F);
        orbit_.update(camera(), input);
        const glm::vec3 eye = camera().position();
        if (eye.y < lowest) placeCamera({eye.x, lowest, eye.z}, orbit_.target);
    }

    mote::RenderStats draw(mote::SceneRenderer& renderer) {
        const glm::ivec2 size = window.size();
        camera().aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
        return renderer.render(scene, camera().view(), size);
    }

private:
    mote::OrbitControl orbit_;
    mote::FlyControl fly_;
    bool flies_ = false;
    bool wasDragging_ = false;
};

}  // namespace sample
