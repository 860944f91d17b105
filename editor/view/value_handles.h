#pragma once

#include "sketch.h"
#include "ui/workspace.h"

namespace mote::editor {

/// A dot in the view that stands for a point or a size of the selection, or for a point of the stage.
struct ValueHandle {
    std::string name;
    Path path{};  ///< For a value that is a parameter, that of the parameter's default.
    Data value{};
    glm::mat4 transform;
    glm::vec3 place;            ///< Before `transform`.
    int axis = -1;              ///< Along which a size runs. -1 for a point.
    std::size_t component = 0;  ///< Of a size that is a list.
    float sizePerMetre = 1;     ///< 2 for a size that is measured across the middle.
    /// For a point that isn't in the document, in place of `path`.
    glm::vec3* stagePoint = nullptr;
    std::string title{};  ///< The handle's tooltip.
};

/// The handles for shapes' sizes, the ends of lines and beams, path points, attractors and vector parameters.
class ValueHandles {
public:
    /// Draws the handles, and lets the mouse drag them if `mayGrab`. True while the mouse is on one.
    bool run(const Sketch& sketch, Workspace& workspace, bool mayGrab);

private:
    struct Drag {
        ValueHandle handle;
        glm::vec2 mouse;
    };

    std::optional<Drag> drag_;
};

}  // namespace mote::editor
