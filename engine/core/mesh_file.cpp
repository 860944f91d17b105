#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/glm.hpp>

#include "disk.h"
#include "mesh_formats.h"
#include "words.h"

namespace mote {
namespace {

constexpr std::array<std::string_view, 6> names{"cube", "sphere", "cylinder", "cone", "plane", "rock"};
constexpr std::array makers{Mesh::cube, Mesh::sphere, Mesh::cylinder, Mesh::cone, Mesh::plane, Mesh::rock};

Mesh builtinMesh(std::string_view name) {
    const auto index = detail::findWord(name, names);
    if (!index) throw std::runtime_error("there is no such built-in one; " + detail::suggest(name, names));
    return makers.at(*index)();
}

}  // namespace

std::span<const std::string_view> detail::builtinMeshNames() { return names; }

void detail::requireSound(const Mesh& mesh) {
    if (mesh.indices.empty()) throw std::runtime_error("it has no triangles");
    if (std::max(mesh.positions.size(), mesh.indices.size() / 3) > detail::maxMeshVertices) {
        throw std::runtime_error(fmt::format("it has more than {} vertices or triangles", detail::maxMeshVertices));
    }
    for (const glm::vec3& position : mesh.positions) {
        if (!glm::all(glm::lessThan(glm::abs(position), glm::vec3(1e9F))))
            throw std::runtime_error("a vertex is not finite, or absurdly far away");
    }
    if (mesh.indices.size() % 3 != 0) throw std::runtime_error("its indices don't come in threes");
    if (*std::max_element(mesh.indices.begin(), mesh.indices.end()) >= mesh.positions.size())
        throw std::runtime_error("a triangle names a vertex that isn't there");
}

Result<Mesh> loadMesh(const AssetPath& file, const Files& files) {
    try {
        if (const auto name = detail::builtinName(file.path)) return builtinMesh(*name);
        const std::filesystem::path path = detail::fromUtf8(file.path);
        static constexpr std::array<std::string_view, 3> endings{".obj", ".gltf", ".glb"};
        const auto format = detail::findWord(detail::toUtf8(path.extension()), endings);
        if (!format) throw std::runtime_error("its name must end in .obj, .gltf or .glb");
        const Result<std::string> bytes = files.read(path);
        if (!bytes) return bytes.diagnostics();
        Mesh mesh =
            *format == 0 ? detail::readObj(bytes.value()) : detail::readGltf(bytes.value(), path.parent_path(), files);
        detail::requireSound(mesh);
        return mesh;
    } catch (const std::exception& error) {
        std::string cause = error.what();
        cause = cause.substr(0, cause.find('\n'));
        const auto* inText = dynamic_cast<const detail::MeshTextError*>(&error);
        const detail::Position at = inText != nullptr ? inText->at : detail::Position{};
        return Diagnostic{Severity::Error, file.path, at.line, at.column, "can't read the mesh: " + cause};
    }
}

}  // namespace mote
