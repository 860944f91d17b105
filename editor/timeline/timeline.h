#pragma once

#include "tracks.h"

namespace mote::editor {

/// Play, pause, the speed and the seed, in one line.
void showTransport(Workspace& workspace);

/// A ruler that scrubs, zooms and loops, and the tracks.
class Timeline {
public:
    void show(Workspace& workspace);

private:
    /// A drag keeps the ruler that it began with, since dragging may change the effect's length.
    struct Drag {
        ImGuiMouseButton button;
        Ruler ruler;
        float startX;
        std::optional<TimeHandle> handle;
        std::shared_ptr<const Data> tree;
    };

    [[nodiscard]] Ruler rulerFor(const Workspace& workspace, float left, float width) const;
    void zoom(const Ruler& ruler, float wheel);
    void follow(Workspace& workspace, const Drag& drag);

    std::optional<Drag> drag_;
    std::optional<glm::dvec2> zoomed_;  ///< The first second in sight, and how many there are.
    int documentNumber_ = 0;
};

}  // namespace mote::editor
