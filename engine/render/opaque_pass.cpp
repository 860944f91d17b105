#include "opaque_pass.h"

#include <algorithm>
#include <array>

namespace mote::detail {
namespace {

constexpr std::string_view meshShader =
#include "mesh.glsl.inc"
    ;

constexpr std::size_t maxLights = 8;

}  // namespace

OpaquePass::OpaquePass() : program_("mesh.glsl", meshShader) {}

const OpaquePass::Uploaded& OpaquePass::uploaded(const std::shared_ptr<const Mesh>& mesh) {
    if (const auto known = meshes_.find(mesh); known != meshes_.end()) return known->second;
    Uploaded& made = meshes_[mesh];
    const std::size_t vertexCount = mesh->positions.size();
    if (std::any_of(mesh->indices.begin(), mesh->indices.end(),
                    [vertexCount](std::uint32_t index) { return index >= vertexCount; }))
        return made;

    std::vector<glm::vec3> vertices = mesh->positions;
    if (mesh->normals.size() == vertexCount)
        vertices.insert(vertices.end(), mesh->normals.begin(), mesh->normals.end());
    vertices.resize(2 * vertexCount, glm::vec3(0));
    glBindVertexArray(made.layout);
    glBindBuffer(GL_ARRAY_BUFFER, made.vertices);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(vertices).size_bytes()), vertices.data(),
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, made.indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(mesh->indices).size_bytes()),
                 mesh->indices.data(), GL_STATIC_DRAW);
    for (GLuint attribute = 0; attribute < 2; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribPointer(attribute, 3, GL_FLOAT, GL_FALSE, 0,
                              gl::offset(attribute * vertexCount * sizeof(glm::vec3)));
    }
    made.count = static_cast<GLsizei>(mesh->indices.size());
    return made;
}

void OpaquePass::setLights(const Scene& scene, const View& view) const {
    std::array<glm::vec4, maxLights> places{};
    std::array<glm::vec4, maxLights> colors{};
    std::size_t count = 0;
    scene.root().forEach<LightNode>([&](const LightNode& light) {
        if (count == maxLights) return;
        const glm::mat4& transform = light.worldTransform();
        places[count] =
            view.view * (light.type == LightNode::Type::Point ? transform[3] : glm::normalize(transform[2]));
        colors[count++] = glm::vec4(light.color.linear() * light.intensity, 0);
    });
    program_.set("lightCount", static_cast<int>(count));
    program_.set("lightPlaces", places);
    program_.set("lightColors", colors);
    program_.set("ambient", scene.ambient.linear());
}

std::size_t OpaquePass::draw(const Scene& scene, const View& view) {
    std::erase_if(meshes_, [](const auto& known) { return known.first.expired(); });
    program_.use();
    program_.set("view", view.view);
    program_.set("projection", view.projection);
    program_.set("background", scene.background.linear());
    program_.set("fogDistance", scene.fogDistance);
    setLights(scene, view);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);

    std::size_t drawn = 0;
    scene.root().forEach<MeshNode>([&](const MeshNode& node) {
        if (!node.visible || !node.mesh) return;
        const Uploaded& mesh = uploaded(node.mesh);
        if (mesh.count == 0) return;
        program_.set("model", node.worldTransform());
        program_.set("color", node.color.linear());
        program_.set("glow", node.glow.linear());
        glBindVertexArray(mesh.layout);
        glDrawElements(GL_TRIANGLES, mesh.count, GL_UNSIGNED_INT, nullptr);
        drawn++;
    });
    glDisable(GL_DEPTH_TEST);
    return drawn;
}

}  // namespace mote::detail
