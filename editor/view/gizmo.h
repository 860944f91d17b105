#pragma once

#include "document/keyframes.h"
#include "sketch.h"
#include "ui/workspace.h"

namespace mote::editor {

/// The handles that move, turn and scale the selection. If a node has keyframes for the tool's channel, dragging sets a
/// keyframe at the playhead.
class Gizmo {
public:
    enum class Tool { Move, Turn, Scale };

    Tool tool = Tool::Move;

    /// Draws the handles, and lets the mouse drag them if `mayGrab`. True while the mouse is on a handle.
    bool run(Sketch sketch, Workspace& workspace, bool mayGrab);
    /// Gives each selected node a keyframe for the tool's channel, where the node is now.
    void keySelection(Workspace& workspace) const;

private:
    /// The middle handle, which moves the selection across the view or scales it evenly.
    static constexpr int middle = 3;

    struct Frame {
        glm::vec3 origin{0};
        glm::mat3 axes{1};
        float size = 1;
    };

    /// A selected item as it was when a drag began.
    struct Target {
        Path path;
        bool isPart;
        Data keys;
        glm::mat4 parent;
        Placement placement;
    };

    struct Drag {
        int handle = 0;
        glm::vec2 mouse{0};
        Frame frame{};
        std::vector<Target> targets{};
    };

    /// `Tool` and `Channel` are in the same order.
    [[nodiscard]] Channel channel() const { return static_cast<Channel>(tool); }
    /// Nothing for an item that the tool can't change.
    [[nodiscard]] std::optional<Target> targetOf(const Workspace& workspace, const Item& item) const;
    [[nodiscard]] std::vector<Target> selectedTargets(const Workspace& workspace) const;
    [[nodiscard]] std::optional<int> handleAt(const Sketch& sketch, const Frame& frame, glm::vec2 mouse) const;
    void draw(Sketch& sketch, const Frame& frame, std::optional<int> lit) const;
    [[nodiscard]] Placement dragged(const Sketch& sketch, const Drag& drag, const Target& target) const;

    std::optional<Drag> drag_;
};

}  // namespace mote::editor
