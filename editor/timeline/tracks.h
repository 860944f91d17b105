#pragma once

#include <algorithm>

#include "ui/workspace.h"

namespace mote::editor {

/// Maps between seconds and x on the screen.
struct Ruler {
    double from;
    double length;
    float left;
    float width;

    [[nodiscard]] float x(double seconds) const {
        return left + width * static_cast<float>(std::clamp((seconds - from) / length, 0.0, 1.0));
    }
    [[nodiscard]] double secondsAt(float place) const { return from + length * (place - left) / width; }
    [[nodiscard]] bool shows(double seconds) const { return seconds >= from && seconds <= from + length; }
};

/// A number of the document that dragging along the timeline changes.
struct TimeHandle {
    /// Dragging a `ClipEnd` sets the playback speed, so that the clip ends there.
    enum class Kind { Plain, Keyframe, ClipEnd };

    Path path;
    double value;
    double least = 0;
    double most = 1e6;
    double perSecond = 1;  ///< How much the number changes for each second that it is dragged.
    Kind kind = Kind::Plain;
    double clipLength = 0;
    /// The same key in the other selected items. Each changes by the same amount.
    std::vector<Path> others{};
};

/// Draws a row for each of the nodes' keyed curves, clips and cues, and for each emitter of the focused effect.
/// Returns the handle under the mouse.
std::optional<TimeHandle> showTracks(Workspace& workspace, const Ruler& ruler);

}  // namespace mote::editor
