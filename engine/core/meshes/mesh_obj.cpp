#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <map>

#include "disk.h"
#include "mesh_formats.h"
#include "scalar_text.h"
#include "triangulate.h"

namespace mote::detail {
namespace {

glm::vec3 vectorAt(const std::vector<tinyobj::real_t>& numbers, int index) {
    const auto first = static_cast<std::size_t>(index) * 3;
    if (index < 0 || first + 3 > numbers.size()) throw std::runtime_error("a face names a vertex that isn't there");
    return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

/// OBJ counts v from the bottom of the image.
glm::vec2 uvAt(const std::vector<tinyobj::real_t>& numbers, int index) {
    const auto first = static_cast<std::size_t>(index) * 2;
    return index >= 0 && first + 2 <= numbers.size() ? glm::vec2(numbers[first], 1 - numbers[first + 1]) : glm::vec2(0);
}

constexpr std::size_t mostCorners = 255;
constexpr std::size_t mostLibraries = 16;
constexpr std::size_t mostTriangulationWork = 100'000'000;

/// Takes the first word off `rest`.
std::string_view takeWord(std::string_view& rest) {
    const auto isSpace = [](char letter) { return letter == ' ' || letter == '\t'; };
    const auto start = std::find_if_not(rest.begin(), rest.end(), isSpace);
    const std::string_view word(start, std::find_if(start, rest.end(), isSpace));
    rest = {word.end(), rest.end()};
    return word;
}

/// Checks the text for tinyobjloader, which silently reads a bad number as 0 and has no limits. Returns only the lines
/// that make up the shape, since it would act on others too. `libraries` gets the names of the MTL files.
std::string checkedShape(std::string_view text, std::vector<std::string>& libraries) {
    // tinyobjloader reads the materials that it is given only when a line names a library.
    std::string shape = "mtllib given\n";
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
        } else if (kind != "usemtl") {
            const std::string_view first = takeWord(rest);
            if (kind == "mtllib" && !first.empty() && libraries.size() < mostLibraries)
                libraries.emplace_back(first.data(), first.size() + rest.find_last_not_of(" \t") + 1);
            continue;
        }
        requireSizeLimits(*std::max_element(vectors.begin(), vectors.end()), triangles);
        shape.append(row.substr(0, row.find('#'))).push_back('\n');
    }
    return shape;
}

std::string textOfLibraries(const std::vector<std::string>& libraries, MeshReading& reading) {
    std::string all;
    for (const std::string& name : libraries) {
        const Result<std::string> text =
            reading.files.read(reading.path.parent_path() / fromUtf8(withForwardSlashes(name)), 1);
        if (text) all.append(asUtf8(text.value())).push_back('\n');
        if (!text)
            reading.warn("the materials of " + quoteFile(name) +
                         " are left out: " + text.diagnostics().front().message);
    }
    return all;
}

/// Makes a submesh without triangles for each material that a face uses.
class ObjLooks {
public:
    ObjLooks(const std::vector<tinyobj::material_t>& materials, MeshReading& reading)
        : materials_(materials), reading_(reading) {}

    Submesh of(int index) {
        if (index < 0) return {};
        const tinyobj::material_t& material = materials_.at(static_cast<std::size_t>(index));
        const glm::vec3 color =
            glm::clamp(glm::vec3(material.diffuse[0], material.diffuse[1], material.diffuse[2]), 0.0F, 1.0F);
        if (material.dissolve < 1)
            reading_.warn("the material " + quote(material.name) + " is see-through, and is drawn solid");
        const std::string& name = material.diffuse_texname;
        if (name.empty()) return {.color = {color.r, color.g, color.b}};
        const auto [known, isNew] = textures_.try_emplace(name);
        if (isNew)
            known->second = reading_.keep(
                loadImage(reading_.path.parent_path() / fromUtf8(withForwardSlashes(name)), reading_.files), name);
        // Modelling tools use the texture in place of the colour, and write an arbitrary grey as the colour.
        return {.texture = known->second, .alphaCutoff = 0.5F};
    }

private:
    const std::vector<tinyobj::material_t>& materials_;
    MeshReading& reading_;
    std::map<std::string, std::shared_ptr<const Image>> textures_;
};

class ObjBuilder {
public:
    ObjBuilder(const tinyobj::ObjReader& reader, MeshReading& reading)
        : source_(reader.GetAttrib()),
          looks_(reader.GetMaterials(), reading),
          hasMaterials_(!reader.GetMaterials().empty()) {}

