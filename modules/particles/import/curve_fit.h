#pragma once

#include <functional>

#include "values.h"

/// Turns any function of time into a curve with few keys.
namespace mote::foreign {

/// A random range for each of up to four numbers.
using Span = Range<glm::vec4>;
/// A value as a function of a particle's age, in frames.
using Track = std::function<Span(float frame)>;

inline glm::vec4 meanOf(const Span& span) { return (span.min + span.max) * 0.5F; }
inline Span ordered(const Span& span) { return {glm::min(span.min, span.max), glm::max(span.min, span.max)}; }
inline Track steady(const Span& span) {
    return [span](float) { return span; };
}

/// Straight and eased keys over 0..1, which stay within half a percent of the track's own extent from frame 0 to
/// `frames`. A track that never changes gets one key.
std::vector<Key<glm::vec4>> fitKeys(const Track& track, float frames);

/// As `fitKeys`, but as a `Value`. `convert` makes a `T` from a `glm::vec4`.
template <class T, class Convert>
Value<T> fitValue(const Track& track, float frames, const Convert& convert) {
    std::vector<Key<T>> keys;
    for (const Key<glm::vec4>& key : fitKeys(track, frames))
        keys.emplace_back(key.at, Range<T>{convert(key.range.min), convert(key.range.max)}, key.ease).bezier =
            key.bezier;
    return valueOf(std::move(keys));
}

}  // namespace mote::foreign
