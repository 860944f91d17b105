#pragma once

#include <mote/value.h>

#include <algorithm>
#include <glm/glm.hpp>

/// Helpers that give ranges and curves their shortest equivalent form.
namespace mote::foreign {

inline Range<float> between(float a, float b) { return {std::min(a, b), std::max(a, b)}; }
inline Range<float> around(float middle, float reach) { return between(middle - reach, middle + reach); }
inline Range<float> operator*(Range<float> range, float factor) {
    return between(range.min * factor, range.max * factor);
}
inline float meanOf(Range<float> range) { return (range.min + range.max) / 2; }
inline float reachOf(Range<float> range) { return (range.max - range.min) / 2; }
inline bool varies(Range<float> range) { return range.min != range.max; }

template <class T>
Value<T> valueOf(Range<T> range) {
    return range.min == range.max ? Value<T>(range.min) : Value<T>(range);
}

inline Value<Angles> anglesOf(Range<float> range) { return valueOf(Range<Angles>{range.min, range.max}); }

/// A curve, or a plain value if all keys are equal. The keys may come in any order, and there must be at least one.
template <class T>
Value<T> valueOf(std::vector<Key<T>> keys) {
    for (Key<T>& key : keys) key.at = std::clamp(key.at, 0.0F, 1.0F);
    std::stable_sort(keys.begin(), keys.end(), [](const Key<T>& a, const Key<T>& b) { return a.at < b.at; });
    const auto isLikeFirst = [&keys](const Key<T>& key) { return key.range == keys.front().range; };
    return std::all_of(keys.begin(), keys.end(), isLikeFirst) ? valueOf(keys.front().range) : Curve<T>{keys};
}

template <class T>
Value<T> line(Range<T> first, Range<T> last) {
    return valueOf(std::vector<Key<T>>{{0, first}, {1, last}});
}

inline Value<float> line(float first, float last) { return line<float>({first, first}, {last, last}); }

/// Point `number` of a low-discrepancy sequence in the unit cube, to stand in for random draws.
inline glm::vec3 evenDraw(int number) {
    return glm::fract(0.5F + static_cast<float>(number) * glm::vec3(0.8191725F, 0.6710436F, 0.5497005F));
}

/// A colour rounded to eight bits a channel, so that it is written as `#rrggbb`.
inline Color colorOf(glm::vec4 parts) {
    parts = glm::round(glm::clamp(parts, 0.0F, 1.0F) * 255.0F) / 255.0F;
    return {parts.r, parts.g, parts.b, parts.a};
}

}  // namespace mote::foreign
