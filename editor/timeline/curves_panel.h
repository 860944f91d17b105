#pragma once

#include "ui/workspace.h"

namespace mote::editor {

/// All curves of the selected emitter or node in one large plot, with the playhead. One of them is edited at a time.
class CurvesPanel {
public:
    /// Fills the rest of the window.
    void show(Workspace& workspace);

private:
    // By their paths within the item, so that they hold for the next item too.
    std::string active_;
    std::set<std::string> hidden_;
};

}  // namespace mote::editor
