#pragma once

#include <mote/asset.h>

#include "reader.h"
#include "records.h"

/// Serialisers for the plain types. On bad input, `readLeaf` reports the error and leaves its target alone.
namespace mote::detail {

bool readLeaf(const Data& data, bool& flag, Reader& reader);
bool readLeaf(const Data& data, int& number, Reader& reader);
bool readLeaf(const Data& data, std::uint32_t& number, Reader& reader);
bool readLeaf(const Data& data, float& number, Reader& reader);
bool readLeaf(const Data& data, glm::vec2& vector, Reader& reader);
bool readLeaf(const Data& data, glm::vec3& vector, Reader& reader);
bool readLeaf(const Data& data, glm::vec4& vector, Reader& reader);
bool readLeaf(const Data& data, Color& color, Reader& reader);
bool readLeaf(const Data& data, std::string& text, Reader& reader);
bool readLeaf(const Data& data, AssetPath& asset, Reader& reader);

Data writeLeaf(bool flag, const Writer& writer);
Data writeLeaf(int number, const Writer& writer);
Data writeLeaf(std::uint32_t number, const Writer& writer);
Data writeLeaf(float number, const Writer& writer);
Data writeLeaf(glm::vec2 vector, const Writer& writer);
Data writeLeaf(glm::vec3 vector, const Writer& writer);
Data writeLeaf(glm::vec4 vector, const Writer& writer);
Data writeLeaf(Color color, const Writer& writer);
Data writeLeaf(const std::string& text, const Writer& writer);
Data writeLeaf(const AssetPath& asset, const Writer& writer);

template <class T>
bool readLeaf(const Data& data, Asset<T>& asset, Reader& reader) {
    AssetPath named;
    if (!readLeaf(data, named, reader)) return false;
    asset = named.path;
    return true;
}

template <class T>
Data writeLeaf(const Asset<T>& asset, const Writer& writer) {
    if (!asset.path.empty()) return writeLeaf(AssetPath{asset.path}, writer);
    writer.metUnnamedAsset = writer.metUnnamedAsset || asset.data;
    return Data::scalar("");
}

inline std::vector<double> numbersOf(int number) { return {static_cast<double>(number)}; }
inline std::vector<double> numbersOf(float number) { return {number}; }
inline std::vector<double> numbersOf(glm::vec2 vector) { return {vector.x, vector.y}; }
inline std::vector<double> numbersOf(glm::vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline std::vector<double> numbersOf(glm::vec4 vector) { return {vector.x, vector.y, vector.z, vector.w}; }
inline std::vector<double> numbersOf(Color color) { return {color.r, color.g, color.b, color.a}; }

/// The field type of a `T` that has `==` and these functions. Without `Numbers`, no limits apply to it.
template <class T, bool (*Read)(const Data&, T&, Reader&), auto Write, auto Numbers = nullptr>
constexpr FieldType leafType() {
    FieldType type{
        .read = [](const Data& data, void* leaf, Reader& reader) { Read(data, *static_cast<T*>(leaf), reader); },
        .write = [](const void* leaf, const Writer& writer) { return Write(*static_cast<const T*>(leaf), writer); },
        .equal = [](const void* a, const void* b) { return *static_cast<const T*>(a) == *static_cast<const T*>(b); }};
    if constexpr (!std::is_null_pointer_v<decltype(Numbers)>) {
        type.numbers = [](const void* leaf) { return Numbers(*static_cast<const T*>(leaf)); };
    }
    return type;
}

}  // namespace mote::detail
