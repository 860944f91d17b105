#pragma once

#include <mote/color.h>

#include <cstdint>
#include <deque>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace mote {

class Fields;

/// A file that another one names, in UTF-8. Loading makes it absolute, and saving makes it relative again.
/// `builtin:NAME` stands for something that Mote makes by code.
struct AssetPath {
    std::string path{};

    bool operator==(const AssetPath&) const = default;
};

/// Nothing in `detail` is part of the interface.
namespace detail {

struct Data;
class Reader;
struct Writer;

/// What generic code can do with a C++ type. Each kind sets only its own group of members.
struct FieldType {
    enum class Kind { Leaf, Choice, Record, List, Optional };
    Kind kind = Kind::Leaf;

    // Leaf: a value with its own serialiser, such as a number or a colour.
    void (*read)(const Data&, void*, Reader&) = nullptr;
    Data (*write)(const void*, const Writer&) = nullptr;
    bool (*equal)(const void*, const void*) = nullptr;
    std::vector<double> (*numbers)(const void*) = nullptr;  // The numbers that a field's limits apply to.

    // Choice: an enumeration that counts from 0.
    std::span<const std::string_view> names{};
    std::size_t (*chosen)(const void*) = nullptr;
    void (*choose)(void*, std::size_t) = nullptr;

    // Record: has fields. One that holds any of several types has `select`, to pick it before the fields are read.
    void (*describe)(void*, Fields&) = nullptr;
    std::shared_ptr<void> (*defaults)(const void* like) = nullptr;
    bool (*select)(const Data&, void*, Reader&) = nullptr;
    std::string_view (*typeName)(const void*) = nullptr;

    // List and Optional.
    const FieldType* item = nullptr;
    std::size_t (*size)(const void*) = nullptr;
    void (*resize)(void*, std::size_t) = nullptr;
    void* (*at)(void*, std::size_t) = nullptr;
};

template <class T>
struct Tag {};

const FieldType& fieldType(Tag<bool>);
const FieldType& fieldType(Tag<int>);
const FieldType& fieldType(Tag<std::uint32_t>);
const FieldType& fieldType(Tag<float>);
const FieldType& fieldType(Tag<glm::vec2>);
const FieldType& fieldType(Tag<glm::vec3>);
const FieldType& fieldType(Tag<glm::vec4>);
const FieldType& fieldType(Tag<Color>);
const FieldType& fieldType(Tag<std::string>);
const FieldType& fieldType(Tag<AssetPath>);

template <class T>
concept Described = requires(T& record, Fields& fields) {
    record.describe(fields);
};

template <class T>
concept Enumeration = std::is_enum_v<T>;

template <Described T>
const FieldType& fieldType(Tag<T> /*tag*/) {
    static constexpr FieldType type{
        .kind = FieldType::Kind::Record,
        .describe = [](void* record, Fields& fields) { static_cast<T*>(record)->describe(fields); },
        .defaults = [](const void*) -> std::shared_ptr<void> { return std::make_shared<T>(); }};
    return type;
}

template <Enumeration T>
const FieldType& fieldType(Tag<T> /*tag*/) {
    static constexpr auto names = choiceNames(T{});
    static constexpr FieldType type{
        .kind = FieldType::Kind::Choice,
        .names = names,
        .chosen = [](const void* choice) { return static_cast<std::size_t>(*static_cast<const T*>(choice)); },
        .choose = [](void* choice, std::size_t index) { *static_cast<T*>(choice) = static_cast<T>(index); }};
    return type;
}

template <class T>
const FieldType& fieldType(Tag<std::vector<T>> /*tag*/) {
    using List = std::vector<T>;
    static const FieldType type{
        .kind = FieldType::Kind::List,
        .item = &fieldType(Tag<T>{}),
        .size = [](const void* list) { return static_cast<const List*>(list)->size(); },
        .resize = [](void* list, std::size_t size) { static_cast<List*>(list)->resize(size); },
        .at = [](void* list, std::size_t index) -> void* { return &(*static_cast<List*>(list))[index]; }};
    return type;
}

template <class T>
const FieldType& fieldType(Tag<std::optional<T>> /*tag*/) {
    using Maybe = std::optional<T>;
    static const FieldType type{
        .kind = FieldType::Kind::Optional,
        .item = &fieldType(Tag<T>{}),
        .size = [](const void* maybe) -> std::size_t { return static_cast<const Maybe*>(maybe)->has_value() ? 1 : 0; },
        .resize =
            [](void* maybe, std::size_t size) {
                static_cast<Maybe*>(maybe)->reset();
                if (size > 0) static_cast<Maybe*>(maybe)->emplace();
            },
        .at = [](void* maybe, std::size_t) -> void* { return &static_cast<Maybe*>(maybe)->value(); }};
    return type;
}

/// What a field is to the editor, where its type doesn't say.
enum class FieldRole : std::uint8_t {
    Plain,
    Section,       ///< Has a heading of its own.
    BirthSection,  ///< A section whose values are taken at birth, so that its curves run over the emitter.
    Header,        ///< A name or a switch, shown in its record's title.
    Structure,     ///< Shown by the hierarchy, or not at all.
    Gradient,      ///< A curve that runs over neither life nor time.
    EmitterName,
    BoneName,
    ClipName,
    MeshFile,
    ImageFile,  ///< An image that can't be one of the built-in textures.
    ShaderFile,
    // These have handles in the view.
    Point,
    Radius,
    Radii,
    Height,
    Extents,
};

struct FieldInfo {
    std::string_view key{};
    void* member = nullptr;
    const FieldType* type = nullptr;
    std::string_view unit{};
    std::string_view help{};
    double low = -1e9;  // Products of a few such numbers stay finite as floats.
    double high = 1e9;
    bool excludesLow = false;
    bool allowsForever = false;
    bool isAdvanced = false;
    bool isWhole = false;
    FieldRole role = FieldRole::Plain;
    std::string_view starter{};
    // For a key with two members. `member` is the plain one, or else what the optional `wider` holds.
    void* plain = nullptr;
    const FieldType* plainType = nullptr;
    void* wider = nullptr;
    const FieldType* widerType = nullptr;

