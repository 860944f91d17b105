#include <mote/components.h>

#include <algorithm>

#include "component_access.h"
#include "effect_limits.h"
#include "scalar_text.h"
#include "serialisers.h"

namespace mote {

void Component::describe(Fields& fields) {
    if (type_ != nullptr) type_->describe(self_, fields);
}

void Affector::describe(Fields& fields) {
    fields.add("enabled", enabled)
        .role(detail::FieldRole::Header)
        .help("Off keeps the affector in the file without effect.");
    Component::describe(fields);
}

void Shape::describe(Fields& fields) {
    Component::describe(fields);
    fields.add("from", from).help("The part of the shape that particles are born in, evenly.");
    fields.add("direction", direction)
        .help(
            "`outward`, `inward`, `random` or a vector. `default` is outward for round shapes, a cone's fan, and +Y "
            "for the rest.");
    fields.add("spread", spread).unit("degrees").between(0, 180).help("Widens the direction by this half-angle.");
    fields.add("arc", arc)
        .advanced()
        .unit("degrees")
        .between(0, 360)
        .help("Keeps a round shape to part of a turn, counter-clockwise from +X.");
    fields.add("plane", plane).advanced().help("`xy` lays the shape and its directions flat, for 2D games.");
    fields.add("steps", steps)
        .advanced()
        .between(1, limits::steps)
        .help(
            "Births go in order through this many evenly spaced places: along a line or a path, over a sphere, or "
            "around any other round shape's rim.");
    const auto* vector = std::get_if<glm::vec3>(&direction);
    fields.require(vector == nullptr || *vector != glm::vec3(0), "direction", "'direction' can't be [0, 0, 0]");
}

void Registry::insert(Family& family, const detail::ComponentType& type) {
    std::erase_if(family, [&type](const detail::ComponentType* known) { return known->name == type.name; });
    family.push_back(&type);
}

namespace detail {
namespace {

template <class Holder>
bool selectType(const Data& map, Holder& holder, Reader& reader, ComponentAccess::Family family,
                std::string_view what) {
    if (family.empty()) {
        reader.error(map.at,
                     "no " + std::string(what) + " is registered; the program that loads this file has to add its own");
        return false;
    }
    std::vector<std::string_view> names;
    for (const ComponentType* type : family) names.push_back(type->name);
    const auto index = reader.readType(map, names, what);
    if (index) static_cast<Component&>(holder) = Component(*family[*index], nullptr);
    return index.has_value();
}

template <class Holder, ComponentAccess::Family (*FamilyOf)(const Registry&), const std::string_view& What>
constexpr FieldType holderType{
    .kind = FieldType::Kind::Record,
    .describe = [](void* holder, Fields& fields) { static_cast<Holder*>(holder)->describe(fields); },
    .defaults = [](const void* like) -> std::shared_ptr<void> {
        auto blank = std::make_shared<Holder>();
        if (const ComponentType* type = ComponentAccess::type(*static_cast<const Holder*>(like))) {
            static_cast<Component&>(*blank) = Component(*type, nullptr);
        }
        return blank;
    },
    .select =
        [](const Data& map, void* holder, Reader& reader) {
            const Registry& registry = *std::any_cast<const Registry*>(reader.context);
            return selectType(map, *static_cast<Holder*>(holder), reader, FamilyOf(registry), What);
        },
    .typeName = [](const void* holder) { return static_cast<const Holder*>(holder)->type(); }};

constexpr std::string_view affectorWord = "affector";
constexpr std::string_view shapeWord = "shape";
constexpr std::string_view spawnerWord = "spawner";
constexpr std::array<std::string_view, 4> headingNames{"default", "outward", "inward", "random"};

bool readDirection(const Data& data, Direction& direction, Reader& reader) {
    if (glm::vec3 vector(0); data.isList()) {
        if (!readLeaf(data, vector, reader)) return false;
        direction = vector;
        return true;
    }
    const auto index = findWord(data.text, headingNames);
    if (!index) return reader.expected(data, "outward, inward, random or a vector");
    direction = static_cast<Heading>(*index);
    return true;
}

Data writeDirection(const Direction& direction, const Writer& writer) {
    if (const auto* vector = std::get_if<glm::vec3>(&direction)) return writeLeaf(*vector, writer);
    return Data::scalar(std::string(headingNames.at(static_cast<std::size_t>(std::get<Heading>(direction)))));
}

std::vector<double> numbersOfDirection(const Direction& direction) {
    const auto* vector = std::get_if<glm::vec3>(&direction);
    return vector != nullptr ? numbersOf(*vector) : std::vector<double>();
}

}  // namespace

const FieldType& fieldType(Tag<Affector> /*tag*/) {
    return holderType<Affector, ComponentAccess::affectors, affectorWord>;
}
const FieldType& fieldType(Tag<Shape> /*tag*/) { return holderType<Shape, ComponentAccess::shapes, shapeWord>; }
const FieldType& fieldType(Tag<Spawner> /*tag*/) { return holderType<Spawner, ComponentAccess::spawners, spawnerWord>; }

const FieldType& fieldType(Tag<Direction> /*tag*/) {
    static constexpr FieldType type = leafType<Direction, readDirection, writeDirection, numbersOfDirection>();
    return type;
}

}  // namespace detail
}  // namespace mote
