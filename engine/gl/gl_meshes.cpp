#include "gl_meshes.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <glm/glm.hpp>

#include "gl_state_guard.h"

namespace mote::gl {
namespace {

struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec2 uv{0};
    glm::vec4 color{1};
};

/// In a closed surface, each edge is walked as often one way as the other, so the edges' hashes cancel.
bool isClosedSurface(const Mesh& mesh) {
    const auto hashOf = [](glm::vec3 from, glm::vec3 to) {
        std::uint64_t hash = 0;
        for (const float number : {from.x, from.y, from.z, to.x, to.y, to.z}) {
            hash = (hash + std::bit_cast<std::uint32_t>(number + 0.0F) + 1) * 0xbf58476d1ce4e5b9U;
            hash ^= hash >> 29U;
        }
        return hash;
    };
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < mesh.indices.size() / 3 * 3; i++) {
        const glm::vec3 from = mesh.positions[mesh.indices[i]];
        const glm::vec3 to = mesh.positions[mesh.indices[i % 3 == 2 ? i - 2 : i + 1]];
        sum += hashOf(from, to) - hashOf(to, from);
    }
    return sum == 0;
}

}  // namespace

UploadedMesh::UploadedMesh(const Context& context, const Mesh& mesh)
    : layout(context), vertices(context), indices(context) {
    const std::size_t vertexCount = mesh.positions.size();
    if (std::any_of(mesh.indices.begin(), mesh.indices.end(),
                    [vertexCount](std::uint32_t index) { return index >= vertexCount; }))
        return;
    const bool isSmooth = mesh.normals.size() == vertexCount;
    const auto vertexAt = [&](std::size_t i) {
        return Vertex{mesh.positions[i], isSmooth ? mesh.normals[i] : glm::vec3(0),
                      mesh.uvs.size() == vertexCount ? mesh.uvs[i] : glm::vec2(0.5F),
                      mesh.colors.size() == vertexCount ? mesh.colors[i] : glm::vec4(1)};
    };
    std::vector<Vertex> items;
    std::vector<std::uint32_t> order(mesh.indices.begin(), mesh.indices.end() - std::ssize(mesh.indices) % 3);
    for (std::size_t i = 0; isSmooth && i < vertexCount; i++) items.push_back(vertexAt(i));
    // Flat faces share no vertices.
    for (std::size_t i = 0; !isSmooth && i < order.size(); i++) {
        items.push_back(vertexAt(std::exchange(order[i], static_cast<std::uint32_t>(i))));
        if (i % 3 != 2) continue;
        items[i].normal = items[i - 1].normal = items[i - 2].normal =
            glm::cross(items[i - 1].position - items[i - 2].position, items[i].position - items[i - 2].position);
    }

    context.state().keep(GL_VERTEX_ARRAY_BINDING);
    context.state().keep(GL_ARRAY_BUFFER);
    glBindVertexArray(layout);
    upload<Vertex>(GL_ARRAY_BUFFER, vertices, items, GL_STATIC_DRAW);
    upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, indices, order, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), offset(offsetof(Vertex, position)));
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), offset(offsetof(Vertex, normal)));
    glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), offset(offsetof(Vertex, uv)));
    glVertexAttribPointer(7, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex), offset(offsetof(Vertex, color)));
    for (const GLuint attribute : {0U, 1U, 2U, 7U}) glEnableVertexAttribArray(attribute);
    count = static_cast<GLsizei>(order.size());
    isClosed = isClosedSurface(mesh);
    repeatsTexture = std::any_of(items.begin(), items.end(), [](const Vertex& vertex) {
        return glm::distance(vertex.uv, glm::clamp(vertex.uv, 0.0F, 1.0F)) > 0.01F;
    });
}

const UploadedMesh& Meshes::find(const std::shared_ptr<const Mesh>& mesh) {
    return meshes_.try_emplace(mesh, context_, *mesh).first->second;
}

void Meshes::dropUnused() {
    std::erase_if(meshes_, [](const auto& known) { return known.first.expired(); });
}

}  // namespace mote::gl
