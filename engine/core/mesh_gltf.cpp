#ifdef MOTE_COMPILES_TINYGLTF
#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define TINYGLTF_NO_INCLUDE_JSON
#include <nlohmann/json.hpp>
#endif
#include <tiny_gltf.h>

#include <cstring>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_precision.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <numeric>
#include <set>

#include "disk.h"
#include "mesh_formats.h"
#include "stable_math.h"

namespace mote::detail {
namespace {

void require(bool holds, const char* otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

template <class Item>
const Item& itemAt(const std::vector<Item>& items, int index) {
    require(index >= 0 && index < std::ssize(items), "it refers to a part that isn't there");
    return items[static_cast<std::size_t>(index)];
}

/// tinygltf leaves checking offsets to its caller.
template <class Item>
std::vector<Item> readItems(const tinygltf::Model& model, const tinygltf::Accessor& accessor) {
    require(!accessor.sparse.isSparse && accessor.bufferView >= 0,
            "sparse and compressed meshes aren't supported; export it plain");
    const tinygltf::BufferView& view = itemAt(model.bufferViews, accessor.bufferView);
    const std::vector<unsigned char>& bytes = itemAt(model.buffers, view.buffer).data;
    const std::size_t stride = view.byteStride != 0 ? view.byteStride : sizeof(Item);
    const std::size_t start = view.byteOffset + accessor.byteOffset;
    require(std::max({view.byteOffset, accessor.byteOffset, accessor.count}) <= bytes.size() && stride <= 256 &&
                (accessor.count == 0 || start + (accessor.count - 1) * stride + sizeof(Item) <= bytes.size()),
            "an accessor reaches past its buffer");
    requireFew(0, accessor.count / 3);
    std::vector<Item> items(accessor.count);
    for (std::size_t i = 0; i < items.size(); i++)
        std::memcpy(static_cast<void*>(&items[i]), &bytes[start + i * stride], sizeof(Item));
    return items;
}

std::vector<glm::vec3> readVectors(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                                   const std::string& name) {
    const auto found = primitive.attributes.find(name);
    if (found == primitive.attributes.end()) return {};
    const tinygltf::Accessor& accessor = itemAt(model.accessors, found->second);
    require(accessor.type == TINYGLTF_TYPE_VEC3 && accessor.componentType == TINYGLTF_COMPONENT_TYPE_FLOAT,
            "quantised meshes aren't supported; export it plain");
    return readItems<glm::vec3>(model, accessor);
}

/// Zeros if the primitive has no texture coordinates.
std::vector<glm::vec2> readUvs(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                               std::size_t vertices) {
    std::vector<glm::vec2> uvs;
    if (const auto found = primitive.attributes.find("TEXCOORD_0"); found != primitive.attributes.end()) {
        const tinygltf::Accessor& accessor = itemAt(model.accessors, found->second);
        require(accessor.type == TINYGLTF_TYPE_VEC2, "its texture coordinates aren't pairs");
        if (accessor.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) {
            for (const glm::u8vec2 uv : readItems<glm::u8vec2>(model, accessor)) uvs.push_back(glm::vec2(uv) / 255.0F);
        } else if (accessor.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) {
            for (const glm::u16vec2 uv : readItems<glm::u16vec2>(model, accessor))
                uvs.push_back(glm::vec2(uv) / 65535.0F);
        } else {
            uvs = readItems<glm::vec2>(model, accessor);
        }
    }
    uvs.resize(vertices, glm::vec2(0));
    return uvs;
}

template <int Channels, class Part>
std::vector<glm::vec4> readColorsOf(const tinygltf::Model& model, const tinygltf::Accessor& accessor, float white) {
    std::vector<glm::vec4> colors;
    for (const glm::vec<Channels, Part> item : readItems<glm::vec<Channels, Part>>(model, accessor)) {
        glm::vec4 linear(1);
        for (int i = 0; i < Channels; i++)
            linear[i] = item[i] > 0 ? std::min(static_cast<float>(item[i]) / white, 1.0F) : 0;
        colors.push_back(glm::convertLinearToSRGB(linear));
    }
    return colors;
}

template <int Channels>
std::vector<glm::vec4> readColorsOf(const tinygltf::Model& model, const tinygltf::Accessor& accessor) {
    if (accessor.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE)
        return readColorsOf<Channels, std::uint8_t>(model, accessor, 255);
    if (accessor.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT)
        return readColorsOf<Channels, std::uint16_t>(model, accessor, 65535);
    return readColorsOf<Channels, float>(model, accessor, 1);
}

/// Call after the primitive's positions have been added, from `first` on. Primitives without colours are white.
void addColors(Mesh& mesh, const tinygltf::Model& model, const tinygltf::Primitive& primitive, std::size_t first) {
    if (const auto found = primitive.attributes.find("COLOR_0"); found != primitive.attributes.end()) {
        const tinygltf::Accessor& accessor = itemAt(model.accessors, found->second);
        const std::vector<glm::vec4> colors =
            accessor.type == TINYGLTF_TYPE_VEC4 ? readColorsOf<4>(model, accessor) : readColorsOf<3>(model, accessor);
        mesh.colors.resize(first, glm::vec4(1));
        mesh.colors.insert(mesh.colors.end(), colors.begin(), colors.end());
    }
    if (!mesh.colors.empty()) mesh.colors.resize(mesh.positions.size(), glm::vec4(1));
}

std::vector<std::uint32_t> readIndices(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                                       std::size_t vertices) {
    std::vector<std::uint32_t> indices(vertices);
    std::iota(indices.begin(), indices.end(), 0);
    if (primitive.indices < 0) return indices;
    const tinygltf::Accessor& accessor = itemAt(model.accessors, primitive.indices);
    const auto widened = [](const auto& narrow) { return std::vector<std::uint32_t>(narrow.begin(), narrow.end()); };
    if (accessor.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE)
        return widened(readItems<std::uint8_t>(model, accessor));
    if (accessor.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT)
        return widened(readItems<std::uint16_t>(model, accessor));
    return readItems<std::uint32_t>(model, accessor);
}

void addPrimitive(Mesh& mesh, const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                  const glm::mat4& transform) {
    const bool isStrip = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP;
    const bool isFan = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN;
    if (primitive.mode != TINYGLTF_MODE_TRIANGLES && !isStrip && !isFan) return;
    const std::vector<glm::vec3> positions = readVectors(model, primitive, "POSITION");
    if (positions.empty()) return;
    const std::vector<std::uint32_t> indices = readIndices(model, primitive, positions.size());
    requireFew(mesh.positions.size() + positions.size(),
               mesh.indices.size() / 3 + (isStrip || isFan ? indices.size() : indices.size() / 3));
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const bool mirrors = glm::determinant(glm::mat3(transform)) < 0;
    for (std::size_t i = 0; i + 2 < indices.size(); i += isStrip || isFan ? 1 : 3) {
        std::array corners{indices[isFan ? 0 : i], indices[i + 1], indices[i + 2]};
        if (mirrors != (isStrip && i % 2 == 1)) std::swap(corners[1], corners[2]);
        for (const std::uint32_t corner : corners) {
            require(corner < positions.size(), "a triangle names a vertex that isn't there");
            mesh.indices.push_back(first + corner);
        }
    }
    for (const glm::vec3& position : positions) mesh.positions.emplace_back(transform * glm::vec4(position, 1));
    for (const glm::vec2 uv : readUvs(model, primitive, positions.size())) mesh.uvs.push_back(uv);
    const glm::mat3 forNormals = glm::transpose(glm::inverse(glm::mat3(transform)));
    for (const glm::vec3& normal : readVectors(model, primitive, "NORMAL"))
        mesh.normals.push_back(glm::normalize(forNormals * normal));
    addColors(mesh, model, primitive, mesh.positions.size() - positions.size());
}

glm::mat4 transformOf(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
    const auto vectorOr = [](const std::vector<double>& numbers, float otherwise) {
        return numbers.size() == 3 ? glm::vec3(glm::make_vec3(numbers.data())) : glm::vec3(otherwise);
    };
    const glm::vec4 q =
        node.rotation.size() == 4 ? glm::vec4(glm::make_vec4(node.rotation.data())) : glm::vec4(0, 0, 0, 1);
    return composeTransform(vectorOr(node.translation, 0), glm::quat(q.w, glm::vec3(q)), vectorOr(node.scale, 1));
}

void addScene(Mesh& mesh, const tinygltf::Model& model, const tinygltf::Scene& scene) {
    std::vector<std::pair<int, glm::mat4>> open;
    open.reserve(scene.nodes.size());
    for (const int root : scene.nodes) open.emplace_back(root, glm::mat4(1));
    std::set<int> seen;
    std::size_t parts = 0;
    for (std::size_t i = 0; i < open.size(); i++) {
        require(seen.insert(open[i].first).second, "its nodes don't form a tree");
        const tinygltf::Node& node = itemAt(model.nodes, open[i].first);
        const glm::mat4 transform = open[i].second * transformOf(node);
        for (const int child : node.children) open.emplace_back(child, transform);
        if (node.mesh < 0) continue;
        parts += itemAt(model.meshes, node.mesh).primitives.size();
        require(parts <= mostData, "its nodes have too many primitives");
        for (const tinygltf::Primitive& primitive : itemAt(model.meshes, node.mesh).primitives)
            addPrimitive(mesh, model, primitive, transform);
    }
}

/// tinygltf builds a tree of all of the JSON, and walks it by recursion.
void requireModest(std::string_view bytes) {
    constexpr std::size_t binaryHeader = 20;
    if (bytes.starts_with("glTF") && bytes.size() >= binaryHeader) {
        std::uint32_t length = 0;
        std::memcpy(&length, &bytes[12], sizeof length);
        bytes = bytes.substr(binaryHeader, length);
    }
    std::size_t depth = 0;
    std::size_t values = 0;
    bool isInText = false;
    for (std::size_t i = 0; i < bytes.size(); i++) {
        const char letter = bytes[i];
        if (letter == '"') isInText = !isInText;
        if (isInText) {
            i += letter == '\\' ? 1 : 0;
            continue;
        }
        const bool opens = letter == '[' || letter == '{';
        depth += opens ? 1 : 0;
        depth -= depth > 0 && (letter == ']' || letter == '}') ? 1 : 0;
        values += opens || letter == ',' ? 1 : 0;
        require(depth <= deepestData, "it is nested too deeply");
        require(values <= mostData, "it has too many values");
    }
}

struct NamedFiles {
    const Files& files;
    std::size_t bytes;
};

/// Newer versions have more callbacks, and want them all.
template <class Callbacks = tinygltf::FsCallbacks>
Callbacks callbacksFor(NamedFiles& named) {
    Callbacks callbacks{};
    callbacks.user_data = &named;
    callbacks.FileExists = [](const std::string&, void*) { return true; };
    callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
    callbacks.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&, void*) {
        return false;
    };
    callbacks.ReadWholeFile = [](std::vector<unsigned char>* out, std::string* error, const std::string& path,
                                 void* from) {
        NamedFiles& source = *static_cast<NamedFiles*>(from);
        const Result<std::string> bytes = source.files.read(fromUtf8(path), maxMeshMegabytes);
        source.bytes += bytes ? bytes.value().size() : 0;
        require(source.bytes <= maxMeshMegabytes << 20U, "with the files that it names, it is too large");
        if (bytes) out->assign(bytes.value().begin(), bytes.value().end());
        if (!bytes && error != nullptr) *error = bytes.diagnostics().front().message;
        return bytes.ok();
    };
    if constexpr (requires { callbacks.GetFileSizeInBytes; })
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
            return *size = 1, true;
        };
    return callbacks;
}

}  // namespace

