#include "tracks.h"

#include <cmath>

namespace mote::foreign::effekseer {
namespace {

float bounceOut(float u) {
    // Each rebound is a parabola: where it ends, its middle, and half its width, in elevenths.
    for (const glm::vec3 hop : {glm::vec3(8, 6, 2), {10, 9, 1}, {12, 10.5F, 0.5F}}) {
        if (u * 11 >= 4 && u * 11 < hop.x) return 1 + 8 * ((u * 11 - hop.y) * (u * 11 - hop.y) - hop.z * hop.z) / 121;
    }
    return u * u * 121 / 16;
}

/// `family` is 1 to 4 for the powers from 2 to 5, 5 for one that backs up first, and 6 for one that bounces.
float easeIn(int family, float u) {
    if (family == 5) return u * u * (2.8F * u - 1.8F);
    return family == 6 ? 1 - bounceOut(1 - u) : std::pow(u, static_cast<float>(family + 1));
}

/// One channel of an F-curve, as it plays: a polyline through samples of its Bézier keys.
class FCurve {
public:
    FCurve(const Element& channel, float fallback)
        : offset(between(channel["OffsetMin"].number(), channel["OffsetMax"].number())),
          beyond_{channel["StartType"].whole(), channel["EndType"].whole()} {
        std::vector<BezierKey> keys;
        for (const Element& key : channel.children()) {
            if (!key.name().starts_with("Key")) continue;
            const glm::vec2 place(key["Frame"].number(), key["Value"].number());
            keys.push_back({place,
                            {key["LeftX"].number(place.x), key["LeftY"].number(place.y)},
                            {key["RightX"].number(place.x), key["RightY"].number(place.y)},
                            key["InterpolationType"].whole() == 1});
        }
        if (keys.empty()) keys.push_back({{0, fallback}});
        std::ranges::stable_sort(keys, {}, [](const BezierKey& key) { return key.place.x; });
        const float length = keys.back().place.x - keys.front().place.x;
        const float step = std::max(
            {channel["Sampling"].number(channel.project().isBefore(Release::V150) ? 5 : 10), 1.0F, length / 1000});
        std::size_t next = 1;
        for (int i = 0; static_cast<float>(i) * step < length; i++) {
            const float time = keys.front().place.x + static_cast<float>(i) * step;
            while (next + 1 < keys.size() && keys[next].place.x <= time) next++;
            points_.emplace_back(time, valueBetween(keys[next - 1], keys[next], time));
        }
        points_.push_back(keys.back().place);
    }

    [[nodiscard]] float at(float time) const {
        const float first = points_.front().x;
        const float length = points_.back().x - first;
        const int beyond = time < first ? beyond_[0] : (time > first + length ? beyond_[1] : 0);
        if (length > 0 && (beyond == 1 || beyond == 2)) {
            const float into = glm::mod(time - first, length);
            time = first + (beyond == 1 ? into : length - into);
        }
        const auto next = std::ranges::upper_bound(points_, time, {}, [](glm::vec2 point) { return point.x; });
        if (next == points_.begin()) return next->y;
        if (next == points_.end()) return points_.back().y;
        return glm::mix(next[-1].y, next->y, (time - next[-1].x) / (next->x - next[-1].x));
    }

    Range<float> offset;

private:
    struct BezierKey {
        glm::vec2 place;
        glm::vec2 left{};
        glm::vec2 right{};
        bool isLinear = false;
    };

    static float valueBetween(const BezierKey& from, const BezierKey& to, float time) {
        const float length = to.place.x - from.place.x;
        if (length <= 0) return to.place.y;
        if (from.isLinear) return glm::mix(from.place.y, to.place.y, (time - from.place.x) / length);
        // Handles that overlap in time shrink together.
        const float reach = std::abs(from.right.x - from.place.x) + std::abs(to.left.x - to.place.x);
        const float shrink = length / std::max(reach, length);
        const glm::vec2 out = glm::mix(from.place, from.right, shrink);
        const glm::vec2 in = glm::mix(to.place, to.left, shrink);
        const auto pointAt = [&](float t) {
            return (from.place * (1 - t) + out * (3 * t)) * ((1 - t) * (1 - t)) +
                   (in * (3 * (1 - t)) + to.place * t) * (t * t);
        };
        if (time <= from.place.x) return from.place.y;
        float t = 0.5F;
        for (int halvings = 2; halvings < 20; halvings++)
            t += std::ldexp(pointAt(t).x < time ? 1.0F : -1.0F, -halvings);
        return pointAt(t).y;
    }

