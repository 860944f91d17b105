#pragma once

#include <mote/effect.h>

#include "node_record.h"

namespace mote::detail {

/// The `parameters` of an effect node.
struct NodeArguments {
    std::vector<Argument> values{};
    std::map<std::string, std::string> followed{};  ///< Maps a parameter to the name of the node that it follows.

    bool operator==(const NodeArguments&) const = default;
};

const FieldType& fieldType(Tag<NodeArguments>);

/// The engine's node types, and those of this module.
const NodeTypes& allNodeTypes();

/// Reads a scene with all node types. Meshes and models that `load` has cached aren't read again.
Result<SceneRecord> readParticleScene(SceneLoad& load, const Registry& registry);
/// As `loadScene`.
Status loadParticleScene(Scene& scene, SceneLoad& load, const Registry& registry);

}  // namespace mote::detail
