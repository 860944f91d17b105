#include <mote/camera_controls.h>

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

constexpr float degreesPerWindowHeight = 180;

/// Turns the camera to look along `forward`, and then by a mouse drag. The pitch stops short of straight up and down.
void turn(Node& camera, glm::vec3 forward, glm::vec2 drag) {
    const float yaw = glm::degrees(std::atan2(-forward.x, -forward.z)) - drag.x * degreesPerWindowHeight;
    const float pitch =
        glm::degrees(std::atan2(forward.y, std::hypot(forward.x, forward.z))) - drag.y * degreesPerWindowHeight;
    camera.setEulerAngles({std::clamp(pitch, -89.0F, 89.0F), yaw, 0});
}

}  // namespace

void OrbitControl::update(Node& camera, const Input& input) {
    const glm::vec3 toTarget = target - camera.position();
    const float distance = std::clamp(glm::length(toTarget) * std::pow(0.9F, input.wheel), 0.05F, 1e4F);
    turn(camera, toTarget, input.leftButton ? input.mouseMotion : glm::vec2(0));
    if (input.rightButton || input.middleButton)
        target += camera.rotation() * glm::vec3(-input.mouseMotion.x, input.mouseMotion.y, 0) * distance;
    camera.setPosition(target + camera.rotation() * glm::vec3(0, 0, distance));
}

void FlyControl::update(Node& camera, const Input& input) {
    speed = std::clamp(speed * std::pow(1.2F, input.wheel), 0.01F, 1e3F);
    turn(camera, camera.rotation() * glm::vec3(0, 0, -1),
         input.leftButton || input.rightButton ? input.mouseMotion : glm::vec2(0));
    const auto along = [&input](char back, char forth) {
        return (input.isHeld(forth) ? 1.0F : 0.0F) - (input.isHeld(back) ? 1.0F : 0.0F);
    };
    const glm::vec3 way =
        camera.rotation() * glm::vec3(along('a', 'd'), 0, along('w', 's')) + glm::vec3(0, along('q', 'e'), 0);
    camera.setPosition(camera.position() +
                       way * (speed * (input.shift ? 4.0F : 1.0F) * static_cast<float>(input.seconds)));
}

}  // namespace mote
