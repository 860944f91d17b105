#pragma once

#include "document/recovery.h"
#include "stage/bake.h"
#include "viewport.h"

namespace mote::editor {

/// Opening, saving, exporting and closing, so that no work is lost by any of them.
class FilesMenu {
public:
    FilesMenu(Workspace& workspace, Viewport& viewport, SceneRenderer& renderer);

    void showMenu();
    void obeyKeys();
    /// Each frame: keeps a draft, and looks whether the file has changed outside.
    void watch();
    /// Offers to restore the drafts that crashed editors have left.
    void offerDrafts();

    void open(const std::filesystem::path& path);
    /// An effect or a scene is opened, or added to an open scene. An image becomes the selected emitter's texture.
    void drop(const std::filesystem::path& path);
    void requestClose();
    [[nodiscard]] bool isClosed() const { return isClosed_; }

private:
    using Then = std::function<void()>;

    /// Calls `then` once the user has saved or discarded any unsaved work.
    void whenSafe(const Then& then);
    void adopt(const Result<Document>& document);
    void create(FileKind kind);
    void createFromLibrary();
    void askToOpen();
    /// Another tool's effect becomes a file of Mote's, which is then opened.
    void askToConvert(const std::filesystem::path& source);
    void save(const Then& then = {});
    void saveAs(const Then& then = {});
    void write(const std::filesystem::path& path, const Then& then);
    void complain(const std::string& title, const Status& status);
    void askToExport();
    void startExport(const std::filesystem::path& file);

    Workspace& workspace_;
    Viewport& viewport_;
    SceneRenderer& renderer_;
    Recovery recovery_;
    BakeSettings bakeSettings_;
    double nextLook_ = 0;
    bool isClosed_ = false;
};

}  // namespace mote::editor
