#pragma once

#include <mote/scene_renderer.h>

namespace mote::editor {

/// Lines on the plane y = 0, which solids hide. They are further apart the further the camera is from the origin.
class GroundGrid : public DrawnSystem {
public:
    bool isShown = false;

    void update(Scene& /*scene*/, double /*seconds*/) override {}
    [[nodiscard]] std::unique_ptr<RenderPass> makePass(const WarningHandler& onWarning) const override;
};

}  // namespace mote::editor
