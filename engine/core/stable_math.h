#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

/// Functions that give the same bits everywhere, which those of `<cmath>` don't promise. They use only arithmetic that
/// IEEE 754 defines exactly.
namespace mote::detail {

/// The cosine (x) and sine (y). Exact at multiples of 90.
glm::vec2 directionOfDegrees(float degrees);

/// e to the power of `-x`, for `x >= 0`.
float decay(float x);

/// Turns about z first, then x, then y.
glm::quat rotationOfEuler(glm::vec3 degrees);
/// Its inverse, for files: rounded so that angles which were typed come back as they were. This one does use libm.
glm::vec3 eulerOf(glm::quat rotation);

/// Scales, then turns, then moves.
glm::mat4 composeTransform(glm::vec3 position, glm::quat rotation, glm::vec3 scale);

}  // namespace mote::detail
