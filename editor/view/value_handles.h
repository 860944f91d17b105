#pragma once

#include "sketch.h"
#include "ui/workspace.h"

namespace mote::editor {

/// A dot in the view that stands for a point or a size of the selection, or for a point of the stage.
struct ValueHandle {
    std::string name;
    Path path{};  ///< Where a drag writes. For a value that is a parameter, this leads to the parameter's value.
    Data value{};
    glm::mat4 transform;
    glm::vec3 place;            ///< The handle's position, before `transform`.
    int axis = -1;              ///< The axis along which a size runs, or -1 for a point.
    std::size_t component = 0;  ///< The index of the edited number, in a size that is a list.
    float sizePerMetre = 1;     ///< 2 for a size that is measured across the middle.
    /// The point that a drag writes to instead of `path`, if the handle belongs to the stage.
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