Mesh readGltf(const std::string& bytes, const std::filesystem::path& folder, const Files& files) {
    requireModest(bytes);
    NamedFiles named{files, bytes.size()};
    tinygltf::TinyGLTF reader;
    reader.SetFsCallbacks(callbacksFor(named));
    reader.SetImageLoader([](tinygltf::Image*, int, std::string*, std::string*, int, int, const unsigned char*, int,
                             void*) { return true; },
                          nullptr);
    tinygltf::Model model;
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(bytes.size());
    const bool ok =
        bytes.starts_with("glTF")
            ? reader.LoadBinaryFromMemory(&model, &error, &warning,
                                          reinterpret_cast<const unsigned char*>(bytes.data()), size, toUtf8(folder))
            : reader.LoadASCIIFromString(&model, &error, &warning, bytes.data(), size, toUtf8(folder));
    if (!ok) throw std::runtime_error(error.empty() ? "it is damaged" : error);

    Mesh mesh;
    if (!model.scenes.empty()) {
        addScene(mesh, model, itemAt(model.scenes, std::max(model.defaultScene, 0)));
    } else {
        for (const tinygltf::Mesh& part : model.meshes) {
            for (const tinygltf::Primitive& primitive : part.primitives)
                addPrimitive(mesh, model, primitive, glm::mat4(1));
        }
    }
    if (mesh.normals.size() != mesh.positions.size()) mesh.normals.clear();
    return mesh;
}

}  // namespace mote::detail
