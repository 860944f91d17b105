#include <mote/camera_controls.h>

#include "support/support.h"

using namespace test;

TEST_CASE("orbiting keeps the distance and faces the target, and the wheel moves in") {
    Node camera;
    camera.setPosition({1, 0, 5});
    OrbitControl orbit{{1, 0, 0}};
    orbit.update(camera, {.mouseMotion = {-0.5F, 0}, .leftButton = true});
    CHECK_NEAR(camera.position(), glm::vec3(6, 0, 0), 1e-4);
    CHECK_NEAR(camera.rotation() * glm::vec3(0, 0, -1), glm::vec3(-1, 0, 0), 1e-5);
    orbit.update(camera, {.mouseMotion = {9, 9}, .wheel = 1});
    CHECK_NEAR(camera.position(), glm::vec3(5.5, 0, 0), 1e-4);
}

TEST_CASE("flying goes where the camera looks") {
    Node camera;
    Input input{.seconds = 2, .mouseMotion = {0.5F, 0}, .rightButton = true};
    input.keysHeld['w'] = input.keysHeld['e'] = true;
    FlyControl{.speed = 3}.update(camera, input);
    CHECK_NEAR(camera.position(), glm::vec3(6, 6, 0), 1e-4);
}
