#include "pose.h"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

constexpr float largest = 1e12F;
constexpr float negligible = 1e-12F;

glm::vec3 anyAcross(glm::vec3 unit) {
    return glm::normalize(glm::cross(unit, std::abs(unit.z) < 0.9F ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0)));
}

}  // namespace

bool isUsable(glm::vec3 vector) { return glm::all(glm::lessThan(glm::abs(vector), glm::vec3(largest))); }

bool isUsable(const glm::mat4& matrix) {
    return isUsable(glm::vec3(matrix[0])) && isUsable(glm::vec3(matrix[1])) && isUsable(glm::vec3(matrix[2])) &&
           isUsable(glm::vec3(matrix[3]));
}

glm::vec3 unitOr(glm::vec3 vector, glm::vec3 otherwise) {
    const float length = glm::length(vector);
    return length > negligible ? vector / length : otherwise;
}

glm::mat3 mixBases(const glm::mat3& a, const glm::mat3& b, float t) {
    if (t == 1 || a == b) return b;
    glm::mat3 mixed;
    for (int axis = 0; axis < 3; axis++) {
        const float length = glm::length(a[axis]) + (glm::length(b[axis]) - glm::length(a[axis])) * t;
        mixed[axis] = unitOr(a[axis] + (b[axis] - a[axis]) * t, unitOr(b[axis], glm::vec3(0))) * length;
    }
    return mixed;
}

Pose mixPoses(const Pose& a, const Pose& b, float t) {
    return t == 1 ? b : Pose{mixBases(a.basis, b.basis, t), a.origin + (b.origin - a.origin) * t};
}

Bounds transformed(const Pose& pose, const Bounds& bounds) {
    if (bounds.isEmpty()) return bounds;
    const glm::vec3 middle = pose * ((bounds.min + bounds.max) / 2.0F);
    const glm::mat3 sizes(glm::abs(pose.basis[0]), glm::abs(pose.basis[1]), glm::abs(pose.basis[2]));
    // The last term covers rounding.
    const glm::vec3 half = sizes * (bounds.max - bounds.min) * 0.5001F + glm::abs(middle) * 1e-6F;
    return isUsable(half) ? Bounds{middle - half, middle + half} : Bounds{glm::vec3(-3e37F), glm::vec3(3e37F)};
}

float largestScale(const glm::mat3& basis) {
    // Gershgorin's bound on the eigenvalues, which is exact for axes at right angles.
    const glm::mat3 products = glm::transpose(basis) * basis;
    const glm::vec3 sums = glm::abs(products[0]) + glm::abs(products[1]) + glm::abs(products[2]);
    return std::sqrt(std::max({sums.x, sums.y, sums.z}));
}

float smallestScale(const glm::mat3& basis) {
    float smallest = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float length = glm::length(basis[axis]);
        if (length > negligible && (smallest == 0 || length < smallest)) smallest = length;
    }
    return smallest;
}

glm::mat3 turnOf(const glm::mat3& basis) {
    // +Y goes first, because shapes and directions run along it.
    const glm::vec3 across = unitOr(glm::cross(unitOr(basis[2], {0, 0, 1}), unitOr(basis[0], {1, 0, 0})), {0, 1, 0});
    const glm::vec3 y = unitOr(basis[1], across);
    const auto upright = [y](glm::vec3 axis) {
        const glm::vec3 unit = unitOr(axis, glm::vec3(0));
        const glm::vec3 rest = unit - y * glm::dot(unit, y);
        return glm::length(rest) > 1e-3F ? glm::normalize(rest) : glm::vec3(0);
    };
    glm::vec3 x = upright(basis[0]);
    if (x == glm::vec3(0)) x = unitOr(glm::cross(y, upright(basis[2])), anyAcross(y));
    const glm::vec3 z = glm::cross(x, y);
    return {x, y, glm::dot(z, basis[2]) < 0 ? -z : z};
}

glm::quat rotationOf(const glm::mat3& basis) {
    const glm::mat3 turn = turnOf(basis);
    return glm::quat_cast(glm::mat3(turn[0], turn[1], glm::cross(turn[0], turn[1])));
}

glm::mat3 turnYTo(glm::vec3 up) {
    const glm::vec3 x = anyAcross(up);
    return {x, up, glm::cross(x, up)};
}

glm::quat facingTowards(glm::vec3 normal, glm::vec3 up) {
    glm::vec3 right = glm::cross(unitOr(up, {0, 1, 0}), normal);
    // A horizontal quad has its top towards -Z, as a map has north.
    if (glm::length(right) < 1e-4F)
        right = glm::cross(std::abs(normal.z) < 0.9F ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0), normal);
    right = glm::normalize(right);
    return glm::quat_cast(glm::mat3(right, glm::cross(normal, right), normal));
}

OwnAxes::OwnAxes(const glm::mat4x3& inParent) : turn(1, 0, 0, 0), scale(1), offset(inParent[3]) {
    if (glm::mat3(inParent) == glm::mat3(1)) return;
    turn = rotationOf(glm::mat3(inParent));
    scale = std::max(smallestScale(glm::mat3(inParent)), negligible);
    offset = glm::conjugate(turn) * offset / scale;
}

glm::mat3 OwnAxes::stretchOf(const glm::mat4x3& inParent) {
    if (glm::mat3(inParent) == glm::mat3(1)) return glm::mat3{1};
    const OwnAxes own(inParent);
    return glm::mat3_cast(glm::conjugate(own.turn)) * glm::mat3(inParent) / own.scale;
}

Frame Frame::of(const Pose& pose, bool isLocal, bool isZUp) {
    if (pose.basis == glm::mat3(1)) return {.pose = pose, .isLocal = isLocal, .isZUp = isZUp};
    Frame frame{.pose = pose,
                .turn = turnOf(pose.basis),
                .scale = smallestScale(pose.basis),
                .isLocal = isLocal,
                .isZUp = isZUp};
    if (!isLocal) return frame;
    frame.stretch = glm::transpose(frame.turn) * pose.basis;
    // An axis of zero scale would lose the particles' positions along that axis for good, so only drawing flattens
    // them.
    const float standIn = frame.scale > 0 ? frame.scale : 1;
    for (int axis = 0; axis < 3; axis++) {
        if (frame.stretch[axis][axis] < standIn * 1e-3F) frame.stretch[axis][axis] = standIn;
    }
    // A shear that leaves two axes almost parallel would lose positions too.
    const glm::dmat3 axes(frame.stretch);
    const glm::dvec3 lengths(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::determinant(axes) < lengths.x * lengths.y * lengths.z * 1e-5)
        frame.stretch = glm::dmat3(lengths.x, 0, 0, 0, lengths.y, 0, 0, 0, lengths.z);
    return frame;
}

}  // namespace mote::detail
