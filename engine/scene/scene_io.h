#pragma once

#include "node_record.h"

namespace mote::detail {

/// Adds the file's nodes below the root. After an error, the scene is as it was.
Status readScene(Scene& scene, const NodeTypes& types, SceneLoad& load);

Status writeScene(const Scene& scene, const NodeTypes& types, const std::filesystem::path& path);

}  // namespace mote::detail
