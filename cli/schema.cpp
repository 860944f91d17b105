#include <fmt/format.h>
#include <mote/effect.h>
#include <mote/surroundings.h>

#include <iostream>

#include "commands.h"
#include "component_access.h"
#include "file_layout.h"
#include "json.h"
#include "records.h"
#include "sampler.h"

namespace mote::cli {
namespace {

using detail::ComponentAccess;
using detail::FieldInfo;
using detail::FieldType;
using detail::typeOf;
using detail::ValueKind;

Json ofType(const char* type) { return {{"type", type}}; }
Json anyOf(std::vector<Json> options) { return {{"anyOf", std::move(options)}}; }
Json listOf(Json item) { return {{"type", "array"}, {"items", std::move(item)}}; }
Json namesTo(Json item) { return {{"type", "object"}, {"additionalProperties", std::move(item)}}; }
Json wordOf(std::span<const std::string_view> words) { return {{"enum", std::vector(words.begin(), words.end())}}; }

Json listOf(Json item, int least, int most) {
    Json list = listOf(std::move(item));
    list["minItems"] = least;
    list["maxItems"] = most;
    return list;
}

Json mapOf(Json properties, const std::vector<std::string>& required = {}) {
    Json map{{"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}};
    if (!required.empty()) map["required"] = required;
    return map;
}

Json numberIn(const FieldInfo& field, const char* type = "number") {
    const Json number{
        {"type", type}, {field.excludesLow ? "exclusiveMinimum" : "minimum", field.low}, {"maximum", field.high}};
    return field.allowsForever ? anyOf({number, {{"enum", {"forever", "endless"}}}}) : number;
}

Json constantOf(ValueKind kind, const FieldInfo& field) {
    const Json number = numberIn(field);
    if (kind == ValueKind::Color) {
        return anyOf({{{"type", "string"},
                       {"format", "color-hex"},
                       {"pattern", "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"}},
                      listOf(numberIn({.low = 0, .high = 1}), 3, 4)});
    }
    if (kind == ValueKind::Pair) return listOf(number, 2, 2);
    if (kind == ValueKind::Vector) return listOf(number, 3, 3);
    return kind == ValueKind::Number ? number : anyOf({number, listOf(number, 3, 3)});
}

Json parameterUse() {
    return anyOf({{{"type", "string"}, {"pattern", "^\\$"}},
                  mapOf({{"param", ofType("string")}, {"scale", ofType("number")}}, {"param"})});
}

Json rangeOf(ValueKind kind, const FieldInfo& field) {
    const Json constant = constantOf(kind, field);
    std::vector forms{constant, mapOf({{"min", constant}, {"max", constant}}, {"min", "max"})};
    if (kind == ValueKind::Number || kind == ValueKind::Angles || kind == ValueKind::PerAxis)
        forms.push_back(listOf(numberIn(field), 2, 2));
    return anyOf(forms);
}

Json keysOf(ValueKind kind, const FieldInfo& field) {
    return listOf(
        listOf(
            Json::array({ofType("number"), rangeOf(kind, field),
                         anyOf({{{"enum", {"linear", "smooth", "step", "ease_in", "ease_out", "ease_in_out"}}},
                                {{"type", "array"}, {"items", ofType("number")}, {"minItems", 4}, {"maxItems", 4}}})}),
            2, 3),
        1, 256);
}

/// JSON Schema, draft 7, from the field descriptions.
class SchemaWriter {
public:
    Json write() {
        const detail::EffectFile file;
        Json effect = record(detail::describe(&file, typeOf<detail::EffectFile>()));
        effect["properties"]["version"].update({{"minimum", 1}, {"maximum", detail::formatVersion}});
        Json emitter = recordOf(EffectPart());
        for (const std::string_view key : detail::effectKeysOfEmitterFile)
            emitter["properties"][std::string(key)] = effect["properties"][std::string(key)];
        return {{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", "A Mote effect or emitter"},
                {"if", {{"required", {"emitters"}}}},
                {"then", effect},
                {"else", anyOf({effect, emitter})},
                {"definitions", definitions_}};
    }

private:
    Json define(const std::string& name, const std::function<Json()>& make) {
        if (!definitions_.contains(name)) {
            Json made = make();
            definitions_[name] = std::move(made);
        }
        return {{"allOf", Json::array({{{"$ref", "#/definitions/" + name}}})}};
    }

    Json record(const detail::Description& description) {
        Json properties = Json::object();
        for (const FieldInfo& field : description.fields) {
            Json& property = properties[std::string(field.key)] =
                field.wider != nullptr ? anyOf({schemaOf(*field.plainType, field), schemaOf(field.widestType(), field)})
                                       : schemaOf(*field.type, field);
            property["description"] =
                field.unit.empty() ? std::string(field.help) : fmt::format("{} In {}.", field.help, field.unit);
        }
        return mapOf(std::move(properties));
    }

    template <class Record>
    Json recordOf(const Record& object) {
        return record(detail::describe(&object, typeOf<Record>()));
    }

    /// The schema of a record whose `type` says which keys it has.
    template <class Record>
    Json family(const std::vector<Record>& members) {
        Json names = Json::array();
        Json cases = Json::array();
        for (const Record& member : members) {
            names.push_back(typeOf<Record>().typeName(&member));
            Json keys = recordOf(member);
            keys["properties"]["type"] = true;
            cases.push_back({{"if", {{"properties", {{"type", {{"const", names.back()}}}}}, {"required", {"type"}}}},
                             {"then", keys}});
        }
        return {{"type", "object"},
                {"required", {"type"}},
                {"properties", {{"type", {{"enum", names}}}}},
                {"allOf", cases}};
    }

    template <class Holder>
    Json components(ComponentAccess::Family types) {
        std::vector<Holder> members(types.size());
        for (std::size_t i = 0; i < types.size(); i++)
            static_cast<Component&>(members[i]) = Component(*types[i], nullptr);
        return family(members);
    }

    Json recordSchema(const FieldType& type) {
        using Solid = Collider::Type;
        if (&type == &typeOf<Affector>())
            return define("affector", [&] { return components<Affector>(ComponentAccess::affectors(registry_)); });
        if (&type == &typeOf<Shape>())
            return define("shape", [&] { return components<Shape>(ComponentAccess::shapes(registry_)); });
        if (&type == &typeOf<Spawner>()) return {{"type", "object"}, {"required", {"type"}}};
        if (&type == &typeOf<Collider>())
            return family<Collider>({{Solid::Plane}, {Solid::Sphere}, {Solid::Box}, {Solid::Capsule}, {Solid::Mesh}});
        if (&type == &typeOf<EffectPart>())
            return {
                {"if", {{"required", {"file"}}}}, {"then", recordOf(NestedEffect())}, {"else", recordOf(EffectPart())}};
        Json keys = record(detail::describe(type.defaults(nullptr).get(), type));
        keys["type"] = {"object", "null"};
        return keys;
    }

    Json valueSchema(ValueKind kind, const FieldInfo& field) {
        const std::string name =
            fmt::format("value{}_{}{}_{}{}", static_cast<int>(kind), field.excludesLow ? "above" : "", field.low,
                        field.high, field.allowsForever ? "_forever" : "");
        return define(name, [&] {
            // With a `scale`, a curve's keys may lie outside the field's limits.
            const Json scaled = mapOf({{"curve", keysOf(kind, {.allowsForever = field.allowsForever})},
                                       {"over", ofType("string")},
                                       {"scale", ofType("number")}},
                                      {"curve"});
            return anyOf({rangeOf(kind, field), keysOf(kind, field), scaled, parameterUse(),
                          mapOf({{"pick", listOf(constantOf(kind, field), 1, 256)}}, {"pick"})});
        });
    }

    static Json leafSchema(const FieldType& type, const FieldInfo& field) {
        const Json setting =
            anyOf({ofType("number"), listOf(ofType("number"), 2, 4), constantOf(ValueKind::Color, {})});
        const Json limited =
            mapOf({{"default", setting}, {"min", ofType("number")}, {"max", ofType("number")}}, {"default"});
        const std::vector<std::pair<const FieldType*, Json>> leafSchemas{
            {&typeOf<bool>(), ofType("boolean")},
            {&typeOf<int>(), numberIn(field, "integer")},
            {&typeOf<std::uint32_t>(), numberIn({.low = 0, .high = UINT32_MAX}, "integer")},
            {&typeOf<float>(), numberIn(field)},
            {&typeOf<glm::vec2>(), constantOf(ValueKind::Pair, field)},
            {&typeOf<glm::vec3>(), constantOf(ValueKind::Vector, field)},
            {&typeOf<glm::vec4>(), listOf(numberIn(field), 4, 4)},
            {&typeOf<PerAxis>(), constantOf(ValueKind::PerAxis, field)},
            {&typeOf<Color>(), constantOf(ValueKind::Color, field)},
            {&typeOf<std::string>(), {{"type", {"string", "number"}}}},
            {&typeOf<Direction>(),
             anyOf({{{"enum", {"default", "outward", "inward", "random"}}}, constantOf(ValueKind::Vector, field)})},
            {&typeOf<std::vector<Parameter>>(), namesTo(anyOf({setting, limited}))},
            {&typeOf<std::vector<Argument>>(), namesTo(anyOf({setting, parameterUse()}))},
            {&typeOf<std::vector<Uniform>>(), namesTo(anyOf({setting,
                                                             parameterUse(),
                                                             ofType("string"),
                                                             ofType("boolean"),
                                                             {{"type", "array"}, {"items", ofType("array")}},
                                                             {{"type", "object"}, {"required", {"curve"}}}}))}};
        for (const auto& [known, schema] : leafSchemas) {
            if (known == &type) return schema;
        }
        return ofType("string");  // Paths and GLSL.
    }

    Json schemaOf(const FieldType& type, const FieldInfo& field) {
        if (type.kind == FieldType::Kind::Choice) return wordOf(type.names);
        if (type.kind == FieldType::Kind::Record) return recordSchema(type);
        if (type.kind == FieldType::Kind::Optional) return schemaOf(*type.item, field);
        if (type.kind == FieldType::Kind::List)
            return {{"type", {"array", "null"}}, {"items", schemaOf(*type.item, field)}};
        const std::optional<ValueKind> kind = detail::valueKindOf(type);
        return kind ? valueSchema(*kind, field) : leafSchema(type, field);
    }

    Registry registry_;
    Json definitions_ = Json::object();
};

}  // namespace

void printSchema() { std::cout << SchemaWriter().write().dump() << '\n'; }

}  // namespace mote::cli
