#include <tiny_obj_loader.h>

#include <map>

#include "mesh_formats.h"
#include "words.h"

namespace mote::detail {
namespace {

glm::vec3 vectorAt(const std::vector<tinyobj::real_t>& numbers, int index) {
    const auto first = static_cast<std::size_t>(index) * 3;
    if (index < 0 || first + 3 > numbers.size()) throw std::runtime_error("a face names a vertex that isn't there");
    return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

/// The format counts from the bottom.
glm::vec2 uvAt(const std::vector<tinyobj::real_t>& numbers, int index) {
    const auto first = static_cast<std::size_t>(index) * 2;
    return index >= 0 && first + 2 <= numbers.size() ? glm::vec2(numbers[first], 1 - numbers[first + 1]) : glm::vec2(0);
}

/// The reader takes whatever isn't a number for 0, and says nothing.
void checkVertices(std::string_view text) {
    constexpr std::string_view spaces = " \t";
    for (int line = 1; !text.empty(); line++) {
        const std::string_view row = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(std::min(text.size(), row.size() + (text.substr(row.size()).starts_with("\r\n") ? 2 : 1)));
        std::size_t end = std::min(row.find_first_not_of(spaces), row.size());
        if (!row.substr(end).starts_with("v ") && !row.substr(end).starts_with("v\t")) continue;
        end++;
        for (int axis = 0; axis < 3; axis++) {
            const std::size_t start = std::min(row.find_first_not_of(spaces, end), row.size());
            end = std::min(row.find_first_of(spaces, start), row.size());
            const std::string_view word = row.substr(start, end - start);
            if (!parseNumber(word))
                throw MeshTextError(quote(word) + " is not a number; a vertex has three, with decimal points",
                                    {line, static_cast<int>(start) + 1});
        }
    }
}

}  // namespace

Mesh readObj(const std::string& text) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        throw std::runtime_error("it is UTF-16; save it as UTF-8");
    // The reader would take a byte-order mark for part of the first line, and lose a vertex.
    const std::size_t start = text.starts_with("\xef\xbb\xbf") ? 3 : 0;
    checkVertices(std::string_view(text).substr(start));
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(text.substr(start), "")) throw std::runtime_error(reader.Error());
    if (reader.Warning().find("out of bounds") != std::string::npos)
        throw std::runtime_error("a face names a vertex that isn't there");

    const tinyobj::attrib_t& source = reader.GetAttrib();
    Mesh mesh;
    bool hasNormals = true;
    std::map<std::tuple<int, int, int>, std::uint32_t> vertices;
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        for (const tinyobj::index_t& corner : shape.mesh.indices) {
            const auto next = static_cast<std::uint32_t>(mesh.positions.size());
            mesh.indices.push_back(
                vertices.try_emplace({corner.vertex_index, corner.normal_index, corner.texcoord_index}, next)
                    .first->second);
            if (mesh.indices.back() != next) continue;
            mesh.positions.push_back(vectorAt(source.vertices, corner.vertex_index));
            mesh.uvs.push_back(uvAt(source.texcoords, corner.texcoord_index));
            hasNormals = hasNormals && corner.normal_index >= 0;
            if (hasNormals) mesh.normals.push_back(vectorAt(source.normals, corner.normal_index));
        }
    }
    if (!hasNormals) mesh.normals.clear();
    return mesh;
}

}  // namespace mote::detail
