#pragma once

#include <mote/scene_renderer.h>

#include "ui/workspace.h"

namespace mote::editor {

/// Cards for the emitter templates, the library, and the files beside the document.
class AssetBrowser {
public:
    /// Fills the rest of the window. Returns whether it has drawn a thumbnail with `renderer`.
    bool show(Workspace& workspace, SceneRenderer& renderer);

private:
    enum class Shelf { Templates, Library, Project };

    void showBar(const Workspace& workspace);
    void refresh(const Workspace& workspace);
    void showCard(Workspace& workspace, const AssetEntry& asset, float width, SceneRenderer& renderer);
    void drawPicture(Workspace& workspace, const AssetEntry& asset, glm::vec2 corner, glm::vec2 size,
                     SceneRenderer& renderer);

    Shelf shelf_ = Shelf::Templates;
    std::string search_;
    std::filesystem::path project_;  ///< The document's folder.
    std::filesystem::path folder_;   ///< The folder that is shown, at or below `project_`.
    std::vector<AssetEntry> assets_;
    std::tuple<Shelf, std::string, std::filesystem::path> listed_;
    double nextListing_ = 0;
    bool hasRendered_ = false;
};

}  // namespace mote::editor
