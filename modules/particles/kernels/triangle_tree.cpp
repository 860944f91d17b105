#include "triangle_tree.h"

#include "mesh_formats.h"
#include "pose.h"

namespace mote::detail {

TriangleTree::TriangleTree(const Mesh& mesh) {
    std::vector<Triangle> triangles;
    // Indices are stored as floats, which limits the number of triangles.
    for (std::size_t i = 0; i + 2 < mesh.indices.size() && triangles.size() < maxMeshVertices; i += 3) {
        const auto isThere = [&mesh](std::uint32_t index) {
            return index < mesh.positions.size() && isUsable(mesh.positions[index]);
        };
        const std::span<const std::uint32_t> own = std::span(mesh.indices).subspan(i, 3);
        if (std::all_of(own.begin(), own.end(), isThere))
            triangles.push_back({{mesh.positions[own[0]], mesh.positions[own[1]], mesh.positions[own[2]]}, i});
    }
    if (!triangles.empty()) add(triangles);
}

std::shared_ptr<const TriangleTree> TriangleTree::ofItems(std::vector<glm::vec4> items) {
    const auto isCount = [&items](float number) {
        return number >= 0 && number <= static_cast<float>(items.size()) && number == std::floor(number);
    };
    std::vector<bool> startsBox(items.size() + 1);
    std::size_t end = 0;
    for (; end + 1 < items.size() && isCount(items[end + 1].w);
         end += 2 + 3 * static_cast<std::size_t>(items[end + 1].w))
        startsBox[end] = true;
    startsBox.back() = true;
    if (end != items.size()) return nullptr;
    for (std::size_t at = 0; at < items.size(); at++) {
        const float next = items[at].w;
        if (!isUsable(glm::vec3(items[at])) || (startsBox[at] && !(isCount(next) && next > static_cast<float>(at) &&
                                                                   startsBox[static_cast<std::size_t>(next)])))
            return nullptr;
    }
    const auto tree = std::make_shared<TriangleTree>(Mesh());
    tree->items_ = std::move(items);
    return tree;
}

void TriangleTree::add(std::span<Triangle> triangles) {
    constexpr std::size_t mostInLeaf = 4;
    const auto middleOf = [](const Triangle& triangle) {
        return triangle.corners[0] + triangle.corners[1] + triangle.corners[2];
    };
    Bounds bounds;
    Bounds middles;
    for (const Triangle& triangle : triangles) {
        bounds.add(boundsOf(triangle.corners));
        middles.add(middleOf(triangle));
    }
    const bool isLeaf = triangles.size() <= mostInLeaf;
    const std::size_t at = items_.size();
    items_.insert(items_.end(), {{bounds.min, 0}, {bounds.max, isLeaf ? triangles.size() : 0}});
    // Triangle numbers break ties, and a leaf is sorted, so that every standard library builds the same tree.
    if (isLeaf) {
        std::sort(triangles.begin(), triangles.end(),
                  [](const Triangle& a, const Triangle& b) { return a.number < b.number; });
        for (const Triangle& triangle : triangles) {
            for (const glm::vec3 corner : triangle.corners) items_.emplace_back(corner, 0);
        }
    } else {
        const glm::vec3 size = middles.max - middles.min;
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
        const std::size_t half = triangles.size() / 2;
        std::nth_element(triangles.begin(), triangles.begin() + static_cast<std::ptrdiff_t>(half), triangles.end(),
                         [&](const Triangle& a, const Triangle& b) {
                             return std::pair(middleOf(a)[axis], a.number) < std::pair(middleOf(b)[axis], b.number);
                         });
        add(triangles.first(half));
        add(triangles.subspan(half));
    }
    items_[at].w = static_cast<float>(items_.size());
}

}  // namespace mote::detail
