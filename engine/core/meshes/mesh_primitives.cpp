#include <mote/mesh.h>

#include <span>

#include "stable_math.h"

namespace mote {
namespace {

void addQuad(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    mesh.indices.insert(mesh.indices.end(), {a, b, c, a, c, d});
}

void addSquare(Mesh& mesh, glm::vec3 center, glm::vec3 normal) {
    const glm::vec3 v = normal.y == 0 ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -normal.y);
    const glm::vec3 u = glm::cross(v, normal);
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const glm::vec3 corner : {-u - v, u - v, u + v, v - u}) {
        mesh.positions.push_back(center + corner / 2.0F);
        mesh.normals.push_back(normal);
        mesh.uvs.push_back(glm::vec2(1 + glm::dot(corner, u), 1 - glm::dot(corner, v)) / 2.0F);
    }
    addQuad(mesh, first, first + 1, first + 2, first + 3);
}

/// A point of an outline, as distance from the axis and height.
struct OutlinePoint {
    glm::vec2 position;
    glm::vec2 normal;
};

/// A surface of revolution about +Y. The outline runs from the bottom to the top.
Mesh turnOutline(std::span<const OutlinePoint> outline) {
    constexpr std::uint32_t sides = 32;
    Mesh mesh;
    for (std::uint32_t ring = 0; ring < outline.size(); ring++) {
        // The seam's vertices are doubled, with one copy at each edge of the texture.
        for (std::uint32_t side = 0; side <= sides; side++) {
            const glm::vec2 out = detail::directionOfDegrees(static_cast<float>(side) * 360 / sides);
            const auto turned = [out](glm::vec2 v) { return glm::vec3(v.x * out.x, v.y, -v.x * out.y); };
            mesh.positions.push_back(turned(outline[ring].position));
            mesh.normals.push_back(turned(outline[ring].normal));
            mesh.uvs.emplace_back(static_cast<float>(side) / sides, 0.5F - outline[ring].position.y);
            if (ring == 0 || side == sides || outline[ring].position == outline[ring - 1].position) continue;
            const std::uint32_t here = ring * (sides + 1) + side;
            addQuad(mesh, here - sides - 1, here - sides, here + 1, here);
        }
    }
    return mesh;
}

}  // namespace

Mesh Mesh::cube() {
    Mesh mesh;
    for (int face = 0; face < 6; face++) {
        glm::vec3 normal(0);
        normal[face / 2] = face % 2 == 0 ? 1 : -1;
        addSquare(mesh, normal / 2.0F, normal);
    }
    return mesh;
}

Mesh Mesh::plane() {
    Mesh mesh;
    addSquare(mesh, glm::vec3(0), {0, 1, 0});
    return mesh;
}

Mesh Mesh::sphere() {
    std::vector<OutlinePoint> outline;
    for (int degrees = -90; degrees <= 90; degrees += 10) {
        const glm::vec2 normal = detail::directionOfDegrees(static_cast<float>(degrees));
        outline.push_back({normal / 2.0F, normal});
    }
    return turnOutline(outline);
}

Mesh Mesh::cone() {
    const glm::vec2 slope = glm::normalize(glm::vec2(2, 1));
    return turnOutline(std::vector<OutlinePoint>{{{0, -0.5F}, {0, -1}},
                                                 {{0.5F, -0.5F}, {0, -1}},
                                                 {{0.5F, -0.5F}, slope},
                                                 {{0.1F, 0.3F}, slope},
                                                 {{0, 0.5F}, slope}});
}

Mesh Mesh::rock() {
    // An octahedron's faces, each cut into nine. Shared corners are worked out from the same whole numbers.
    constexpr int cuts = 3;
    Mesh mesh;
    const auto addCorner = [&mesh](glm::ivec3 signs, int x, int y) {
        const glm::vec3 place = signs * glm::ivec3(x, y, cuts - x - y);
        const glm::vec3 waves(glm::dot(place, {71, 143, 209}), glm::dot(place, {197, 53, 112}),
                              glm::dot(place, {29, 251, 83}));
        const glm::vec3 bumps(detail::directionOfDegrees(waves.x + 40).y, detail::directionOfDegrees(waves.y + 10).y,
                              detail::directionOfDegrees(waves.z).x);
        const glm::vec3 point = glm::clamp(glm::normalize(place) * 0.47F + bumps * 0.055F, -0.5F, 0.5F);
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.positions.push_back(point);
        mesh.uvs.emplace_back(0.5F + point.x, 0.5F - point.y);
    };
    for (unsigned octant = 0; octant < 8; octant++) {
        const glm::ivec3 signs = glm::ivec3(octant & 1U, octant >> 1U & 1U, octant >> 2U) * 2 - 1;
        const auto addTriangle = [&](int x, int y, int step) {
            const bool mirrors = signs.x * signs.y * signs.z < 0;
            addCorner(signs, x, y);
            addCorner(signs, x + (mirrors ? 0 : step), y + (mirrors ? step : 0));
            addCorner(signs, x + (mirrors ? step : 0), y + (mirrors ? 0 : step));
        };
        for (int x = 0; x < cuts; x++) {
            for (int y = 0; x + y < cuts; y++) {
                addTriangle(x, y, 1);
                if (x + y + 1 < cuts) addTriangle(x + 1, y + 1, -1);
            }
        }
    }
    return mesh;
}

Mesh Mesh::cylinder() {
    return turnOutline(std::vector<OutlinePoint>{{{0, -0.5F}, {0, -1}},
                                                 {{0.5F, -0.5F}, {0, -1}},
                                                 {{0.5F, -0.5F}, {1, 0}},
                                                 {{0.5F, 0.5F}, {1, 0}},
                                                 {{0.5F, 0.5F}, {0, 1}},
                                                 {{0, 0.5F}, {0, 1}}});
}

}  // namespace mote
