#include "placed.h"

#include <algorithm>

#include "triangle_tree.h"

namespace mote::detail {
namespace {

/// Stands for infinity, but is finite so that the tree can work out the middle of a box.
constexpr float endless = 3e37F;

Bounds around(glm::vec3 from, glm::vec3 to, float radius) {
    // The factors cover rounding.
    const float margin = radius * 1.001F + glm::length(to) * 1e-5F + 1e-4F;
    if (!(margin < endless / 2)) return {glm::vec3(-endless), glm::vec3(endless)};
    return Bounds{glm::min(from, to), glm::max(from, to)}.grownBy(margin);
}

template <class Thing>
float scaleOf(const Placed<Thing>& placed) {
    const float last = largestScale(placed.to.basis);
    // Between two bases, each axis stays as short as its longer end, but the axes may lean together.
    return placed.from.basis == placed.to.basis ? last : 2 * std::max(last, largestScale(placed.from.basis));
}

}  // namespace

Bounds reachOf(const Placed<Collider>& collider) {
    const Collider& shape = collider.thing;
    glm::vec3 center = shape.center;
    float radius = shape.type == Collider::Type::Plane ? forever : std::abs(shape.radius);
    if (shape.type == Collider::Type::Box)
        radius = (std::abs(shape.size.x) + std::abs(shape.size.y) + std::abs(shape.size.z)) / 2;
    if (shape.type == Collider::Type::Capsule) {
        center = (shape.start + shape.end) / 2.0F;
        radius += glm::distance(shape.start, shape.end) / 2;
    }
    if (shape.type == Collider::Type::Mesh && shape.triangles) {
        const Bounds bounds = shape.triangles->bounds();
        center = (bounds.min + bounds.max) / 2.0F;
        radius = glm::distance(bounds.min, bounds.max) / 2 + thinnestMeshGap;
    }
    if (collider.from.basis == collider.to.basis)
        return around(collider.from * center, collider.to * center, radius * scaleOf(collider));

    // A rotating collider sweeps a sphere about its origin. A particle is tested along a chord of that rotation, which
    // comes nearer to the origin than the particle is.
    const glm::mat3 spin = turnOf(collider.to.basis) * glm::transpose(turnOf(collider.from.basis)) - glm::mat3(1);
    const float ball = (glm::length(center) + radius) * scaleOf(collider);
    return around(
        collider.from.origin, collider.to.origin,
        largestScale(spin) < 0.5F ? 2 * (ball + glm::distance(collider.from.origin, collider.to.origin)) : forever);
}

Bounds reachOf(const Placed<ForceField>& field) {
    return around(field.from.origin, field.to.origin,
                  field.thing.radius == forever ? forever : field.thing.radius * scaleOf(field));
}

}  // namespace mote::detail