    void addFace(std::span<const tinyobj::index_t> corners, int material) {
        places_.clear();
        for (const tinyobj::index_t& corner : corners)
            places_.push_back(vectorAt(source_.vertices, corner.vertex_index));
        if (hasMaterials_ && (std::exchange(material_, material) != material || mesh_.submeshes.empty())) {
            mesh_.submeshes.push_back(looks_.of(material));
            mesh_.submeshes.back().firstIndex = static_cast<std::uint32_t>(mesh_.indices.size());
        }
        for (const std::array<std::size_t, 3>& triangle : triangulate(places_, work_)) {
            for (const std::size_t corner : triangle) addCorner(corners[corner]);
            if (hasMaterials_) mesh_.submeshes.back().indexCount += 3;
        }
        if (work_ > mostTriangulationWork)
            throw std::runtime_error("it has too many large concave faces; export it as triangles");
    }

    Mesh finish() && {
        if (mesh_.normals.size() != mesh_.positions.size()) mesh_.normals.clear();
        if (std::ranges::count(mesh_.colors, glm::vec4(1)) == std::ssize(mesh_.colors)) mesh_.colors.clear();
        return std::move(mesh_);
    }

private:
    void addCorner(const tinyobj::index_t& corner) {
        const auto next = static_cast<std::uint32_t>(mesh_.positions.size());
        mesh_.indices.push_back(
            vertices_.try_emplace({corner.vertex_index, corner.normal_index, corner.texcoord_index, material_}, next)
                .first->second);
        if (mesh_.indices.back() != next) return;
        mesh_.positions.push_back(vectorAt(source_.vertices, corner.vertex_index));
        mesh_.uvs.push_back(uvAt(source_.texcoords, corner.texcoord_index));
        // tinyobjloader gives white to a vertex that has no colour after its position.
        mesh_.colors.emplace_back(glm::clamp(vectorAt(source_.colors, corner.vertex_index), 0.0F, 1.0F), 1);
        if (corner.normal_index >= 0) mesh_.normals.push_back(vectorAt(source_.normals, corner.normal_index));
    }

    const tinyobj::attrib_t& source_;
    ObjLooks looks_;
    bool hasMaterials_;
    int material_ = -1;
    std::size_t work_ = 0;
    std::vector<glm::vec3> places_;
    std::map<std::array<int, 4>, std::uint32_t> vertices_;
    Mesh mesh_;
};

}  // namespace

Mesh readObj(const std::string& text, MeshReading& reading) {
    std::vector<std::string> libraries;
    const std::string shape = checkedShape(text, libraries);
    if (reading.level == MeshDetail::Shape) libraries.clear();
    tinyobj::ObjReaderConfig config;
    config.triangulate = false;  // tinyobjloader's triangulation fills in concave faces.
    tinyobj::ObjReader reader;
    const std::string materials = textOfLibraries(libraries, reading);
    if (!reader.ParseFromString(materials.empty() ? shape.substr(shape.find('\n')) : shape, materials, config))
        throw std::runtime_error(reader.Error());
    if (reader.Warning().find("out of bounds") != std::string::npos)
        throw std::runtime_error("a face names a vertex that isn't there");
    if (!materials.empty() && reader.Warning().find("not found in .mtl") != std::string::npos)
        reading.warn("some faces use a material that its MTL doesn't have, and are white");

    ObjBuilder builder(reader, reading);
    for (const tinyobj::shape_t& part : reader.GetShapes()) {
        std::span<const tinyobj::index_t> corners = part.mesh.indices;
        for (std::size_t face = 0; face < part.mesh.num_face_vertices.size(); face++) {
            builder.addFace(corners.first(part.mesh.num_face_vertices[face]), part.mesh.material_ids[face]);
            corners = corners.subspan(part.mesh.num_face_vertices[face]);
        }
    }
    return std::move(builder).finish();
}

}  // namespace mote::detail
