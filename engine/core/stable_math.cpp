#include "stable_math.h"

#include <cmath>
#include <numbers>

namespace mote::detail {

glm::vec2 directionOfDegrees(float degrees) {
    if (!std::isfinite(degrees)) return {1, 0};
    const double wrapped = std::fmod(static_cast<double>(degrees), 360.0);
    const double quarters = std::round(wrapped / 90);
    const double x = (wrapped - quarters * 90) * (std::numbers::pi / 180);
    double cosine = 1;
    double sine = 1;
    for (int n = 12; n > 0; n -= 2) {
        cosine = 1 - cosine * x * x / (n * (n - 1));
        sine = 1 - sine * x * x / (n * (n + 1));
    }
    glm::vec2 direction(static_cast<float>(cosine), static_cast<float>(sine * x));
    for (int turn = (static_cast<int>(quarters) + 4) % 4; turn > 0; turn--) direction = {0 - direction.y, direction.x};
    return direction;
}

float decay(float x) {
    if (!(x < 80)) return 0;
    const double halvings = std::floor(x * std::numbers::log2e + 0.5);
    const double rest = halvings * std::numbers::ln2 - x;
    double sum = 1;
    for (int n = 9; n > 0; n--) sum = 1 + sum * rest / n;
    return static_cast<float>(std::ldexp(sum, -static_cast<int>(halvings)));
}

glm::quat rotationOfEuler(glm::vec3 degrees) {
    const auto about = [degrees](int axis) {
        const glm::vec2 half = directionOfDegrees(degrees[axis] / 2);
        glm::vec3 imaginary(0);
        imaginary[axis] = half.y;
        return glm::quat(half.x, imaginary);
    };
    return about(1) * about(0) * about(2);
}

glm::vec3 eulerOf(glm::quat rotation) {
    const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
    const double level = std::hypot(axes[2].x, axes[2].z);
    // Looking straight up or down, y and z turn about the same axis.
    const bool isLocked = level < 1e-5;
    const glm::dvec3 radians(std::atan2(-axes[2].y, level),
                             isLocked ? std::atan2(-axes[0].z, axes[0].x) : std::atan2(axes[2].x, axes[2].z),
                             isLocked ? 0 : std::atan2(axes[0].y, axes[1].y));
    return glm::round(glm::degrees(radians) * 1e3) / 1e3 + 0.0;
}

glm::mat4 composeTransform(glm::vec3 position, glm::quat rotation, glm::vec3 scale) {
    glm::mat4 transform = glm::mat4_cast(rotation);
    for (int axis = 0; axis < 3; axis++) transform[axis] *= scale[axis];
    transform[3] = glm::vec4(position, 1);
    return transform;
}

}  // namespace mote::detail
