#pragma once

#include <mote/emitter_def.h>
#include <mote/scene.h>

#include <algorithm>

#include "frustum.h"

namespace mote::tools {

inline glm::vec3 middleOf(const Box& box) { return (box.min + box.max) / 2.0F; }

/// The eye position from which the camera sees all of `box`. It lies along the unit vector `back` from `target`.
inline glm::vec3 eyeToSee(const Box& box, const Camera& camera, glm::vec3 target, glm::vec3 back) {
    const glm::vec3 right = glm::normalize(glm::cross(glm::vec3(0, 1, 0), back));
    const glm::vec3 up = glm::cross(back, right);
    const float slope = std::tan(glm::radians(camera.fieldOfView / 2));
    float distance = 0.1F;
    for (const glm::vec3 corner : detail::cornersOf(box.min - target, box.max - target)) {
        const float reach = std::max(std::abs(glm::dot(corner, right)) / camera.aspect, std::abs(glm::dot(corner, up)));
        distance = std::max(distance, glm::dot(corner, back) + reach / slope);
    }
    return target + back * distance;
}

/// Places and aims the camera, and sets its depth range to hold `box`.
inline void aim(Camera& camera, const Box& box, glm::vec3 eye, glm::vec3 target) {
    camera.setPosition(eye);
    camera.lookAt(target);
    camera.farPlane = 2 * (glm::distance(eye, middleOf(box)) + glm::distance(box.min, box.max)) + 1;
    camera.nearPlane = std::max(0.01F, camera.farPlane * 1e-5F);
}

inline constexpr Box emptyStage{glm::vec3(-1), glm::vec3(1)};

}  // namespace mote::tools
