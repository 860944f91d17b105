#include <fmt/format.h>

#include "byte_reader.h"
#include "disk.h"
#include "mesh_writing.h"
#include "node.h"
#include "scalar_text.h"

namespace mote::foreign::effekseer {
namespace {

/// Reads an `.efkmodel`, whose triangles go clockwise. Throws `Error`.
Mesh readModel(std::string_view bytes, const Element& path) {
    ByteReader reader(bytes);
    const auto version = reader.take<std::int32_t>();
    if (version < 0 || version > 6) throw Error({{.message = "it is no .efkmodel of a known version"}});
    reader.bytes(version == 2 || version >= 5 ? 8 : 4);
    if (version >= 5 && reader.take<std::int32_t>() > 1) path.warn("an animated model stands still at its first frame");
    Mesh mesh;
    for (auto left = reader.take<std::uint32_t>(); left > 0; left--) {
        mesh.positions.push_back(reader.take<glm::vec3>());
        mesh.normals.push_back(reader.take<glm::vec3>());
        reader.bytes(2 * sizeof(glm::vec3));
        mesh.uvs.push_back(reader.take<glm::vec2>());
        if (version >= 6) reader.bytes(sizeof(glm::vec2));
        mesh.colors.push_back(version >= 1 ? glm::vec4(reader.take<Image::Pixel>()) / 255.0F : glm::vec4(1));
    }
    for (auto left = reader.take<std::uint32_t>(); left > 0; left--) {
        const auto face = reader.take<glm::uvec3>();
        mesh.indices.insert(mesh.indices.end(), {face.x, face.z, face.y});
    }
    const auto isTame = [](auto vector) { return glm::length(vector) < 1e9F; };
    if (mesh.indices.empty() || *std::ranges::max_element(mesh.indices) >= mesh.positions.size() ||
        !std::ranges::all_of(mesh.positions, isTame) || !std::ranges::all_of(mesh.uvs, isTame))
        throw Error({{.message = "its triangles are missing or damaged"}});
    if (!std::ranges::all_of(mesh.normals, isTame)) mesh.normals.clear();
    return mesh;
}

}  // namespace

std::string convertModel(const Element& path) {
    const auto [known, isNew] = path.project().meshes.try_emplace(path.text());
    if (!isNew) return known->second;
    Job& job = path.project().job;
    // Effekseer's editor keeps an .efkmodel beside each model of another format.
    const std::string name = detail::toUtf8(detail::fromUtf8(path.text()).replace_extension(".efkmodel"));
    try {
        const std::optional<std::filesystem::path> file = findNear(job, name);
        if (!file) throw Error({{.message = "it wasn't found"}});
        known->second = keepMesh(job, readModel(detail::readFile(*file, 64).value(), path));
    } catch (const Error& error) {
        path.warn(
            fmt::format("the model {} is left out: {}", detail::quoteFile(name), error.diagnostics().front().message));
    }
    return known->second;
}

}  // namespace mote::foreign::effekseer
