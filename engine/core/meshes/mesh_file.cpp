#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/glm.hpp>

#include "disk.h"
#include "load.h"
#include "mesh_formats.h"
#include "scalar_text.h"
#include "warn.h"

namespace mote {
namespace {

constexpr std::array<std::string_view, 6> names{"cube", "sphere", "cylinder", "cone", "plane", "rock"};
constexpr std::array makers{Mesh::cube, Mesh::sphere, Mesh::cylinder, Mesh::cone, Mesh::plane, Mesh::rock};

Mesh builtinMesh(std::string_view name) {
    const auto index = detail::findWord(name, names);
    if (!index) throw std::runtime_error("there is no such built-in one; " + detail::suggest(name, names));
    return makers.at(*index)();
}

/// Calls `finish` with an OBJ file as a `Mesh` or a glTF file as a `ModelData`. Errors get the file's name.
template <class T, class Finish>
Result<T> readMeshFile(const AssetPath& file, const Files& files, detail::MeshDetail level, Finish finish) {
    try {
        if (const auto name = detail::builtinName(file.path)) return finish(builtinMesh(*name));
        detail::MeshReading reading{detail::fromUtf8(file.path), files, level};
        static constexpr std::array<std::string_view, 3> endings{".obj", ".gltf", ".glb"};
        const auto format = detail::findWord(detail::toUtf8(reading.path.extension()), endings);
        if (!format) throw std::runtime_error("its name must end in .obj, .gltf or .glb");
        Result<std::string> bytes = files.read(reading.path, detail::maxMeshMegabytes);
        if (!bytes) return bytes.diagnostics();
        const std::string content =
            bytes.value().starts_with("glTF") ? std::move(bytes.value()) : detail::asUtf8(bytes.value());
        T made = *format == 0 ? finish(detail::readObj(content, reading)) : finish(detail::readGltf(content, reading));
        return {std::move(made), reading.warnings};
    } catch (const std::exception& error) {
        std::string cause = error.what();
        cause = cause.substr(0, cause.find('\n'));
        const auto* inText = dynamic_cast<const detail::MeshTextError*>(&error);
        const detail::Position at = inText != nullptr ? inText->at : detail::Position{};
        return Diagnostic{Severity::Error, file.path, at.line, at.column,
                          fmt::format("can't read the {}: {}", std::same_as<T, Mesh> ? "mesh" : "model", cause)};
    }
}

struct AsMesh {
    Mesh operator()(Mesh mesh) const {
        detail::requireDrawable(mesh);
        return mesh;
    }
    Mesh operator()(detail::ModelData model) const { return (*this)(detail::flatten(std::move(model))); }
};

struct AsModel {
    const AssetPath& file;

    Model operator()(Mesh mesh) const { return (*this)(detail::modelOf(AsMesh()(std::move(mesh)))); }
    Model operator()(detail::ModelData model) const {
        model.file = file;
        return detail::ModelData::share(std::move(model));
    }
};

}  // namespace

bool Submesh::operator==(const Submesh& other) const {
    return firstIndex == other.firstIndex && indexCount == other.indexCount && color == other.color &&
           alphaCutoff == other.alphaCutoff &&
           (texture == other.texture || (texture && other.texture && *texture == *other.texture));
}

void detail::MeshReading::warn(const std::string& message) {
    if (std::none_of(warnings.begin(), warnings.end(), [&](const Diagnostic& said) { return said.message == message; }))
        note(warnings, {Severity::Warning, toUtf8(path), 0, 0, message});
}

std::shared_ptr<const Image> detail::MeshReading::keep(Result<Image> image, std::string_view name) {
    if (!image) {
        warn(fmt::format("the texture {} is left out: {}", quoteFile(name), image.diagnostics().front().message));
        return nullptr;
    }
    if ((pixels += image.value().pixels().size()) > maxTexturePixels)
        throw std::runtime_error(fmt::format("its textures have more than {} million pixels", maxTexturePixels >> 20U));
    return std::make_shared<const Image>(std::move(image.value()));
}

std::span<const std::string_view> detail::builtinMeshNames() { return names; }

void detail::requireSizeLimits(std::size_t vertices, std::size_t triangles) {
    if (std::max(vertices, triangles) > maxMeshVertices)
        throw std::runtime_error(fmt::format("it has more than {} vertices or triangles", maxMeshVertices));
}

std::shared_ptr<const Mesh> detail::loadSharedMesh(const std::string& path, const Site& site, MeshDetail level) {
    constexpr std::size_t verticesPerValue = 256;
    const Loading loading(site.files());
    const auto mesh = loading->once<Shared<Mesh>>(fmt::format("{}:{}", static_cast<int>(level), path), [&] {
        Result<Mesh> loaded = loadMesh({path}, loading.files, level);
        if (!loaded || loaded.value().submeshes.empty()) return share(std::move(loaded));
        Result<Mesh> one = mergeSubmeshes(std::move(loaded.value()));
        Diagnostics said = loaded.diagnostics();
        said.insert(said.end(), one.diagnostics().begin(), one.diagnostics().end());
        return share(Result<Mesh>(std::move(one.value()), said));
    });
    site.relay(mesh);
    return mesh && site.count(mesh.value()->positions.size() / verticesPerValue) ? mesh.value() : nullptr;
}

void detail::requireDrawable(const Mesh& mesh) {
    if (mesh.indices.empty()) throw std::runtime_error("it has no triangles");
    requireSizeLimits(mesh.positions.size(), mesh.indices.size() / 3);
    for (const glm::vec3& position : mesh.positions) {
        if (!glm::all(glm::lessThan(glm::abs(position), glm::vec3(1e9F))))
            throw std::runtime_error("a vertex is not finite, or absurdly far away");
    }
    if (mesh.indices.size() % 3 != 0) throw std::runtime_error("its indices don't come in threes");
    if (*std::max_element(mesh.indices.begin(), mesh.indices.end()) >= mesh.positions.size())
        throw std::runtime_error("a triangle names a vertex that isn't there");
}

Result<Mesh> detail::loadMesh(const AssetPath& file, const Files& files, MeshDetail level) {
    return readMeshFile<Mesh>(file, files, level, AsMesh());
}

Result<Mesh> loadMesh(const AssetPath& file, const Files& files) {
    return detail::loadMesh(file, files, detail::MeshDetail::Looks);
}

Result<Model> loadModel(const AssetPath& file, const Files& files) {
    return readMeshFile<Model>(file, files, detail::MeshDetail::Model, AsModel{file});
}

}  // namespace mote
