#pragma once

#include <mote/mesh.h>

#include <array>
#include <cmath>
#include <glm/glm.hpp>
#include <numbers>

/// A fish that is one metre long, with its nose towards +Z. Its texture's y runs from the back to the belly.
inline mote::Mesh makeFishMesh() {
    struct Section {
        float z, halfHeight, halfWidth;
        float sweep;  ///< How far its top and bottom lie behind its middle.
    };
    constexpr std::array<Section, 8> sections{{{0.5F, 0.004F, 0.004F, 0},
                                               {0.42F, 0.055F, 0.032F, 0},
                                               {0.26F, 0.1F, 0.052F, 0},
                                               {0.08F, 0.11F, 0.055F, 0},
                                               {-0.12F, 0.08F, 0.04F, 0},
                                               {-0.3F, 0.025F, 0.014F, 0},
                                               {-0.36F, 0.07F, 0.006F, 0.04F},
                                               {-0.38F, 0.14F, 0.001F, 0.12F}}};
    constexpr std::uint32_t sides = 8;

    mote::Mesh mesh;
    for (const Section& section : sections) {
        const auto ring = static_cast<std::uint32_t>(mesh.positions.size());
        for (std::uint32_t side = 0; side < sides; side++) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
            const glm::vec2 way(std::sin(angle), std::cos(angle));
            mesh.positions.emplace_back(way.x * section.halfWidth, way.y * section.halfHeight,
                                        section.z - section.sweep * std::abs(way.y));
            mesh.normals.push_back(glm::normalize(glm::vec3(way.x, way.y * 0.6F, std::max(section.z, 0.0F))));
            mesh.uvs.emplace_back(0.5F - section.z, 0.5F - 0.5F * way.y);
            if (ring == 0) continue;
            const std::uint32_t own = ring + side;
            const std::uint32_t next = ring + (side + 1) % sides;
            mesh.indices.insert(mesh.indices.end(), {own - sides, next - sides, next, own - sides, next, own});
        }
    }
    return mesh;
}
