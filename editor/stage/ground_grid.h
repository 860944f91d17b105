#pragma once

#include <mote/scene_renderer.h>

namespace mote::editor {

/// A grid on the plane y = 0, hidden by solids. Its spacing grows with the camera's distance from the origin.
class GroundGrid : public DrawnSystem {
public:
    bool isShown = false;

    void update(Scene& /*scene*/, double /*seconds*/) override {}
    [[nodiscard]] std::unique_ptr<RenderPass> makePass(const WarningHandler& onWarning) const override;
};

}  // namespace mote::editor
