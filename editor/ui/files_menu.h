#pragma once

#include "stage/bake.h"
#include "tabs.h"

namespace mote::editor {

/// Opening, saving, exporting and closing, so that no work is lost by any of them.
class FilesMenu {
public:
    FilesMenu(Workspace& workspace, Viewport& viewport, SceneRenderer& renderer);

    void showMenu();
    void showTabs();
    void handleKeys();
    /// Call each frame. Writes the draft, and checks whether another program has changed the file.
    void watch();
    /// Offers to restore the drafts that crashed editors have left.
    void offerDrafts();

    void open(const std::filesystem::path& path);
    /// Handles a file that is dropped on the window. An effect or a scene is opened, or added to an open scene. A model
    /// or an image is used as `useAsset` does.
    void drop(const std::filesystem::path& path);
    void requestClose();
    [[nodiscard]] bool isClosed() const { return isClosed_; }

private:
    using Then = std::function<void()>;

    /// Calls `then` once the user has saved or given up the current document's changes.
    void whenSafe(const Then& then);
    /// Asks about the changes of each tab from `first` on, and then quits.
    void quitFrom(std::size_t first);
    void closeTab();
    void openNow(const std::filesystem::path& path);
    void adopt(const Result<Document>& document);
    void create(FileKind kind);
    void createFromLibrary();
    void askToOpen();
    /// Another tool's effect becomes a file of Mote's, which is then opened.
    void askToConvert(const std::filesystem::path& source);
    void save(const Then& then = {});
    void saveAs(const Then& then = {});
    void write(const std::filesystem::path& path, const Then& then);
    void showFailure(const std::string& title, const Status& status);
    void askToExport();
    void startExport(const std::filesystem::path& file);

    Workspace& workspace_;
    Viewport& viewport_;
    SceneRenderer& renderer_;
    Tabs tabs_;
    BakeSettings bakeSettings_;
    double nextFileCheck_ = 0;
    bool isClosed_ = false;
};

}  // namespace mote::editor
