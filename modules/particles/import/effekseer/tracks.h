#pragma once

#include "curve_fit.h"
#include "project.h"

/// Effekseer's ways to make a value change with age. `life` is in frames.
namespace mote::foreign::effekseer {

/// `spanOf` reads the ranges `X`, `Y` and `Z`. `singleSpanOf` reads one range into all three components.
Span spanOf(const Element& element, float fallback = 0);
Span singleSpanOf(const Element& element, float fallback = 0);

/// An easing function that goes from 0 at birth to 1 at `life`, and then stays at 1.
std::function<float(float frame)> easeOf(const Element& easing, float life);

using ReadSpan = Span (*)(const Element&, float);
/// A track that eases from the element `Start` to `End`.
Track easedTrack(const Element& easing, float life, ReadSpan read, float fallback = 0);
/// A track that begins at the element named `start`, and moves by `Velocity` and `Acceleration`.
Track pvaTrack(const Element& pva, const std::string& start, ReadSpan read, float fallback = 0);
/// A track of F-curves. `parts` has the letter of each channel. A channel without keys stays at `fallback`.
Track fCurveTrack(const Element& fCurve, float life, std::string_view parts, float fallback = 0);

struct ColorTrack {
    Track track;
    /// Sample colours to pick from, for a random colour whose channels are drawn separately, which no range can give.
    std::vector<Color> draws{};
    bool drawsTint = false;  ///< `draws` multiply the track, and don't replace it.
};

/// The colour `name` of `owner`, which is either an element with a `Type` or a choice beside `name_Fixed` and its like.
ColorTrack colorTrack(const Element& owner, const std::string& name, float life, glm::vec4 fallback = glm::vec4(1));

/// Changes both ends of each span by `change(value, frame)`.
template <class Change>
Track changed(Track track, const Change& change) {
    return [track = std::move(track), change](float frame) {
        const Span span = track(frame);
        return ordered({change(span.min, frame), change(span.max, frame)});
    };
}

/// One component of the track, copied into all four.
inline Track partOf(Track track, int part) {
    return changed(std::move(track), [part](glm::vec4 value, float) { return glm::vec4(value[part]); });
}

}  // namespace mote::foreign::effekseer
