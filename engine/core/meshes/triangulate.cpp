#include "triangulate.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace mote::detail {

std::vector<std::array<std::size_t, 3>> triangulate(std::span<const glm::vec3> corners, std::size_t& work) {
    if (corners.size() < 3) return {};
    glm::vec3 normal(0);
    for (std::size_t i = 2; i < corners.size(); i++)
        normal += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    const auto turnOf = [&](std::size_t a, std::size_t b, std::size_t c) {
        return glm::dot(glm::cross(corners[b] - corners[a], corners[c] - corners[a]), normal);
    };
    std::vector<std::size_t> left(corners.size());
    std::iota(left.begin(), left.end(), 0);
    const auto triangleAt = [&left](std::size_t i) {
        return std::array{left[i % left.size()], left[(i + 1) % left.size()], left[(i + 2) % left.size()]};
    };
    const bool isConvex =
        std::all_of(left.begin(), left.end(), [&](std::size_t i) { return std::apply(turnOf, triangleAt(i)) >= 0; });
    if (isConvex && corners.size() == 4 &&
        glm::distance(corners[0], corners[2]) >= glm::distance(corners[1], corners[3]))
        return {{0, 1, 3}, {1, 2, 3}};

    // An ear is a convex corner whose triangle holds no other corner.
    const auto isEar = [&](const std::array<std::size_t, 3>& ear) {
        work += left.size();
        return turnOf(ear[0], ear[1], ear[2]) > 0 && std::none_of(left.begin(), left.end(), [&](std::size_t other) {
                   // The outline of a polygon with a hole visits some places twice.
                   const auto isHere = [&](std::size_t own) { return corners[own] == corners[other]; };
                   return std::none_of(ear.begin(), ear.end(), isHere) && turnOf(ear[0], ear[1], other) >= 0 &&
                          turnOf(ear[1], ear[2], other) >= 0 && turnOf(ear[2], ear[0], other) >= 0;
               });
    };
    std::vector<std::array<std::size_t, 3>> triangles;
    for (std::size_t at = 0; left.size() >= 3;) {
        // A polygon that crosses itself may have no ear, and then any corner will do.
        for (std::size_t tries = 0; !isConvex && tries < left.size() && !isEar(triangleAt(at)); tries++)
            at = (at + 1) % left.size();
        triangles.push_back(triangleAt(at));
        left.erase(left.begin() + static_cast<std::ptrdiff_t>((at + 1) % left.size()));
        at = std::min(at, left.size() - 1);
    }
    return triangles;
}

}  // namespace mote::detail
