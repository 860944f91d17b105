#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/glm.hpp>

#include "disk.h"
#include "load.h"
#include "mesh_formats.h"
#include "scalar_text.h"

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

void detail::requireFew(std::size_t vertices, std::size_t triangles) {
    if (std::max(vertices, triangles) > maxMeshVertices)
        throw std::runtime_error(fmt::format("it has more than {} vertices or triangles", maxMeshVertices));
}

std::shared_ptr<const Mesh> detail::loadSharedMesh(const std::string& path, const Site& site) {
    constexpr std::size_t verticesPerValue = 256;
    const Loading loading(site.files());
    const auto mesh = loading->once<Shared<Mesh>>(path, [&] { return share(loadMesh({path}, loading.files)); });
    site.relay(mesh);
    return mesh && site.count(mesh.value()->positions.size() / verticesPerValue) ? mesh.value() : nullptr;
}

void detail::requireSound(const Mesh& mesh) {
    if (mesh.indices.empty()) throw std::runtime_error("it has no triangles");
    requireFew(mesh.positions.size(), mesh.indices.size() / 3);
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
        Result<std::string> bytes = files.read(path, detail::maxMeshMegabytes);
        if (!bytes) return bytes.diagnostics();
        const std::string content =
            bytes.value().starts_with("glTF") ? std::move(bytes.value()) : detail::asUtf8(bytes.value());
        Mesh mesh = *format == 0 ? detail::readObj(content) : detail::readGltf(content, path.parent_path(), files);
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
