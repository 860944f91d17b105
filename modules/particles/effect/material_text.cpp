#include <fmt/format.h>

#include "named_lists.h"
#include "records.h"
#include "scalar_text.h"

// Serialisers for shaders and their uniforms.
namespace mote::detail {
namespace {

bool readShader(const Data& data, ShaderSource& source, Reader& reader) {
    if (!data.isScalar()) return reader.expected(data, "a file's path, or GLSL after a '|'");
    source = {};
    if (data.text.find_first_of("{\n") == std::string::npos) return readLeaf(data, source.file, reader);
    source = {.code = data.text,
              .origin = reader.file(),
              .line = data.at.line + (data.isLiteral ? 1 : 0),
              .keepsLines = data.isLiteral};
    return true;
}

Data writeShader(const ShaderSource& source, const Writer& writer) {
    return source.file.path.empty() ? Data::scalar(source.code) : writeLeaf(source.file, writer);
}

template <class T>
void readAs(const Data& data, UniformValue& value, Reader& reader) {
    if (T held{}; readLeaf(data, held, reader)) value = held;
}

template <class T>
void readCurveOf(const Data& data, Uniform& uniform, Reader& reader) {
    Value<T> value;
    reader.read(data, &value, typeOf<Value<T>>());
    const auto* curve = std::get_if<Curve<T>>(&value.form);
    if (curve == nullptr) return;
    if (!curve->keys.empty()) uniform.value = curve->keys.front().range.min;
    uniform.curve = std::move(value);
}

/// The first key's value says what type the curve has.
void readUniformCurve(const Data& data, Uniform& uniform, Reader& reader) {
    const Data& keys = data.isMap() ? *data.find("curve") : data;
    const Data first = !keys.items.empty() && keys.items[0].items.size() > 1 ? keys.items[0].items[1] : Data{};
    const std::size_t length = first.isList() ? first.items.size() : 0;
    if (first.text.starts_with('#') || length == 4) return readCurveOf<Color>(data, uniform, reader);
    if (length == 3) return readCurveOf<glm::vec3>(data, uniform, reader);
    if (length == 2) return readCurveOf<glm::vec2>(data, uniform, reader);
    readCurveOf<float>(data, uniform, reader);
}

void readUniform(const Data& data, Uniform& uniform, Reader& reader) {
    UniformValue& value = uniform.value;
    const std::size_t length = data.isList() ? data.items.size() : 0;
    if (isParam(data)) {
        readParam(data, value.form.emplace<Param>(), reader);
    } else if (data.find("curve") != nullptr || (length > 0 && data.items.front().isList())) {
        readUniformCurve(data, uniform, reader);
    } else if (data.isNull() || data.text.starts_with('#')) {
        readAs<Color>(data, value, reader);
    } else if (const auto number = parseNumber(data.text)) {
        value = *number;
    } else if (const auto flag = parseFlag(data.text)) {
        value = *flag ? 1 : 0;
    } else if (data.isScalar() && data.text.find_first_not_of("0123456789+-., ") == std::string::npos) {
        reader.expected(data, "a number with a decimal point and no commas, or a list in brackets");
    } else if (data.isScalar()) {
        readAs<Asset<Image>>(data, value, reader);
    } else if (length == 2) {
        readAs<glm::vec2>(data, value, reader);
    } else if (length == 3) {
        readAs<glm::vec3>(data, value, reader);
    } else if (length == 4) {
        readAs<glm::vec4>(data, value, reader);
    } else {
        reader.expected(data, "a number, two to four numbers, a colour, a texture, a parameter or a curve");
    }
}

Data writeUniform(const Uniform& uniform, const Writer& writer) {
    if (uniform.curve)
        return std::visit([&writer]<class T>(const T& value) { return writer.write(&value, typeOf<T>()); },
                          *uniform.curve);
    return std::visit(
        [&writer]<class T>(const T& held) {
            if constexpr (std::same_as<T, double>) {
                return Data::scalar(fmt::format("{}", held));
            } else if constexpr (std::same_as<T, Param>) {
                return writeParam(held, writer);
            } else if constexpr (std::same_as<T, Color>) {
                const auto hex = formatHexColor(held);
                return hex ? Data::scalar(*hex) : writeLeaf(glm::vec4(held.r, held.g, held.b, held.a), writer);
            } else {
                return writeLeaf(held, writer);
            }
        },
        uniform.value.form);
}

}  // namespace

const FieldType& fieldType(Tag<ShaderSource> /*tag*/) {
    static constexpr FieldType type = leafType<ShaderSource, readShader, writeShader>();
    return type;
}

const FieldType& fieldType(Tag<std::vector<Uniform>> /*tag*/) {
    static constexpr FieldType type =
        leafType<std::vector<Uniform>, readByName<Uniform, readUniform>, writeByName<Uniform, writeUniform>>();
    return type;
}

}  // namespace mote::detail
