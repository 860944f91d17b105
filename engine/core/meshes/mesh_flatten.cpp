#include <glm/gtc/color_space.hpp>

#include "mesh_formats.h"

namespace mote::detail {
namespace {

template <class Item>
void takeByIndex(std::vector<Item>& items, const std::vector<std::uint32_t>& indices) {
    if (items.empty()) return;
    std::vector<Item> taken;
    taken.reserve(indices.size());
    for (const std::uint32_t index : indices) taken.push_back(items[index]);
    items = std::move(taken);
}

void append(Mesh& whole, const ModelData& model, const ModelPose& pose, std::size_t bone, const Primitive& primitive) {
    const Mesh& mesh = *primitive.mesh;
    requireSizeLimits(whole.positions.size() + mesh.positions.size(), (whole.indices.size() + mesh.indices.size()) / 3);
    const auto first = static_cast<std::uint32_t>(whole.positions.size());
    const bool mirrors = glm::determinant(glm::mat3(pose.transformOf(model, bone, primitive, 0))) < 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        for (const std::size_t corner : {i, mirrors ? i + 2 : i + 1, mirrors ? i + 1 : i + 2})
            whole.indices.push_back(first + mesh.indices[corner]);
    }
    for (std::size_t i = 0; i < mesh.positions.size(); i++) {
        const glm::mat4 transform = pose.transformOf(model, bone, primitive, i);
        whole.positions.emplace_back(transform * glm::vec4(mesh.positions[i], 1));
        if (!mesh.normals.empty())
            whole.normals.push_back(
                glm::normalize(glm::transpose(glm::inverse(glm::mat3(transform))) * mesh.normals[i]));
    }
    whole.uvs.insert(whole.uvs.end(), mesh.uvs.begin(), mesh.uvs.end());
    if (!mesh.colors.empty()) whole.colors.resize(first, glm::vec4(1));
    whole.colors.insert(whole.colors.end(), mesh.colors.begin(), mesh.colors.end());
    if (!whole.colors.empty()) whole.colors.resize(whole.positions.size(), glm::vec4(1));
    if (model.materials.empty()) return;

    const ModelMaterial material = primitive.material ? model.materials[*primitive.material] : ModelMaterial();
    const glm::vec4 color = glm::convertLinearToSRGB(material.color);
    whole.submeshes.push_back({static_cast<std::uint32_t>(whole.indices.size() - mesh.indices.size()),
                               primitive.indexCount,
                               {color.r, color.g, color.b, color.a},
                               material.colorMap.image,
                               material.alphaCutoff});
}

}  // namespace

void addFlatNormals(Primitive& primitive) {
    if (!primitive.mesh->normals.empty()) return;
    Mesh mesh = *primitive.mesh;
    takeByIndex(mesh.positions, mesh.indices);
    takeByIndex(mesh.uvs, mesh.indices);
    takeByIndex(mesh.colors, mesh.indices);
    takeByIndex(primitive.weights, mesh.indices);
    for (std::uint32_t i = 0; i < mesh.indices.size(); i++) {
        const glm::vec3* corners = &mesh.positions[i - i % 3];
        const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        mesh.normals.push_back(glm::length(normal) > 0 ? glm::normalize(normal) : glm::vec3(0, 1, 0));
        mesh.indices[i] = i;
    }
    primitive.mesh = std::make_shared<const Mesh>(std::move(mesh));
}

Mesh flatten(ModelData model) {
    bool hasNormals = false;
    for (const std::vector<Primitive>& primitives : model.meshes) {
        for (const Primitive& primitive : primitives) hasNormals = hasNormals || !primitive.mesh->normals.empty();
    }
    for (std::vector<Primitive>& primitives : model.meshes) {
        if (hasNormals) std::for_each(primitives.begin(), primitives.end(), addFlatNormals);
    }
    const ModelPose pose(model);
    Mesh whole;
    for (std::size_t bone = 0; bone < model.bones.size(); bone++) {
        const std::optional<std::size_t> mesh = model.bones[bone].mesh;
        if (!mesh) continue;
        for (const Primitive& primitive : model.meshes[*mesh]) append(whole, model, pose, bone, primitive);
    }
    return whole;
}

}  // namespace mote::detail
