#include <cstring>
#include <glm/gtc/type_ptr.hpp>

#include "gltf_document.h"

namespace mote::detail::gltf {
namespace {

struct Layout {
    int view;
    std::size_t offset;
    std::size_t count;
    std::size_t components;
    int componentType;
    bool isNormalized;
};

template <class Stored, class Number>
void copyNumbers(const tinygltf::Model& file, const Layout& layout, std::vector<Number>& numbers) {
    const std::span<const unsigned char> bytes = bytesOfView(file, layout.view);
    const std::size_t size = layout.components * sizeof(Stored);
    const std::size_t given = itemAt(file.bufferViews, layout.view).byteStride;
    const std::size_t stride = given != 0 ? given : size;
    require(std::max(layout.offset, layout.count) <= bytes.size() && stride <= 256 &&
                (layout.count == 0 || layout.offset + (layout.count - 1) * stride + size <= bytes.size()),
            "an accessor reaches past its buffer");
    numbers.reserve(layout.count * layout.components);
    for (std::size_t i = 0; i < layout.count * layout.components; i++) {
        Stored stored{};
        std::memcpy(&stored,
                    &bytes[layout.offset + i / layout.components * stride + i % layout.components * sizeof stored],
                    sizeof stored);
        if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Number>) {
            const auto one = static_cast<float>(std::numeric_limits<Stored>::max());
            numbers.push_back(layout.isNormalized ? std::max(static_cast<float>(stored) / one, -1.0F)
                                                  : static_cast<float>(stored));
        } else {
            numbers.push_back(stored);
        }
    }
}

template <class Number>
std::vector<Number> readDense(const tinygltf::Model& file, const Layout& layout) {
    std::vector<Number> numbers;
    if (layout.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) {
        copyNumbers<std::uint8_t>(file, layout, numbers);
    } else if (layout.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) {
        copyNumbers<std::uint16_t>(file, layout, numbers);
    } else if constexpr (std::is_integral_v<Number>) {
        require(layout.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, "its indices aren't whole numbers");
        copyNumbers<std::uint32_t>(file, layout, numbers);
    } else if (layout.componentType == TINYGLTF_COMPONENT_TYPE_BYTE) {
        copyNumbers<std::int8_t>(file, layout, numbers);
    } else if (layout.componentType == TINYGLTF_COMPONENT_TYPE_SHORT) {
        copyNumbers<std::int16_t>(file, layout, numbers);
    } else {
        require(layout.componentType == TINYGLTF_COMPONENT_TYPE_FLOAT, "an accessor has an unknown type of number");
        copyNumbers<float>(file, layout, numbers);
    }
    return numbers;
}

template <class Number>
std::vector<Number> readNumbers(const tinygltf::Model& file, const tinygltf::Accessor& accessor,
                                std::size_t components) {
    require(accessor.count <= 3 * maxMeshVertices && accessor.count * components <= 4 * maxClipKeys,
            "an accessor has more than 6 million items");
    require(accessor.bufferView >= 0 || accessor.sparse.isSparse,
            "compressed meshes aren't supported; export it plain");
    Layout layout{accessor.bufferView, accessor.byteOffset,    accessor.count,
                  components,          accessor.componentType, accessor.normalized};
    std::vector<Number> numbers =
        accessor.bufferView >= 0 ? readDense<Number>(file, layout) : std::vector<Number>(accessor.count * components);
    if (!accessor.sparse.isSparse) return numbers;

    const auto& sparse = accessor.sparse;
    layout.view = sparse.values.bufferView;
    layout.offset = static_cast<std::size_t>(sparse.values.byteOffset);
    layout.count = static_cast<std::size_t>(sparse.count);
    require(layout.count <= accessor.count, "a sparse accessor reaches past its end");
    const std::vector<Number> values = readDense<Number>(file, layout);
    const std::vector<std::uint32_t> places =
        readDense<std::uint32_t>(file, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                                        layout.count, 1, sparse.indices.componentType, false});
    for (std::size_t i = 0; i < places.size(); i++) {
        require(places[i] < accessor.count, "a sparse accessor reaches past its end");
        std::copy_n(&values[i * components], components, &numbers[places[i] * components]);
    }
    return numbers;
}

}  // namespace

std::span<const unsigned char> bytesOfView(const tinygltf::Model& file, int view) {
    const tinygltf::BufferView& range = itemAt(file.bufferViews, view);
    const std::span<const unsigned char> all = itemAt(file.buffers, range.buffer).data;
    require(range.byteOffset <= all.size(), "an accessor reaches past its buffer");
    // Some exporters get a view's length wrong, so only the buffer's length is enforced.
    return all.subspan(range.byteOffset);
}

std::vector<glm::vec4> readVectors(const tinygltf::Model& file, int accessor, int fewest, int most) {
    const tinygltf::Accessor& own = itemAt(file.accessors, accessor);
    const int components = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(own.type));
    require(components >= fewest && components <= most, "an accessor has the wrong type for its use");
    const std::vector<float> numbers = readNumbers<float>(file, own, static_cast<std::size_t>(components));
    std::vector<glm::vec4> vectors(own.count, glm::vec4(1));
    auto next = numbers.begin();
    for (glm::vec4& vector : vectors) {
        for (int i = 0; i < components; i++) vector[i] = *next++;
    }
    return vectors;
}

std::vector<glm::mat4> readMatrices(const tinygltf::Model& file, int accessor) {
    const tinygltf::Accessor& own = itemAt(file.accessors, accessor);
    require(own.type == TINYGLTF_TYPE_MAT4 && own.count <= maxModelBones, "an accessor has the wrong type for its use");
    const std::vector<float> numbers = readNumbers<float>(file, own, 16);
    std::vector<glm::mat4> matrices;
    for (std::size_t i = 0; i < numbers.size(); i += 16) matrices.push_back(glm::make_mat4(&numbers[i]));
    return matrices;
}

std::vector<std::uint32_t> readIndices(const tinygltf::Model& file, int accessor) {
    return readNumbers<std::uint32_t>(file, itemAt(file.accessors, accessor), 1);
}

}  // namespace mote::detail::gltf
