#pragma once

#include <mote/effect.h>
#include <mote/surroundings.h>

#include "node_record.h"

namespace mote::detail {

/// The `parameters` of an effect node.
struct NodeArguments {
    std::vector<Argument> values{};
    std::map<std::string, std::string> followed{};  ///< Maps a parameter to the name of the node that it follows.

    bool operator==(const NodeArguments&) const = default;
};

const FieldType& fieldType(Tag<NodeArguments>);

/// What this module's nodes share while one scene file is loaded. It is kept in `SceneLoad::module`.
struct ParticleLoad {
    const Registry* registry = nullptr;
    std::map<std::string, std::optional<Effect>> files{};
    std::map<const void*, Collider> meshColliders{};  ///< Keyed by the mesh or the model that each is made from.
    std::size_t emitters = 0;
    double prewarm = 0;
};

NodeType colliderNodeType();
NodeType forceFieldNodeType();

/// The engine's node types, and those of this module.
const NodeTypes& allNodeTypes();

/// Reads a scene with all node types. Meshes and models that `load` has cached aren't read again.
Result<SceneRecord> readParticleScene(SceneLoad& load, const Registry& registry);
/// As `loadScene`.
Status loadParticleScene(Scene& scene, SceneLoad& load, const Registry& registry);

}  // namespace mote::detail
