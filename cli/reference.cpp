#include <fmt/format.h>
#include <fmt/ranges.h>
#include <mote/effect.h>
#include <mote/particle_nodes.h>
#include <mote/surroundings.h>

#include <iostream>

#include "builtin_textures.h"
#include "commands.h"
#include "component_access.h"
#include "mesh_formats.h"
#include "particle_node_types.h"
#include "records.h"
#include "sampler.h"
#include "yaml.h"

namespace mote::cli {
namespace {

using namespace detail;

std::string defaultOf(const FieldInfo& field) {
    const FieldType::Kind kind = field.type->kind;
    if (kind != FieldType::Kind::Leaf && kind != FieldType::Kind::Choice) return "";
    if (field.type == &typeOf<AssetPath>() && static_cast<const AssetPath*>(field.member)->path.empty()) return "";
    std::string text = formatYaml(Writer{}.write(field.member, *field.type));
    text.pop_back();
    if (text.find('\n') != std::string::npos) return "";
    return text == "\"\"" || text == "{}" ? "" : fmt::format("`{}`", text);
}

std::string valuesOf(const FieldInfo& field) {
    const FieldType& widest = field.widestType();
    const FieldType& type = widest.kind == FieldType::Kind::Optional ? *widest.item : widest;
    if (type.kind == FieldType::Kind::Choice) return fmt::format("`{}`", fmt::join(type.names, "`, `"));
    if (type.kind == FieldType::Kind::List) return "a list";
    std::vector<std::string> parts;
    if (!field.unit.empty()) parts.emplace_back(field.unit);
    if (std::string limits = limitsInWords(field); !limits.empty()) parts.push_back(std::move(limits));
    if (field.allowsForever) parts.emplace_back("or `forever`");
    if (valueKindOf(type)) parts.emplace_back("may vary");
    return fmt::format("{}", fmt::join(parts, ", "));
}

void printTable(const std::string& heading, std::string_view help, const Description& description) {
    std::cout << '\n' << heading << "\n";
    if (!help.empty()) std::cout << '\n' << help << '\n';
    if (description.fields.empty()) return;
    std::cout << "\n| Key | Default | Values | Meaning |\n| --- | --- | --- | --- |\n";
    for (const FieldInfo& field : description.fields)
        std::cout << fmt::format("| `{}` | {} | {} | {} |\n", field.key, defaultOf(field), valuesOf(field), field.help);
}

template <class Record>
void printRecord(const std::string& heading, std::string_view help = {}, const Record& record = Record()) {
    printTable(heading, help, describe(&record, typeOf<Record>()));
}

void printFamily(ComponentAccess::Family family) {
    for (const ComponentType* type : family) {
        const Component component(*type, nullptr);
        printRecord(fmt::format("### `{}`", type->name), type->help, component);
    }
}

}  // namespace

void printReference() {
    const Registry registry;
    std::cout << "# Reference\n\nEvery key of an effect or scene file. `mote reference` prints this page from the "
                 "code. A key "
                 "that *may vary* takes any\n"
                 "[form of value](effects.md#values).\n";
    printRecord<EffectDef>("## An effect", "The file starts with `version: 1`.");
    printRecord<NestedEffect>("## A nested effect", "An item of `emitters` that has a `file`.");
    const EffectPart emitter;
    printRecord("## An emitter", {}, emitter);
    printRecord<Emission>("### `emission`");
    printRecord<Burst>("### `emission.bursts`");
    printRecord<Start>("### `start`");
    printRecord<SubEmitter>("### `sub_emitters`");
    printRecord<RenderDef>(
        "### `render`",
        fmt::format("Built-in textures: `builtin:{}`. Built-in meshes: `builtin:{}`.",
                    fmt::join(builtinTextureNames(), "`, `builtin:"), fmt::join(builtinMeshNames(), "`, `builtin:")));
    printRecord<Frames>("### `render.frames`");
    printRecord<Remap>("### `render.color_remap` and `render.alpha_remap`");
    printRecord<Ring>("### `render.ring`");
    printRecord<Beam>("### `render.beam`");
    printRecord<Decal>("### `render.decal`");
    printRecord<TextureLayer>("### `render.layers`");
    printRecord<DissolveEdge>("### `render.dissolve_edge`");
    printRecord<Fresnel>("### `render.fresnel`");
    printRecord<Material>("### `render.material`", "See [materials](materials.md).");
    printRecord<TrailDef>("### `trail`", "Its curves run from the head at 0 to the tail at 1.");
    printRecord<Lod>("### `lod`");
    printRecord<Box>("### `bounds`");
    printRecord<Shape>("## Shapes", "Each has a `type`, the keys of that type, and these.");
    printFamily(ComponentAccess::shapes(registry));
    printRecord<Affector>("## Affectors", "Each has a `type`, the keys of that type, and this.");
    printFamily(ComponentAccess::affectors(registry));
    std::cout << "\n## Colliders\n\nThe items of a `collision`'s `colliders`. Each has a `type`.\n";
    for (const Collider::Type type : {Collider::Type::Plane, Collider::Type::Sphere, Collider::Type::Box,
                                      Collider::Type::Capsule, Collider::Type::Mesh}) {
        const Collider collider{.type = type};
        printRecord(fmt::format("### Collider `{}`", typeOf<Collider>().typeName(&collider)), {}, collider);
    }
    printRecord<SceneRecord>("## A scene");
    printRecord<NodeRecord>("## Nodes", "Each has a `type`, the keys of that type, and these.");
    for (const NodeType& type : allNodeTypes()) {
        Description description;
        Fields fields(description);
        const std::shared_ptr<NodeContent> content = type.blank();
        content->describe(fields);
        printTable(fmt::format("### Node `{}`", type.name), type.help, description);
    }
    printRecord<ForceField>("### A force field");
    printRecord<NodeAnimation>("### Keyframes", "A node's `animate`. Its curves have no ranges and no parameters.");
    printRecord<ClipCue>("### A cue", "An item of an effect node's `cues`.");
}

}  // namespace mote::cli
