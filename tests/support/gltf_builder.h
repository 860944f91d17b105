#pragma once

#include <mote/model_node.h>

#include <nlohmann/json.hpp>

#include "support.h"

namespace test {

/// Writes a small glTF, with its buffer and images beside it.
struct Gltf {
    nlohmann::json file = nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}]})");
    std::string buffer;
    TempFolder folder;

    /// Sets the part at a JSON pointer from its text.
    void set(const std::string& pointer, const std::string& json) {
        file[nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(json);
    }

    template <class Number>
    std::size_t view(const std::vector<Number>& numbers) {
        file["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", numbers.size() * sizeof(Number)}});
        buffer.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number));
        buffer.resize((buffer.size() + 3) / 4 * 4);
        return file["bufferViews"].size() - 1;
    }

    /// `Number` is `float`, `std::uint8_t` or `std::uint16_t`.
    template <class Number = float>
    std::size_t accessor(std::size_t width, const std::vector<Number>& numbers, bool isNormalized = false) {
        file["accessors"].push_back(
            {{"bufferView", view(numbers)},
             {"componentType", sizeof(Number) == 4 ? 5126 : (sizeof(Number) == 2 ? 5123 : 5121)},
             {"normalized", isNormalized},
             {"count", numbers.size() / width},
             {"type", width == 1 ? "SCALAR" : (width == 16 ? "MAT4" : "VEC" + std::to_string(width))}});
        return file["accessors"].size() - 1;
    }

    /// Adds a square from -1 to 1 that faces +Z to the first mesh, with its texture upright, and returns its primitive.
    nlohmann::json& addSquare(float z = 0) {
        const nlohmann::json primitive{{"attributes",
                                        {{"POSITION", accessor(3, {-1, -1, z, 1, -1, z, 1, 1, z, -1, 1, z})},
                                         {"TEXCOORD_0", accessor(2, {0, 1, 1, 1, 1, 0, 0, 0})}}},
                                       {"indices", accessor<std::uint8_t>(1, {0, 1, 2, 0, 2, 3})}};
        if (!file.contains("nodes")) set("/nodes", R"([{"mesh": 0}])");
        return file["meshes"][0]["primitives"].emplace_back(primitive);
    }

    /// Returns the texture's index, as text.
    std::string addTexture(const Image& image) {
        const std::string index = std::to_string(file["images"].size());
        savePng(image, folder / (index + ".png")).check();
        file["textures"].push_back({{"source", file["images"].size()}});
        file["images"].push_back({{"uri", index + ".png"}});
        return index;
    }

    void addClip(const std::string& name, int node, const std::string& path, const std::string& interpolation,
                 const std::vector<float>& times, const std::vector<float>& values) {
        nlohmann::json clip{{"name", name}};
        clip["samplers"].push_back({{"input", accessor(1, times)},
                                    {"output", accessor(path == "rotation" ? 4 : 3, values)},
                                    {"interpolation", interpolation}});
        clip["channels"].push_back({{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}});
        file["animations"].push_back(clip);
    }

    /// The square with its lower corners on the joint `root`, and its upper ones on `tip`, which is at (0, 1, 0). The
    /// clip `lift` raises `tip` by 2 in a second, and `slide` moves it along +X by 4 in two.
    void addSkinnedSquare() {
        nlohmann::json& attributes = addSquare()["attributes"];
        attributes["JOINTS_0"] = accessor<std::uint8_t>(4, {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
        attributes["WEIGHTS_0"] = accessor(4, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
        set("/nodes",
            R"([{"name": "root", "children": [1]}, {"name": "tip", "translation": [0, 1, 0]}, {"mesh": 0, "skin": 0}])");
        set("/scenes/0/nodes", "[0, 2]");
        set("/skins", R"([{"joints": [0, 1]}])");
        file["skins"][0]["inverseBindMatrices"] = accessor(
            16, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
        addClip("lift", 1, "translation", "LINEAR", {0, 1}, {0, 1, 0, 0, 3, 0});
        addClip("slide", 1, "translation", "LINEAR", {0, 2}, {0, 1, 0, 4, 1, 0});
    }

    /// As `model.gltf`.
    AssetPath save() {
        if (!buffer.empty())
            file["buffers"] = nlohmann::json::array({{{"uri", "model.bin"}, {"byteLength", buffer.size()}}});
        folder.write("model.bin", buffer);
        return {folder.write("model.gltf", file.dump()).string()};
    }
    Model model() { return loadModel(save()).value(); }
};

/// Red and green above, blue and white below.
inline Image fourColors(int side = 2) {
    Image image(side, side);
    for (int i = 0; i < side * side; i++) {
        const bool isRight = i % side >= side / 2;
        image.at(i % side, i / side) = i / side < side / 2
                                           ? Image::Pixel(isRight ? 0 : 255, isRight ? 255 : 0, 0, 255)
                                           : Image::Pixel(isRight ? 255 : 0, isRight ? 255 : 0, 255, 255);
    }
    return image;
}

}  // namespace test
