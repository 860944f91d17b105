#pragma once

#include "workspace.h"

namespace mote::editor {

/// The command palette: a search over all that the menus offer.
class Palette {
public:
    /// `menus` shows the menus with `beginMenu` and `menuItem`.
    explicit Palette(std::function<void()> menus) : menus_(std::move(menus)) {}

    void open(Workspace& workspace);
    /// Call each frame. Runs the command that was chosen in the frame before.
    void runChosen();

private:
    std::function<void()> menus_;
    std::string chosen_;
};

}  // namespace mote::editor
