#pragma once

#include <mote/camera_controls.h>
#include <mote/scene_renderer.h>

#include "gizmo.h"
#include "value_handles.h"

namespace mote::editor {

/// The picture in the middle, with its camera and its tools.
class Viewport {
public:
    /// Where the camera is, which each tab keeps for itself.
    struct Pose {
        glm::vec3 position{0};
        glm::vec3 target{0};
        float fieldOfView = 0;
        bool is2d = false;
    };

    void showToolbar(Workspace& workspace);
    /// Fills the window, which must have no background.
    void show(Workspace& workspace);
    void keySelection(Workspace& workspace) const { gizmo_.keySelection(workspace); }
    void handleKeys(Workspace& workspace);
    /// Draws the view into `framebuffer`, before the panels. The scene is rendered anew only if something has changed.
    void draw(Workspace& workspace, SceneRenderer& renderer, unsigned framebuffer);

    /// Places the camera for a document that has just been opened: at the document's own camera, or else so that the
    /// effect fills the view.
    void frame(Workspace& workspace);
    [[nodiscard]] Pose pose() const { return {camera_.position(), orbit_.target, camera_.fieldOfView, is2d_}; }
    void setPose(const Pose& pose);
    void invalidate() { isStale_ = true; }

    [[nodiscard]] View view(float aspect);
    [[nodiscard]] Color background(const Workspace& workspace) const;

private:
    void showStageMenu(Workspace& workspace);
    void showCameraMenu(Workspace& workspace);
    /// Shows the axes in the view's corner. A click on an axis looks along it. True while the mouse is on one.
    bool showAxes(const Sketch& sketch, bool isHovered);
    /// Orbits to these angles, in degrees.
    void lookFrom(float pitch, float yaw);
    void lookThrough(const Camera& camera);
    void steer(bool isHovered, bool isActive);
    void focus(const Box& box);

    Camera camera_;
    OrbitControl orbit_;
    FlyControl fly_;
    Gizmo gizmo_;
    ValueHandles handles_;
    bool is2d_ = false;  ///< In 2D, the projection is orthographic and dragging pans.
    bool isGrabbed_ = false;
    std::size_t background_ = 0;
    glm::ivec4 pixels_{0, 0, 1, 1};  ///< The view's x, y, width and height in pixels, from the bottom left.
    bool isStale_ = true;
    std::uint64_t revision_ = 0;
    glm::mat4 drawnFrom_{0};
};

}  // namespace mote::editor
