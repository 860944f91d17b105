#include "mesh_writing.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>
#include <nlohmann/json.hpp>

#include "disk.h"

namespace mote::foreign {
namespace {

template <class T>
std::string_view bytesOf(std::span<const T> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

std::string glbOf(Mesh mesh) {
    constexpr int floats = 5126;
    constexpr int unsignedInts = 5125;
    nlohmann::json gltf{
        {"asset", {{"version", "2.0"}}}, {"scene", 0}, {"scenes", {{{"nodes", {0}}}}}, {"nodes", {{{"mesh", 0}}}}};
    std::string buffer;
    const auto add = [&]<class T>(const std::vector<T>& items, const char* type, int component) {
        const std::string_view bytes = bytesOf<T>(items);
        gltf["accessors"].push_back({{"bufferView", gltf["bufferViews"].size()},
                                     {"componentType", component},
                                     {"count", items.size()},
                                     {"type", type}});
        gltf["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes;
        return gltf["accessors"].size() - 1;
    };
    nlohmann::json attributes{{"POSITION", add(mesh.positions, "VEC3", floats)},
                              {"TEXCOORD_0", add(mesh.uvs, "VEC2", floats)}};
    for (int axis = 0; axis < 3; axis++) {
        const auto [least, most] =
            std::ranges::minmax(mesh.positions, {}, [axis](glm::vec3 place) { return place[axis]; });
        gltf["accessors"][0]["min"].push_back(least[axis]);
        gltf["accessors"][0]["max"].push_back(most[axis]);
    }
    for (glm::vec3& normal : mesh.normals)
        normal = glm::length(normal) > 1e-12F ? glm::normalize(normal) : glm::vec3(0, 1, 0);
    if (!mesh.normals.empty()) attributes["NORMAL"] = add(mesh.normals, "VEC3", floats);
    if (std::ranges::count(mesh.colors, glm::vec4(1)) != std::ssize(mesh.colors)) {
        for (glm::vec4& color : mesh.colors) color = glm::convertSRGBToLinear(color);
        attributes["COLOR_0"] = add(mesh.colors, "VEC4", floats);
    }
    const std::size_t indices = add(mesh.indices, "SCALAR", unsignedInts);
    gltf["meshes"][0]["primitives"][0] = {{"attributes", attributes}, {"indices", indices}};
    gltf["buffers"][0]["byteLength"] = buffer.size();

    std::string text = gltf.dump();
    text.append((4 - text.size() % 4) % 4, ' ');
    const auto word = [](std::size_t number) {
        return std::string(bytesOf<std::uint32_t>(std::array{static_cast<std::uint32_t>(number)}));
    };
    return "glTF" + word(2) + word(28 + text.size() + buffer.size()) + word(text.size()) + "JSON" + text +
           word(buffer.size()) + std::string("BIN\0", 4) + buffer;
}

}  // namespace

std::string keepMesh(Job& job, const Mesh& mesh) {
    std::string bytes = glbOf(mesh);
    for (const auto& [path, known] : job.meshes) {
        if (known == bytes) return detail::toUtf8(path);
    }
    return detail::toUtf8(
        job.meshes.emplace_back(job.besideOutput("mesh", job.meshes.size(), "glb"), std::move(bytes)).first);
}

}  // namespace mote::foreign
