#pragma once

#include "browser/asset_browser.h"
#include "files_menu.h"
#include "palette.h"
#include "panels.h"
#include "timeline/curves_panel.h"
#include "timeline/timeline.h"

namespace mote::editor {

/// The editor's whole window. A `Gui` and its OpenGL context must outlive the editor.
class Editor {
public:
    explicit Editor(EditorSettings settings);
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    ~Editor();

    Workspace workspace;

    FilesMenu& files() { return files_; }

    /// Call between the `Gui`'s `beginFrame` and `endFrame`.
    void update();
    /// Call after the `Gui`'s `endFrame`, and before the `Gui` draws. Leaves the framebuffer bound; 0 is the window's.
    void draw(unsigned framebuffer = 0);
    [[nodiscard]] std::string title() const;
    /// After `update`: true if the window would look as it does already, and will until the user acts or a file
    /// changes.
    [[nodiscard]] bool isAtRest() const;

private:
    /// What the panel below the view shows under the transport bar.
    enum class Drawer { Timeline, Curves, Assets };

    void showDrawer();
    void showMenus();
    void showMenuBar();
    void showPanels(glm::vec2 corner, glm::vec2 size);
    void showStatus();
    void handleKeys();
    void stepHistory(bool isBack);

    SceneRenderer renderer_;
    Viewport viewport_;
    Hierarchy hierarchy_;
    Statistics statistics_;
    Drawer drawer_ = Drawer::Timeline;
    Timeline timeline_;
    CurvesPanel curves_;
    AssetBrowser assets_;
    FilesMenu files_;
    Palette palette_{[this] { showMenus(); }};
    bool opensPalette_ = false;
    bool wasTyping_ = false;
    /// The state that can change without input. A change keeps the editor from resting.
    std::tuple<std::uint64_t, double, bool, bool> shown_;
    double lastChange_ = 0;
};

}  // namespace mote::editor
