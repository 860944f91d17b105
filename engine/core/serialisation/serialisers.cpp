#include "serialisers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "disk.h"
#include "scalar_text.h"

namespace mote::detail {
namespace {

constexpr std::size_t longestPath = 4096;

template <class Whole>
bool readWhole(const Data& data, Whole& whole, Reader& reader) {
    using Limits = std::numeric_limits<Whole>;
    const std::optional<double> number = parseNumber(data.text);
    if (data.text.find(',') != std::string::npos) return reader.expected(data, "a whole number without commas");
    if (!number || *number != std::floor(*number)) return reader.expected(data, "a whole number");
    if (*number < Limits::min() || *number > Limits::max()) {
        return reader.expected(
            data, "a number from " + std::to_string(Limits::min()) + " to " + std::to_string(Limits::max()));
    }
    whole = static_cast<Whole>(*number);
    return true;
}

template <class Vector>
bool readVector(const Data& data, Vector& vector, Reader& reader, std::string_view form) {
    if (!data.isList() || std::ssize(data.items) != Vector::length()) return reader.expected(data, form);
    Vector result{};
    bool ok = true;
    for (int i = 0; i < Vector::length(); i++)
        ok = readLeaf(data.items[static_cast<std::size_t>(i)], result[i], reader) && ok;
    if (ok) vector = result;
    return ok;
}

Data writeNumbers(std::initializer_list<float> numbers, const Writer& writer) {
    Data list = Data::list();
    for (const float number : numbers) list.items.push_back(writeLeaf(number, writer));
    return list;
}

template <class T>
Data writeAny(const T& leaf, const Writer& writer) {
    return writeLeaf(leaf, writer);
}

template <class T>
std::vector<double> numbersOfAny(const T& leaf) {
    return numbersOf(leaf);
}

template <class T>
constexpr FieldType plainType = leafType<T, readLeaf, writeAny<T>>();

template <class T>
constexpr FieldType numericType = leafType<T, readLeaf, writeAny<T>, numbersOfAny<T>>();

}  // namespace

bool readLeaf(const Data& data, bool& flag, Reader& reader) {
    const std::optional<bool> parsed = parseFlag(data.text);
    if (!parsed) return reader.expected(data, "true or false");
    flag = *parsed;
    return true;
}

bool readLeaf(const Data& data, int& number, Reader& reader) { return readWhole(data, number, reader); }

bool readLeaf(const Data& data, std::uint32_t& number, Reader& reader) { return readWhole(data, number, reader); }

bool readLeaf(const Data& data, float& number, Reader& reader) {
    const bool allowsForever = reader.field().allowsForever;
    if (const auto parsed = parseFloat(data.text)) {
        number = *parsed;
    } else if (allowsForever && (sameWord(data.text, "forever") || sameWord(data.text, "endless"))) {
        number = std::numeric_limits<float>::infinity();
    } else if (data.text.find(',') != std::string::npos) {
        return reader.expected(data, "a number with a decimal point and no commas");
    } else {
        return reader.expected(data, allowsForever ? "a number or forever" : "a number");
    }
    return true;
}

bool readLeaf(const Data& data, glm::vec2& vector, Reader& reader) {
    return readVector(data, vector, reader, "two numbers, as in [1, 2]");
}

bool readLeaf(const Data& data, glm::vec3& vector, Reader& reader) {
    return readVector(data, vector, reader, "three numbers, as in [0, 1, 0]");
}

bool readLeaf(const Data& data, glm::vec4& vector, Reader& reader) {
    return readVector(data, vector, reader, "four numbers, as in [0, 0, 64, 32]");
}

bool readLeaf(const Data& data, Color& color, Reader& reader) {
    if (data.isNull())
        return reader.expected(data, "a colour in quotes, as in \"#ff8800\" (a bare # starts a comment)");
    if (const auto parsed = parseHexColor(data.text)) {
        color = *parsed;
        return true;
    }
    if (!data.isList() || data.items.size() < 3 || data.items.size() > 4) {
        return reader.expected(data, "a colour, as in \"#ff8800\" or [1, 0.5, 0]");
    }
    std::array<float, 4> parts{1, 1, 1, 1};
    for (std::size_t i = 0; i < data.items.size(); i++) {
        if (!readLeaf(data.items[i], parts[i], reader)) return false;
        if (parts[i] < 0 || parts[i] > 1) {
            return reader.expected(data.items[i],
                                   "a colour in 0..1 (divide by 255, or raise 'intensity' for more light)");
        }
    }
    color = {parts[0], parts[1], parts[2], parts[3]};
    return true;
}

bool readLeaf(const Data& data, std::string& text, Reader& reader) {
    if (!data.isScalar()) return reader.expected(data, "text");
    text = data.text;
    return true;
}

bool readLeaf(const Data& data, AssetPath& asset, Reader& reader) {
    if (!data.isScalar() || data.text.empty()) return reader.expected(data, "a file's path");
    if (data.text.size() > longestPath)
        return reader.expected(data, "a path of at most " + std::to_string(longestPath) + " bytes");
    std::string written = withForwardSlashes(data.text);
    if (sameWord(written.substr(0, 8), "builtin:")) written.replace(0, 8, "builtin:");
    asset.path = builtinName(written) ? written : toUtf8((reader.folder() / fromUtf8(written)).lexically_normal());
    return true;
}

Data writeLeaf(bool flag, const Writer& /*writer*/) { return Data::scalar(flag ? "true" : "false"); }

Data writeLeaf(int number, const Writer& /*writer*/) { return Data::scalar(std::to_string(number)); }

Data writeLeaf(std::uint32_t number, const Writer& /*writer*/) { return Data::scalar(std::to_string(number)); }

Data writeLeaf(float number, const Writer& /*writer*/) {
    return Data::scalar(std::isinf(number) ? "forever" : formatNumber(number));
}

Data writeLeaf(glm::vec2 vector, const Writer& writer) { return writeNumbers({vector.x, vector.y}, writer); }

Data writeLeaf(glm::vec3 vector, const Writer& writer) { return writeNumbers({vector.x, vector.y, vector.z}, writer); }

Data writeLeaf(glm::vec4 v, const Writer& writer) { return writeNumbers({v.x, v.y, v.z, v.w}, writer); }

Data writeLeaf(Color color, const Writer& writer) {
    if (const auto hex = formatHexColor(color)) return Data::scalar(*hex);
    if (color.a == 1) return writeNumbers({color.r, color.g, color.b}, writer);
    return writeNumbers({color.r, color.g, color.b, color.a}, writer);
}

Data writeLeaf(const std::string& text, const Writer& /*writer*/) { return Data::scalar(text); }

Data writeLeaf(const AssetPath& asset, const Writer& writer) {
    if (builtinName(asset.path)) return Data::scalar(asset.path);
    return Data::scalar(toUtf8(absolutePath(fromUtf8(asset.path)).lexically_proximate(writer.folder)));
}

const FieldType& fieldType(Tag<bool> /*tag*/) { return plainType<bool>; }
const FieldType& fieldType(Tag<int> /*tag*/) { return numericType<int>; }
const FieldType& fieldType(Tag<std::uint32_t> /*tag*/) { return plainType<std::uint32_t>; }
const FieldType& fieldType(Tag<float> /*tag*/) { return numericType<float>; }
const FieldType& fieldType(Tag<glm::vec2> /*tag*/) { return numericType<glm::vec2>; }
const FieldType& fieldType(Tag<glm::vec3> /*tag*/) { return numericType<glm::vec3>; }
const FieldType& fieldType(Tag<glm::vec4> /*tag*/) { return numericType<glm::vec4>; }
const FieldType& fieldType(Tag<Color> /*tag*/) { return numericType<Color>; }
const FieldType& fieldType(Tag<std::string> /*tag*/) { return plainType<std::string>; }
const FieldType& fieldType(Tag<AssetPath> /*tag*/) { return plainType<AssetPath>; }
const FieldType& fieldType(Tag<Asset<Image>> /*tag*/) { return plainType<Asset<Image>>; }
const FieldType& fieldType(Tag<Asset<Mesh>> /*tag*/) { return plainType<Asset<Mesh>>; }

}  // namespace mote::detail
