#include "node_record.h"

#include <fmt/format.h>

#include "reader.h"
#include "scalar_text.h"

namespace mote::detail {

const NodeRecord* SceneLoad::findNode(const std::string& name, const Site& site) const {
    const std::size_t count = named.count(name);
    if (count == 1) return named.find(name)->second;
    std::vector<std::string_view> names;
    for (const auto& [known, record] : named) names.push_back(known);
    site.report(count > 1 ? fmt::format("{} nodes are called {}; give this one a name of its own", count, quote(name))
                          : fmt::format("no node is called {}{}", quote(name),
                                        names.empty() ? "" : "; " + suggest(name, names)));
    return nullptr;
}

bool checkNameIn(std::span<const std::string_view> names, const std::string& name, std::string_view what,
                 const Site& site) {
    if (std::find(names.begin(), names.end(), name) != names.end()) return true;
    site.report(fmt::format("the model has no {} {}; {}", what, quote(name),
                            names.empty() ? "it has none" : suggest(name, names)));
    return false;
}

void NodeRecord::describe(Fields& fields) {
    fields.add("name", name)
        .role(detail::FieldRole::Header)
        .help("The name that the game and other nodes find this node by.");
    fields.add("position", position).unit("m").help("Relative to the parent node.");
    fields.add("rotation", rotation).unit("degrees").help("About z first, then x, then y.");
    fields.add("look_at", lookAt)
        .unit("m")
        .help("In place of `rotation`: turns the node's -Z towards this point of the world.");
    fields.add("scale", scale).between(-1e6, 1e6).help("Along the node's own axes, or one number for all three.");
    content->describe(fields);
    fields.add("bone", bone)
        .role(detail::FieldRole::BoneName)
        .help("Attaches the node to this bone of its parent, which must be a `model`.");
    fields.add("animate", animation).help("Keyframes for the node's position, rotation and scale.");
    fields.add("unscaled_time", hasUnscaledTime)
        .advanced()
        .help("The node and its children run on while the scene is paused or slowed.");
    fields.add("children", children).role(detail::FieldRole::Structure).help("Nodes that move with this one.");
    fields.require(!lookAt || rotation == glm::vec3(0), "look_at", "give 'rotation' or 'look_at', not both");
}

void SceneRecord::describe(Fields& fields) {
    fields.add("version", version).role(detail::FieldRole::Structure).help("The version of the file format: 1.");
    fields.add("background", background).between(0, 1).help("The sky, and the colour of the fog.");
    fields.add("ambient", ambient).between(0, 1).help("Light from all sides.");
    fields.add("fog_distance", fogDistance)
        .unit("m")
        .atLeast(0)
        .help("The distance at which things have half faded into the fog. 0 is no fog.");
    fields.add("nodes", nodes).role(detail::FieldRole::Structure).help("The scene's top-level nodes.");
}

const FieldType& fieldType(Tag<NodeRecord> /*tag*/) {
    static constexpr FieldType type{
        .kind = FieldType::Kind::Record,
        .describe = [](void* record, Fields& fields) { static_cast<NodeRecord*>(record)->describe(fields); },
        .defaults = [](const void* like) -> std::shared_ptr<void> {
            const NodeType* kind = static_cast<const NodeRecord*>(like)->type;
            return std::make_shared<NodeRecord>(NodeRecord{kind, kind->blank()});
        },
        .select =
            [](const Data& map, void* record, Reader& reader) {
                const NodeTypes& types = *std::any_cast<const NodeTypes*>(reader.context);
                std::vector<std::string_view> names;
                for (const NodeType& kind : types) names.push_back(kind.name);
                const auto index = reader.readType(map, names, "node");
                if (index) *static_cast<NodeRecord*>(record) = {&types[*index], types[*index].blank()};
                return index.has_value();
            },
        .typeName =
            [](const void* record) {
                const NodeType* kind = static_cast<const NodeRecord*>(record)->type;
                return kind != nullptr ? kind->name : std::string_view();
            }};
    return type;
}

}  // namespace mote::detail
