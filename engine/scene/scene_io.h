#pragma once

#include "node_record.h"

namespace mote::detail {

/// Reads the scene file and all files that it names. `types` must outlive the result.
Result<SceneRecord> readScene(const NodeTypes& types, SceneLoad& load);

/// Adds the record's nodes below the root. With `before`, which is the same file as it was last applied, only makes
/// the changes between the two: nodes that are in both stay, and keep what the game has set.
void applyScene(Scene& scene, SceneRecord& record, SceneRecord* before = nullptr);

Status writeScene(const Scene& scene, const NodeTypes& types, const std::filesystem::path& path);

}  // namespace mote::detail
