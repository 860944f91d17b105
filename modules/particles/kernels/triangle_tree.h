#pragma once

#include <mote/mesh.h>

#include "aabb.h"

namespace mote::detail {

/// Particles keep at least this far from a mesh, in metres, so that rounding never puts one on its other side.
inline constexpr float thinnestMeshGap = 1e-3F;

/// A mesh's triangles in a bounding volume hierarchy, for collisions.
class TriangleTree {
public:
    /// Leaves out triangles that name a vertex that isn't there, or isn't finite.
    explicit TriangleTree(const Mesh& mesh);
    /// Rebuilds a tree from its `items()`. Null if `items` aren't a valid tree.
    static std::shared_ptr<const TriangleTree> ofItems(std::vector<glm::vec4> items);

    [[nodiscard]] Bounds bounds() const {
        return items_.empty() ? Bounds{glm::vec3(0), glm::vec3(0)} : Bounds{items_[0], items_[1]};
    }

    /// The tree, depth first. A box is two items, `min` and `max`. The w of `max` is how many triangles follow, with
    /// three items each, and the w of `min` is the index to skip to if the box is missed. collision.glsl walks the same
    /// items.
    [[nodiscard]] std::span<const glm::vec4> items() const { return items_; }

    /// Calls `visit(a, b, c)` at least for each triangle that reaches into `bounds`.
    template <class Visit>
    void forEachNear(const Bounds& bounds, Visit visit) const {
        for (std::size_t at = 0; at < items_.size();) {
            if (!bounds.overlaps({items_[at], items_[at + 1]})) {
                at = static_cast<std::size_t>(items_[at].w);
                continue;
            }
            const std::size_t end = at + 2 + 3 * static_cast<std::size_t>(items_[at + 1].w);
            for (at += 2; at < end; at += 3)
                visit(glm::vec3(items_[at]), glm::vec3(items_[at + 1]), glm::vec3(items_[at + 2]));
        }
    }

private:
    struct Triangle {
        std::array<glm::vec3, 3> corners;
        std::size_t number;
    };

    void add(std::span<Triangle> triangles);

    std::vector<glm::vec4> items_;
};

}  // namespace mote::detail
