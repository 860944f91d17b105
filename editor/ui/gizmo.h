#pragma once

#include "document/placement.h"
#include "sketch.h"
#include "workspace.h"

namespace mote::editor {

/// The handles that move, turn and scale the selection.
class Gizmo {
public:
    enum class Tool { Move, Turn, Scale };

    Tool tool = Tool::Move;

    /// Draws the handles, and lets the mouse drag them if `mayGrab`. True while the mouse is on a handle.
    bool run(Sketch sketch, Workspace& workspace, bool mayGrab);

private:
    /// The middle handle, which moves the selection across the view or scales it evenly.
    static constexpr int middle = 3;

    struct Frame {
        glm::vec3 origin{0};
        glm::mat3 axes{1};
        float size = 1;
    };

    struct Drag {
        int handle = 0;
        glm::vec2 mouse{0};
        Frame frame{};
        Placement placement{};
        Data keys{};
    };

    [[nodiscard]] std::optional<int> handleAt(const Sketch& sketch, const Frame& frame, glm::vec2 mouse) const;
    void draw(Sketch& sketch, const Frame& frame, std::optional<int> lit) const;
    [[nodiscard]] Placement dragged(const Sketch& sketch, const Drag& drag, const glm::mat4& parent) const;

    std::optional<Drag> drag_;
};

}  // namespace mote::editor
