#pragma once

#include "document/recovery.h"
#include "view/viewport.h"

namespace mote::editor {

/// The folder that a new document's paths are relative to until it is saved.
std::filesystem::path untitledFolder();

/// The open documents. The current one's state is in the workspace, and the others' is kept here. Panels point into the
/// workspace, so `add`, `activate` and `closeCurrent` belong in `Workspace::later`.
class Tabs {
public:
    Tabs(Workspace& workspace, Viewport& viewport);

    [[nodiscard]] std::size_t size() const { return tabs_.size(); }
    [[nodiscard]] const Document& document(std::size_t tab) const;
    /// The tab that has this file open.
    [[nodiscard]] std::optional<std::size_t> find(const std::filesystem::path& file) const;

    /// Shows the document in a new tab. That tab replaces an untouched new document, or an unchanged tab of the same
    /// file.
    void add(const Document& document);
    void activate(std::size_t tab);
    /// Gives up the current document's changes. The last tab becomes an empty effect.
    void closeCurrent();
    /// Gives the current tab a "Back to" button, which leads to the tab with this `Workspace::documentNumber`.
    void setOrigin(int documentNumber) { tabs_[current_].origin = documentNumber; }

    /// Writes the current document's draft if it is out of date. The other tabs' drafts were written when the user left
    /// them.
    Status keepDraft();
    void forgetDrafts();

    /// Shows the tabs in the rest of the line. A click on a tab's cross makes that tab current, and then calls `close`.
    void show(const std::function<void()>& close);
    void handleKeys();

private:
    struct Tab {
        int number = 0;
        int origin = -1;
        std::unique_ptr<Recovery> recovery{};
        // While the tab is current, these three are swapped into the workspace, and what is left here is unused.
        Document document;
        Preview preview;
        Showing showing{};
        Viewport::Pose pose{};
    };

    [[nodiscard]] Tab newTab(Document document);
    void swapWithWorkspace(Tab& tab);
    void enter(std::size_t tab);
    void leave();
    void activateLater(std::size_t tab);
    void showWayBack();

    Workspace& workspace_;
    Viewport& viewport_;
    std::vector<Tab> tabs_;
    std::size_t current_ = 0;
    int nextNumber_ = 0;
};

}  // namespace mote::editor
