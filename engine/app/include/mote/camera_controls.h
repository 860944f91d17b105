#pragma once

#include <mote/node.h>
#include <mote/window.h>

/// `OrbitControl` and `FlyControl` read the camera's transform on each call, so a program can switch between them or
/// move the camera itself. Both expect the camera to be a child of an untransformed node.
namespace mote {

/// Circles a point: the left button turns, the right or middle one pans, and the wheel moves in and out.
struct OrbitControl {
    glm::vec3 target{0};

    void update(Node& camera, const Input& input);
};

/// Flies with W, A, S and D, sinks with Q and rises with E; Shift is faster. Dragging looks around.
struct FlyControl {
    float speed = 3;  ///< Metres a second. The mouse wheel changes this speed.

    void update(Node& camera, const Input& input);
};

}  // namespace mote
