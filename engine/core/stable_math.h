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

/// The rotation about z first, then x, then y.
glm::quat rotationOfEuler(glm::vec3 degrees);
/// The inverse of `rotationOfEuler`, for files: rounded so that typed angles come back as they were. Uses libm, unlike
/// the other functions here.
glm::vec3 eulerOf(glm::quat rotation);

/// Scales, then turns, then moves.
glm::mat4 composeTransform(glm::vec3 position, glm::quat rotation, glm::vec3 scale);

}  // namespace mote::detail