    /// The type that has all the forms of the key.
    [[nodiscard]] const FieldType& widestType() const { return wider != nullptr ? *widerType->item : *type; }
};

struct BrokenRule {
    std::string_view key;
    std::string_view message;
};

struct Description {
    std::deque<FieldInfo> fields;
    std::vector<BrokenRule> brokenRules;
};

}  // namespace detail

/// Sets the unit, help text and limits of one field. The strings must outlive the field, as literals do.
class Field {
public:
    explicit Field(detail::FieldInfo& info) : info_(&info) {}

    Field unit(std::string_view text) { return set(info_->unit, text); }
    Field help(std::string_view text) { return set(info_->help, text); }
    Field atLeast(double low) { return set(info_->low, low); }
    Field atMost(double high) { return set(info_->high, high); }
    Field above(double low) { return atLeast(low).set(info_->excludesLow, true); }
    Field between(double low, double high) { return atLeast(low).atMost(high); }
    /// Also accepts `forever`, which is infinity in code.
    Field orForever() { return set(info_->allowsForever, true); }
    /// Marks a rare field, which the editor shows only once it is set, or on request.
    Field advanced() { return set(info_->isAdvanced, true); }
    /// The editor keeps this `float` to whole numbers.
    Field whole() { return set(info_->isWhole, true); }
    /// The value, as YAML, that the editor writes when it adds this key or the affector that has it.
    Field startsAs(std::string_view yaml) { return set(info_->starter, yaml); }
    /// A place or a list of places, which the editor lets the user drag in the view.
    Field point() { return role(detail::FieldRole::Point); }

    // The rest is for Mote's own structs, and no part of the interface.

    Field role(detail::FieldRole value) { return set(info_->role, value); }
    /// For an enumeration that has other choices in this field than elsewhere.
    Field withChoices(const detail::FieldType& choices) { return set(info_->type, &choices); }

private:
    template <class T>
    Field set(T& slot, T value) {
        slot = value;
        return *this;
    }

    detail::FieldInfo* info_;
};

/// Collects the members that a struct lists, once, in its `describe(Fields&)`. Loading, saving, validation, comparison
/// and the reference page all use that list.
class Fields {
public:
    explicit Fields(detail::Description& description) : description_(&description) {}

    /// `T` is `bool`, `int`, `float`, `std::string`, `glm::vec2` to `glm::vec4`, `Color`, `AssetPath`, a `Value`, a
    /// struct with `describe`, an enumeration for which `choiceNames(T)` gives an array of names, or a `std::vector`
    /// or `std::optional` of one of these.
    template <class T>
    Field add(std::string_view key, T& member) {
        description_->fields.push_back({.key = key, .member = &member, .type = &fieldType(detail::Tag<T>{})});
        return Field(description_->fields.back());
    }

    /// A key with more forms than `plain` can hold. Those go into `wider`, which then counts in place of `plain`.
    template <class T, class Wider>
    Field add(std::string_view key, T& plain, std::optional<Wider>& wider) {
        const Field field = wider ? add(key, *wider) : add(key, plain);
        detail::FieldInfo& info = description_->fields.back();
        info.plain = &plain;
        info.plainType = &fieldType(detail::Tag<T>{});
        info.wider = &wider;
        info.widerType = &fieldType(detail::Tag<std::optional<Wider>>{});
        return field;
    }

    /// A rule across fields. If `holds` is false, `message` is reported at `key`.
    void require(bool holds, std::string_view key, std::string_view message) {
        if (!holds) description_->brokenRules.push_back({key, message});
    }

private:
    detail::Description* description_;
};

}  // namespace mote
