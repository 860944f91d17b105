#include <mote/particle_nodes.h>

#include "model_data.h"
#include "particle_node_types.h"

// How collider and force field nodes are written in a scene file.
namespace mote::detail {
namespace {

void prepareCollider(Collider& collider, SceneLoad& load, const Site& site) {
    if (collider.type != Collider::Type::Mesh || !collider.file.path.empty())
        return site.key("file").relay(collider.prepare(load.files));
    const NodeRecord* parent = load.ancestors.empty() ? nullptr : load.ancestors.back();
    if (parent == nullptr || parent->type == nullptr || (parent->type->name != "mesh" && parent->type->name != "model"))
        return site.report("a mesh collider needs a 'file', or to be among the 'children' of a mesh or a model");
    const Model* model = parent->content->loadedModel();
    const void* source =
        model != nullptr ? static_cast<const void*>(&ModelData::of(*model)) : parent->content->surface().get();
    if (source == nullptr) return;
    const auto [known, isNew] = std::any_cast<ParticleLoad&>(load.module).meshColliders.try_emplace(source);
    if (isNew) known->second = Collider::mesh(*parent->content->surface());
    collider = known->second;
}

template <class Thing>
struct SurroundingContent : NodeContent {
    static constexpr bool isCollider = std::same_as<Thing, Collider>;
    static constexpr std::string_view name = isCollider ? "collider" : "force_field";
    static constexpr std::string_view help =
        isCollider ? "A solid for `collision` with `scene: true`." : "A force for `world_forces`.";

    Thing thing;
    bool isOnSolid = true;  ///< When saving: whether the node's parent is a mesh or a model.

    SurroundingContent() = default;
    explicit SurroundingContent(const SurroundingNode<Thing>& node)
        : thing(node.get()),
          isOnSolid(dynamic_cast<const MeshNode*>(node.parent()) != nullptr ||
                    dynamic_cast<const ModelNode*>(node.parent()) != nullptr) {}

    void describe(Fields& fields) override {
        fields.add(isCollider ? "collider" : "field", thing).help("Along the node's axes.");
        if constexpr (isCollider) {
            fields.require(isOnSolid || thing.type != Collider::Type::Mesh || !thing.file.path.empty(), "collider",
                           Writer::unnamedAssetMessage);
        }
    }
    void prepare([[maybe_unused]] SceneLoad& load, [[maybe_unused]] const Site& site) override {
        if constexpr (isCollider) prepareCollider(thing, load, site.key("collider"));
    }
    void setKeys(Node& node, const NodeContent* before) const override {
        if (before == nullptr) return;
        bool isChanged = !equalFields(&thing, &static_cast<const SurroundingContent*>(before)->thing, typeOf<Thing>());
        if constexpr (isCollider) isChanged = isChanged || thing.triangles;
        if (isChanged) static_cast<SurroundingNode<Thing>&>(node).set(thing);
    }
    [[nodiscard]] Node& addTo(Node& parent) const override { return parent.add<SurroundingNode<Thing>>(thing); }
};

}  // namespace

NodeType colliderNodeType() { return nodeType<ColliderNode, SurroundingContent<Collider>>(); }
NodeType forceFieldNodeType() { return nodeType<ForceFieldNode, SurroundingContent<ForceField>>(); }

}  // namespace mote::detail
