#include <tiny_obj_loader.h>

#include <map>

#include <algorithm>
#include <array>
#include "mesh_formats.h"
#include "scalar_text.h"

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

constexpr std::size_t mostCorners = 255;

/// Takes the first word off `rest`.
std::string_view takeWord(std::string_view& rest) {
    const auto isSpace = [](char letter) { return letter == ' ' || letter == '\t'; };
    const auto start = std::find_if_not(rest.begin(), rest.end(), isSpace);
    const std::string_view word(start, std::find_if(start, rest.end(), isSpace));
    rest = {word.end(), rest.end()};
    return word;
}

/// The reader takes whatever isn't a number for 0 and says nothing, and has no limits. Returns the lines that make up
/// the shape, since it acts on others too.
std::string checkedShape(std::string_view text) {
    std::string shape;
    std::array<std::size_t, 3> vectors{};
    std::size_t triangles = 0;
    for (int line = 1; !text.empty(); line++) {
        const std::string_view row(
            text.begin(), std::find_if(text.begin(), text.end(), [](char c) { return c == '\r' || c == '\n'; }));
        text.remove_prefix(std::min(text.size(), row.size() + (text.substr(row.size()).starts_with("\r\n") ? 2 : 1)));
        std::string_view rest = row.substr(0, row.find('#'));
        const std::string_view kind = takeWord(rest);
        if (kind == "f") {
            std::size_t corners = 0;
            while (!takeWord(rest).empty()) corners++;
            if (corners > mostCorners) throw MeshTextError("a face has more than 255 corners", {line, 1});
            triangles += std::max<std::size_t>(corners, 3) - 2;
        } else if (kind == "v" || kind == "vn" || kind == "vt") {
            vectors[kind == "v" ? 0 : (kind == "vn" ? 1 : 2)]++;
            for (int axis = 0; axis < (kind == "vt" ? 1 : 3); axis++) {
                if (const std::string_view word = takeWord(rest); !parseNumber(word))
                    throw MeshTextError(quote(word) + " is not a number; a vertex has three, with decimal points",
                                        {line, static_cast<int>(word.data() - row.data()) + 1});
            }
        } else {
            continue;
        }
        requireFew(*std::max_element(vectors.begin(), vectors.end()), triangles);
        shape.append(row.substr(0, row.find('#'))).push_back('\n');
    }
    return shape;
}

}  // namespace

Mesh readObj(const std::string& text) {
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(checkedShape(text), "")) throw std::runtime_error(reader.Error());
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
            // The reader makes a vertex white that has no colour after its position.
            mesh.colors.emplace_back(glm::clamp(vectorAt(source.colors, corner.vertex_index), 0.0F, 1.0F), 1);
            hasNormals = hasNormals && corner.normal_index >= 0;
            if (hasNormals) mesh.normals.push_back(vectorAt(source.normals, corner.normal_index));
        }
    }
    if (!hasNormals) mesh.normals.clear();
    if (std::ranges::count(mesh.colors, glm::vec4(1)) == std::ssize(mesh.colors)) mesh.colors.clear();
    return mesh;
}

}  // namespace mote::detail
