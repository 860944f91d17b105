#pragma once

#include "ui/workspace.h"

namespace mote::editor {

/// All curves of the selected emitter or node in one large plot, with the playhead. One of them is edited at a time.
class CurvesPanel {
public:
    /// Fills the rest of the window.
    void show(Workspace& workspace);

private:
    // Curves are named by their paths within the item, so that these choices carry over to the next selected item.
    std::string active_;
    std::set<std::string> hidden_;
};

}  // namespace mote::editor
