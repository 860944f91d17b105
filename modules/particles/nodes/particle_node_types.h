#pragma once

#include <mote/components.h>

#include "node_record.h"

namespace mote::detail {

/// The engine's, and those of this module.
NodeTypes allNodeTypes();

/// As `loadScene`. Meshes that `load` knows aren't read again.
Status readParticleScene(Scene& scene, SceneLoad& load, const Registry& registry);

}  // namespace mote::detail
