#include <mote/mesh.h>

#include <span>

#include "stable_math.h"

namespace mote {
namespace {

void addQuad(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    mesh.indices.insert(mesh.indices.end(), {a, b, c, a, c, d});
}

void addSquare(Mesh& mesh, glm::vec3 center, glm::vec3 normal) {
    const glm::vec3 u(normal.y, normal.z, normal.x);
    const glm::vec3 v = glm::cross(normal, u);
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const glm::vec3 corner : {-u - v, u - v, u + v, v - u}) {
        mesh.positions.push_back(center + corner / 2.0F);
        mesh.normals.push_back(normal);
    }
    addQuad(mesh, first, first + 1, first + 2, first + 3);
}

/// A point of an outline, as distance from the axis and height.
struct OutlinePoint {
    glm::vec2 position;
    glm::vec2 normal;
};

/// Sweeps an outline that runs upward around +Y.
Mesh turnOutline(std::span<const OutlinePoint> outline) {
    constexpr std::uint32_t sides = 32;
    Mesh mesh;
    for (std::uint32_t ring = 0; ring < outline.size(); ring++) {
        for (std::uint32_t side = 0; side < sides; side++) {
            const glm::vec2 out = detail::directionOfDegrees(static_cast<float>(side) * 360 / sides);
            const auto turned = [out](glm::vec2 v) { return glm::vec3(v.x * out.x, v.y, -v.x * out.y); };
            mesh.positions.push_back(turned(outline[ring].position));
            mesh.normals.push_back(turned(outline[ring].normal));
            if (ring == 0 || outline[ring].position == outline[ring - 1].position) continue;
            const std::uint32_t here = ring * sides + side;
            const std::uint32_t next = ring * sides + (side + 1) % sides;
            addQuad(mesh, here - sides, next - sides, next, here);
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

Mesh Mesh::cylinder() {
    return turnOutline(std::vector<OutlinePoint>{{{0, -0.5F}, {0, -1}},
                                                 {{0.5F, -0.5F}, {0, -1}},
                                                 {{0.5F, -0.5F}, {1, 0}},
                                                 {{0.5F, 0.5F}, {1, 0}},
                                                 {{0.5F, 0.5F}, {0, 1}},
                                                 {{0, 0.5F}, {0, 1}}});
}

}  // namespace mote
