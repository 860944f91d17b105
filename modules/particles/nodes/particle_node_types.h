#pragma once

#include <mote/effect.h>

#include "node_record.h"

namespace mote::detail {

/// The `parameters` of an effect node.
struct NodeArguments {
    std::vector<Argument> values{};
    std::map<std::string, std::string> followed{};  ///< The name of a node, by the parameter that follows it.

    bool operator==(const NodeArguments&) const = default;
};

const FieldType& fieldType(Tag<NodeArguments>);

/// The engine's, and those of this module.
const NodeTypes& allNodeTypes();

/// Meshes and models that `load` knows aren't read again.
Result<SceneRecord> readParticleScene(SceneLoad& load, const Registry& registry);
/// As `loadScene`.
Status loadParticleScene(Scene& scene, SceneLoad& load, const Registry& registry);

}  // namespace mote::detail