    std::array<int, 2> beyond_;  ///< Before the first key and after the last: 1 repeats, and 2 plays backwards.
    std::vector<glm::vec2> points_;
};

/// All inputs are from 0 to 1. In Effekseer, a full turn of hue is 252 of 255.
glm::vec4 fromHsv(glm::vec4 hsv) {
    const glm::vec3 sixths = glm::mod(hsv.x * (255.0F / 42) + glm::vec3(0, 4, 2), 6.0F);
    const glm::vec3 pure = glm::clamp(glm::abs(sixths - 3.0F) - 1.0F, 0.0F, 1.0F);
    return {glm::mix(glm::vec3(1), pure, hsv.y) * hsv.z, hsv.w};
}

Span colorSpanOf(const Element& color, float fallback) {
    Span span;
    for (int i = 0; i < 4; i++) {
        const Range<float> range = color[std::string(1, "RGBA"[i])].range(i == 3 ? fallback : 255);
        span.min[i] = range.min / 255;
        span.max[i] = range.max / 255;
    }
    return span;
}

Track inRgb(Track track, bool isHsv) {
    return changed(std::move(track), [isHsv](glm::vec4 color, float) {
        color = glm::clamp(color, 0.0F, 1.0F);
        return isHsv ? fromHsv(color) : color;
    });
}

bool huesVary(const Span& span, bool isHsv) {
    const glm::vec3 varies(glm::notEqual(span.min, span.max));
    return varies.x + varies.y + varies.z >= 2 || (isHsv && varies.x > 0);
}

/// Colours that fill the span evenly. Effekseer draws each channel separately, while Mote's range is a line between two
/// colours.
std::array<glm::vec3, 12> drawsOf(const Span& span, bool isHsv) {
    std::array<glm::vec3, 12> draws{};
    for (int i = 0; glm::vec3 & draw : draws) {
        const glm::vec4 drawn = glm::clamp(glm::mix(span.min, span.max, glm::vec4(evenDraw(i++), 0)), 0.0F, 1.0F);
        draw = isHsv ? fromHsv(drawn) : drawn;
    }
    return draws;
}

ColorTrack randomColor(const Element& random, float alpha) {
    const Span span = colorSpanOf(random, alpha * 255);
    const bool isHsv = random["ColorSpace"].whole() == 1;
    ColorTrack color{inRgb(steady(span), isHsv)};
    if (!huesVary(span, isHsv)) return color;
    for (const glm::vec3 draw : drawsOf(span, isHsv)) color.draws.push_back(colorOf({draw, 1}));
    return color;
}

/// With random hues, each particle keeps the hue of its middle age, and the track goes by the brightest channels.
ColorTrack easedColor(const Element& easing, float life) {
    const bool isHsv = easing["Start/ColorSpace"].whole() == 1;
    const Track eased = easedTrack(easing, life, colorSpanOf, 255);
    if (!huesVary(eased(0), isHsv) || !huesVary(eased(life), isHsv)) return {inRgb(eased, isHsv)};
    const auto brightest = [eased, isHsv](float frame) {
        const Span span = eased(frame);
        glm::vec3 peak(1e-3F);
        for (const glm::vec3 draw : drawsOf(span, isHsv)) peak = glm::max(peak, draw);
        return Span{{peak, span.min.a}, {peak, span.max.a}};
    };
    ColorTrack color{inRgb(brightest, false), {}, true};
    for (const glm::vec3 draw : drawsOf(eased(life / 2), isHsv))
        color.draws.push_back(colorOf({draw / glm::vec3(brightest(life / 2).max), 1}));
    return color;
}

Track gradientTrack(const Element& gradient, float life) {
    using Marks = std::vector<std::pair<float, glm::vec3>>;
    Marks colors;
    Marks alphas;
    for (const Element& key : gradient["ColorMarkers"].children()) {
        const glm::vec3 color(key["ColorR"].number(1), key["ColorG"].number(1), key["ColorB"].number(1));
        colors.emplace_back(key["Position"].number(), color * key["Intensity"].number(1));
    }
    for (const Element& key : gradient["AlphaMarkers"].children())
        alphas.emplace_back(key["Position"].number(), glm::vec3(key["Alpha"].number(1)));
    for (Marks* marks : {&colors, &alphas}) std::ranges::stable_sort(*marks, {}, &Marks::value_type::first);
    const auto valueAt = [](const Marks& marks, float place) {
        const auto next = std::ranges::upper_bound(marks, place, {}, &Marks::value_type::first);
        if (next == marks.end()) return marks.empty() ? glm::vec3(1) : marks.back().second;
        if (next == marks.begin()) return next->second;
        return glm::mix(next[-1].second, next->second, (place - next[-1].first) / (next->first - next[-1].first));
    };
    return [=](float frame) {
        const glm::vec4 color(valueAt(colors, frame / life), valueAt(alphas, frame / life).x);
        return Span{color, color};
    };
}

}  // namespace

Span spanOf(const Element& element, float fallback) {
    const Range<glm::vec3> range = element.vectors(glm::vec3(fallback));
    return {{range.min, 0}, {range.max, 0}};
}

Span singleSpanOf(const Element& element, float fallback) {
    const Range<float> range = element.range(fallback);
    return {{glm::vec3(range.min), 0}, {glm::vec3(range.max), 0}};
}

std::function<float(float)> easeOf(const Element& easing, float life) {
    for (const char* option : {"IsMiddleEnabled", "IsRandomGroupEnabled", "IsIndividualTypeEnabled"}) {
        if (easing[option].flag())
            easing[option].warn("an easing's middle point, random groups and eases for each axis are left out");
    }
    const int type = easing["Type"].whole();
    const auto slopeOf = [&easing](const char* end) {
        return std::tan(glm::radians(45 + std::clamp(easing[end].number(), -30.0F, 30.0F)));
    };
    const float g = type == 0 ? slopeOf("StartSpeed") : 1;
    const float h = type == 0 ? slopeOf("EndSpeed") : 1;
    if (type < 0 || (type > 1 && type < 10) || type > 62 || type % 10 > 2)
        easing["Type"].fail("this type of easing is unknown");
    return [=](float frame) {
        const float u = std::clamp(frame / life, 0.0F, 1.0F);
        if (type < 10) return (((g + h - 2) * u + 3 - 2 * g - h) * u + g) * u;
        const int family = type / 10;
        if (type % 10 == 0) return easeIn(family, u);
        if (type % 10 == 1) return 1 - easeIn(family, 1 - u);
        return u < 0.5F ? easeIn(family, 2 * u) / 2 : 1 - easeIn(family, 2 - 2 * u) / 2;
    };
}

Track easedTrack(const Element& easing, float life, ReadSpan read, float fallback) {
    return [start = read(easing["Start"], fallback), end = read(easing["End"], fallback),
            ease = easeOf(easing, life)](float frame) {
        return Span{glm::mix(start.min, end.min, ease(frame)), glm::mix(start.max, end.max, ease(frame))};
    };
}

Track pvaTrack(const Element& pva, const std::string& start, ReadSpan read, float fallback) {
    return [p = read(pva[start], fallback), v = read(pva["Velocity"], 0), a = read(pva["Acceleration"], 0)](float t) {
        return Span{p.min + (v.min + a.min * (t / 2)) * t, p.max + (v.max + a.max * (t / 2)) * t};
    };
}

Track fCurveTrack(const Element& fCurve, float life, std::string_view parts, float fallback) {
    const Element keys = fCurve["Keys"];
    const bool isInPercent = keys["Timeline"].whole(fCurve.project().isBefore(Release::V150) ? 0 : 1) == 1;
    std::vector<FCurve> channels;
    for (const char part : parts) channels.emplace_back(keys[std::string(1, part)], fallback);
    return [channels, perFrame = isInPercent ? 100 / life : 1](float frame) {
        Span span{glm::vec4(0), glm::vec4(0)};
        for (int i = 0; i < std::ssize(channels); i++) {
            const FCurve& channel = channels[static_cast<std::size_t>(i)];
            span.min[i] = channel.at(frame * perFrame) + channel.offset.min;
            span.max[i] = span.min[i] + channel.offset.max - channel.offset.min;
        }
        return span;
    };
}

ColorTrack colorTrack(const Element& owner, const std::string& name, float life, glm::vec4 fallback) {
    const bool isNested = !owner[name].children().empty();
    const auto variant = [&](const char* kind) { return owner[name + (isNested ? "/" : "_") + kind]; };
    const Element type = isNested ? owner[name + "/Type"] : owner[name];
    switch (type.whole()) {
        case 0: return {steady({variant("Fixed").color(fallback), variant("Fixed").color(fallback)})};
        case 1: return randomColor(variant("Random"), fallback.a);
        case 2: return easedColor(variant("Easing"), life);
        case 3:
            return {inRgb(changed(fCurveTrack(variant("FCurve")["FCurve"], life, "RGBA", 255),
                                  [](glm::vec4 color, float) { return color / 255.0F; }),
                          false)};
        case 4: return {inRgb(gradientTrack(variant("Gradient"), life), false)};
        default: type.fail("this type of colour is unknown");
    }
}

}  // namespace mote::foreign::effekseer
