#pragma once

#include <mote/effect_library.h>
#include <mote/host_macros.h>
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

/// Loads a scene file as `loadScene` does, and again whenever it or a file that it names changes. The scene must
/// outlive it.
///
///     mote::LiveScene level(scene, "arena.scene.yaml");
///     level.status().check();
///     if (level.reload()) findMyNodes();   // Each frame, while artists are at work.
class LiveScene {
public:
    LiveScene(Scene& scene, const std::filesystem::path& path, LibrarySettings settings = {});
    LiveScene(const LiveScene&) = delete;
    LiveScene& operator=(const LiveScene&) = delete;
    ~LiveScene();

    /// How the last load went. After an error, the scene stays as it was.
    [[nodiscard]] const Status& status() const;

    /// Applies what has changed in the files, and returns whether it has. Call it between updates. Nodes stay, with
    /// their particles and whatever the game has set, unless the file has changed that key. But one that the file has
    /// dropped, renamed, moved to another parent or given another seed is destroyed, so find your nodes again.
    bool reload();

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace mote
