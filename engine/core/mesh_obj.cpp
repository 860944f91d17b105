#include <tiny_obj_loader.h>

#include <map>

#include "mesh_formats.h"

namespace mote::detail {
namespace {

glm::vec3 vectorAt(const std::vector<tinyobj::real_t>& numbers, int index) {
    const auto first = static_cast<std::size_t>(index) * 3;
    if (index < 0 || first + 3 > numbers.size()) throw std::runtime_error("a face names a vertex that isn't there");
    return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

}  // namespace

Mesh readObj(const std::string& text) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) throw std::runtime_error("it is UTF-16; save it as UTF-8");
    // The reader would take a byte-order mark for part of the first line, and lose a vertex.
    const std::size_t start = text.starts_with("\xef\xbb\xbf") ? 3 : 0;
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(text.substr(start), "")) throw std::runtime_error(reader.Error());
    if (reader.Warning().find("out of bounds") != std::string::npos) throw std::runtime_error("a face names a vertex that isn't there");

    const tinyobj::attrib_t& source = reader.GetAttrib();
    Mesh mesh;
    bool hasNormals = true;
    std::map<std::pair<int, int>, std::uint32_t> vertices;
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        for (const tinyobj::index_t& corner : shape.mesh.indices) {
            const auto next = static_cast<std::uint32_t>(mesh.positions.size());
            mesh.indices.push_back(vertices.try_emplace({corner.vertex_index, corner.normal_index}, next).first->second);
            if (mesh.indices.back() != next) continue;
            mesh.positions.push_back(vectorAt(source.vertices, corner.vertex_index));
            hasNormals = hasNormals && corner.normal_index >= 0;
            if (hasNormals) mesh.normals.push_back(vectorAt(source.normals, corner.normal_index));
        }
    }
    if (!hasNormals) mesh.normals.clear();
    return mesh;
}

}  // namespace mote::detail
