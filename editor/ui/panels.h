#pragma once

#include "stage/statistics.h"
#include "widgets/icons.h"
#include "workspace.h"

/// The editor's panels. Each fills the current Dear ImGui window.
namespace mote::editor {

Icon iconOf(const Item& item);

void showInspector(Workspace& workspace);
void showStatistics(Workspace& workspace, const Statistics& statistics);

class Hierarchy {
public:
    void show(Workspace& workspace, const Statistics& statistics);
    void startRenaming(const Path& item) {
        renamed_ = item;
        startsRenaming_ = true;
    }

private:
    void showItem(Workspace& workspace, const Item& item, int depth);
    void showName(Workspace& workspace, const Item& item, float width);

    /// A plain click selects the item alone, Ctrl adds it, and Shift adds all from the active item to it.
    static void select(Workspace& workspace, const Item& item);

    const Statistics* statistics_ = nullptr;
    std::set<Path> toggled_;  ///< Items that the user has opened or closed, against their default.
    std::optional<Path> renamed_;
    bool startsRenaming_ = false;
    Path dragged_;
    Path revealed_;
};

/// The items of two menus, which the menu bar and the hierarchy both have.
void showAddMenu(Workspace& workspace);
void showItemMenu(Workspace& workspace, Hierarchy& hierarchy);
/// Handles the keyboard shortcuts of the item menu.
void handleItemKeys(Workspace& workspace, Hierarchy& hierarchy);

}  // namespace mote::editor
