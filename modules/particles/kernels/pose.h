#pragma once

#include <mote/components.h>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "box.h"

namespace mote::detail {

/// An affine transform.
struct Pose {
    glm::mat3 basis{1};
    glm::vec3 origin{0};

    static Pose of(const glm::mat4& matrix) { return {glm::mat3(matrix), glm::vec3(matrix[3])}; }
    [[nodiscard]] glm::mat4 matrix() const { return {glm::mat4x3(basis[0], basis[1], basis[2], origin)}; }

    [[nodiscard]] glm::vec3 operator*(glm::vec3 point) const { return basis * point + origin; }
    [[nodiscard]] Pose operator*(const Pose& inner) const { return {basis * inner.basis, *this * inner.origin}; }
    /// Only for a pose that doesn't scale.
    [[nodiscard]] Pose rigidInverse() const { return {glm::transpose(basis), glm::transpose(basis) * -origin}; }

    bool operator==(const Pose&) const = default;
};

/// `pose * point` for inner loops, where plain floats stay in registers.
inline void transformInPlace(const Pose& pose, float& x, float& y, float& z) {
    const glm::mat3& axes = pose.basis;
    const float newX = axes[0].x * x + axes[1].x * y + axes[2].x * z + pose.origin.x;
    const float newY = axes[0].y * x + axes[1].y * y + axes[2].y * z + pose.origin.y;
    z = axes[0].z * x + axes[1].z * y + axes[2].z * z + pose.origin.z;
    x = newX;
    y = newY;
}

/// Whether all numbers are finite and below 1e12, so that their products are finite too.
bool isUsable(const glm::mat4& matrix);
bool isUsable(glm::vec3 vector);

/// `vector` at length 1, or `otherwise` if it has no length.
glm::vec3 unitOr(glm::vec3 vector, glm::vec3 otherwise);

/// Interpolates between two bases, whose axes rotate rather than shrink on the way. `t` may lie outside 0..1; at 1 the
/// result is `b` exactly.
glm::mat3 mixBases(const glm::mat3& a, const glm::mat3& b, float t);
Pose mixPoses(const Pose& a, const Pose& b, float t);

/// A box that holds `bounds` after the transform.
Bounds transformed(const Pose& pose, const Bounds& bounds);

/// No vector grows by more than this factor under `basis`.
float largestScale(const glm::mat3& basis);

/// The length of the shortest axis that isn't zero, or 0 if all are.
float smallestScale(const glm::mat3& basis);

/// The orthonormal axes that are nearest to those of `basis`, even if `basis` is flat. A mirror image stays one.
glm::mat3 turnOf(const glm::mat3& basis);

/// `turnOf` as a quaternion. A mirror image has its z axis flipped back.
glm::quat rotationOf(const glm::mat3& basis);

/// Records keep a quaternion as x, y, z and w.
inline glm::quat asQuaternion(glm::vec4 parts) { return {parts.w, parts.x, parts.y, parts.z}; }
inline glm::vec4 partsOfTurn(glm::quat turn) { return {turn.x, turn.y, turn.z, turn.w}; }

/// A rotation that takes +Y to the unit vector `up`.
glm::mat3 turnYTo(glm::vec3 up);

/// A rotation that takes +Z to the unit vector `normal`, and +Y as near to `up` as possible.
glm::quat facingTowards(glm::vec3 normal, glm::vec3 up);

/// A sub-emitter's own offset, rotation and scale, as they apply within the frame of a parent particle.
struct OwnAxes {
    explicit OwnAxes(const glm::mat4x3& inParent);

    glm::quat turn;
    float scale;
    glm::vec3 offset;  ///< Along the turned axes, and in units of `scale`.

    /// What is left of the axes without their rotation and their uniform scale.
    static glm::mat3 stretchOf(const glm::mat4x3& inParent);
};

/// Where an emitter is, and the space that it simulates in. Under `space: local`, that space moves and turns with the
/// emitter but doesn't scale, so that distances and spheres mean the same as in the world.
struct Frame {
    Pose pose{};           ///< The emitter's axes in the world.
    glm::mat3 turn{1};     ///< The same axes without scale.
    glm::mat3 stretch{1};  ///< Local only: the scale that the particles' positions include. Never flat.
    float scale = 1;
    bool isLocal = false;
    bool isZUp = false;

    static Frame of(const Pose& pose, bool isLocal, bool isZUp);

    /// The world's axes as files know them, with +Y up.
    [[nodiscard]] glm::mat3 fileAxes() const { return isZUp ? glm::mat3(1, 0, 0, 0, 0, 1, 0, -1, 0) : glm::mat3(1); }
    /// The axes that an effect has under an instance's pose.
    [[nodiscard]] Pose effectUnder(const Pose& instancePose) const {
        return isZUp ? instancePose * Pose{fileAxes()} : instancePose;
    }

    /// From the emitter's axes to the simulation's.
    [[nodiscard]] Pose emitterToSim() const { return isLocal ? Pose{stretch} : pose; }
    [[nodiscard]] Pose simToWorld() const { return isLocal ? Pose{turn, pose.origin} : Pose{}; }
    [[nodiscard]] Pose worldToSim() const { return isLocal ? simToWorld().rigidInverse() : Pose{}; }
    /// Rotates a direction that a file gives in `space` into the simulation's space.
    [[nodiscard]] glm::mat3 turnFrom(Space space) const {
        if (space == Space::Local) return isLocal ? glm::mat3(1) : turn;
        return !isLocal ? fileAxes() : (isZUp ? glm::transpose(turn) * fileAxes() : glm::transpose(turn));
    }
};

}  // namespace mote::detail
