#pragma once

#include <mote/components.h>
#include <mote/scene.h>

#include <filesystem>

namespace mote {

/// Reads a `.scene.yaml`: sets the scene's background, ambient light and fog, and adds the file's nodes below its root.
/// After an error, the scene is as it was. `registry` has the types that its effects may name.
Status loadScene(Scene& scene, const std::filesystem::path& path, const Registry& registry = {},
                 const Files& files = {});

/// Writes all that is below the root. A node of your own class is written as the built-in one that it derives from. An
/// effect is named by its file, or else written out. A failure leaves the old file whole.
Status saveScene(const Scene& scene, const std::filesystem::path& path);

}  // namespace mote
