#pragma once

#include <tiny_gltf.h>

#include "mesh_formats.h"

/// A glTF file as tinygltf parses it, and checked access to its parts. These functions throw `std::runtime_error`.
namespace mote::detail::gltf {

inline void require(bool holds, const char* otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

template <class Item>
const Item& itemAt(const std::vector<Item>& items, int index) {
    require(index >= 0 && index < std::ssize(items), "it refers to a part that isn't there");
    return items[static_cast<std::size_t>(index)];
}

/// Images aren't decoded: they keep the bytes of their files.
tinygltf::Model parse(const std::string& bytes, const MeshReading& reading);

std::span<const unsigned char> bytesOfView(const tinygltf::Model& file, int view);

/// An accessor's items, which must have from `fewest` to `most` components. Missing ones are 1.
std::vector<glm::vec4> readVectors(const tinygltf::Model& file, int accessor, int fewest, int most);
std::vector<glm::mat4> readMatrices(const tinygltf::Model& file, int accessor);
std::vector<std::uint32_t> readIndices(const tinygltf::Model& file, int accessor);

/// The UV set and transform that all of a material's textures use.
struct UvMapping {
    int set = 0;
    glm::mat3 transform{1};

    bool operator==(const UvMapping&) const = default;
};

/// Adds the file's materials to `model`, and returns the mapping of each.
std::vector<UvMapping> readMaterials(const tinygltf::Model& file, MeshReading& reading, ModelData& model);

/// Adds the file's animations to `model`. `boneOf` maps each glTF node to its bone.
void readClips(const tinygltf::Model& file, std::span<const std::size_t> boneOf, MeshReading& reading,
               ModelData& model);

}  // namespace mote::detail::gltf
