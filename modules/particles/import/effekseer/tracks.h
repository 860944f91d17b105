#pragma once

#include "curve_fit.h"
#include "project.h"

/// Effekseer's ways to make a value change with age. `life` is in frames.
namespace mote::foreign::effekseer {

/// Of `X`, `Y` and `Z`, or for a single number the same in all three.
Span spanOf(const Element& element, float fallback = 0);
Span singleSpanOf(const Element& element, float fallback = 0);

/// From 0 at birth to 1 at `life`, and then on at 1.
std::function<float(float frame)> easeOf(const Element& easing, float life);

using ReadSpan = Span (*)(const Element&, float);
/// From `Start` to `End`.
Track easedTrack(const Element& easing, float life, ReadSpan read, float fallback = 0);
/// From the element that is named `start`, by `Velocity` and `Acceleration`.
Track pvaTrack(const Element& pva, const std::string& start, ReadSpan read, float fallback = 0);
/// `parts` has the letter of each channel. One without keys stays at `fallback`.
Track fCurveTrack(const Element& fCurve, float life, std::string_view parts, float fallback = 0);

struct ColorTrack {
    Track track;
    /// For a random colour whose channels are drawn apart, which no mix of two colours gives: some of its draws.
    std::vector<Color> draws{};
    bool drawsTint = false;  ///< The draws multiply the track, and don't stand in for it.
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

/// One channel, in all four.
inline Track partOf(Track track, int part) {
    return changed(std::move(track), [part](glm::vec4 value, float) { return glm::vec4(value[part]); });
}

}  // namespace mote::foreign::effekseer
