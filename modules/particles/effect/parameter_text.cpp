#include "named_lists.h"

namespace mote::detail {
namespace {

template <class T>
bool readAs(const Data& data, ParameterValue& value, Reader& reader) {
    T constant{};
    if (!readLeaf(data, constant, reader)) return false;
    value = constant;
    return true;
}

bool readParameterValue(const Data& data, ParameterValue& value, Reader& reader) {
    const std::size_t length = data.isList() ? data.items.size() : 0;
    if (data.isNull() || data.text.starts_with('#') || length == 4) return readAs<Color>(data, value, reader);
    if (data.isScalar()) return readAs<float>(data, value, reader);
    if (length == 2) return readAs<glm::vec2>(data, value, reader);
    if (length == 3) return readAs<glm::vec3>(data, value, reader);
    return reader.expected(data, "a number, a vector or a colour");
}

Data writeParameterValue(const ParameterValue& value, const Writer& writer) {
    // An opaque colour is written with its alpha, since three numbers would read back as a vector.
    if (const auto* color = std::get_if<Color>(&value.form); color != nullptr && color->a == 1) {
        Data data = writeLeaf(*color, writer);
        if (data.isList()) data.items.push_back(writeLeaf(1, writer));
        return data;
    }
    return std::visit([&writer](const auto& constant) { return writeLeaf(constant, writer); }, value.form);
}

void readParameter(const Data& data, Parameter& parameter, Reader& reader) {
    if (!data.isMap()) {
        readParameterValue(data, parameter.value, reader);
        return;
    }
    static constexpr std::array<std::string_view, 3> keys{"default", "min", "max"};
    reader.allowOnly(data, keys);
    if (const Data* value = data.find("default")) {
        readParameterValue(*value, parameter.value, reader);
    } else {
        reader.error(data.at, "this parameter needs a 'default'");
    }
    float limit = 0;
    if (const Data* min = data.find("min"); min != nullptr && readLeaf(*min, limit, reader)) parameter.min = limit;
    if (const Data* max = data.find("max"); max != nullptr && readLeaf(*max, limit, reader)) parameter.max = limit;
}

Data writeParameter(const Parameter& parameter, const Writer& writer) {
    Data value = writeParameterValue(parameter.value, writer);
    if (!parameter.min && !parameter.max) return value;
    Data map = Data::map().set("default", std::move(value));
    if (parameter.min) map.set("min", writeLeaf(*parameter.min, writer));
    if (parameter.max) map.set("max", writeLeaf(*parameter.max, writer));
    return map;
}

void readArgument(const Data& data, Argument& argument, Reader& reader) {
    if (isParam(data)) {
        readParam(data, argument.value.emplace<Param>(), reader);
    } else {
        readParameterValue(data, argument.value.emplace<ParameterValue>(), reader);
    }
}

Data writeArgument(const Argument& argument, const Writer& writer) {
    if (const auto* outer = std::get_if<Param>(&argument.value)) return writeParam(*outer, writer);
    return writeParameterValue(std::get<ParameterValue>(argument.value), writer);
}

}  // namespace

const FieldType& fieldType(Tag<std::vector<Parameter>> /*tag*/) {
    static constexpr FieldType type = leafType<std::vector<Parameter>, readByName<Parameter, readParameter>,
                                               writeByName<Parameter, writeParameter>>();
    return type;
}

const FieldType& fieldType(Tag<std::vector<Argument>> /*tag*/) {
    static constexpr FieldType type =
        leafType<std::vector<Argument>, readByName<Argument, readArgument>, writeByName<Argument, writeArgument>>();
    return type;
}

}  // namespace mote::detail
