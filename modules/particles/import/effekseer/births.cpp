#include <mote/affectors.h>
#include <mote/shapes.h>

#include <glm/gtc/quaternion.hpp>

#include "effect_limits.h"
#include "node.h"

namespace mote::foreign::effekseer {
namespace {

constexpr int mostListedPlaces = 48;
/// A child that is born exactly on a tick shows from the next one, so steady births come a little early.
constexpr float earlyBirthFactor = 1.0005F;

Angles anglesOf(glm::vec3 angles) { return {angles.x, angles.y, angles.z}; }

glm::vec3 turnedAbout(glm::vec3 axis, float degrees, glm::vec3 vector) {
    return glm::angleAxis(glm::radians(degrees), axis) * vector;
}

Span along(glm::vec3 way, Range<float> range) { return ordered({{way * range.min, 0}, {way * range.max, 0}}); }

/// For spawn shapes that Mote lacks: places each birth at one of `places`, at random or in order.
void placeAtOneOf(const Node& node, std::vector<glm::vec3> places, bool isOrdered, EmitterDef& body) {
    for (glm::vec3& one : places) one *= node.parent.stretch;
    if (!isOrdered || places.size() == 1) {
        body.affectors.emplace_back(MoveOverLife{Pick<glm::vec3>{std::move(places)}});
        return;
    }
    Curve<glm::vec3> curve{.over = "step"};
    for (const glm::vec3 one : places)
        curve.keys.emplace_back(static_cast<float>(curve.keys.size()) / static_cast<float>(places.size() - 1), one);
    body.affectors.emplace_back(MoveOverLife{std::move(curve)});
}

std::optional<EmitterDef> placeOnSphere(const Node& node, const Element& sphere, bool turns, EmitterDef& body) {
    const Range<float> radius = sphere["Radius"].range();
    const Range<float> tilt = sphere["RotationX"].range();
    const Range<float> turn = sphere["RotationY"].range();
    if (turns) {
        EmitterDef spot;
        spot.start.rotation = valueOf(Range<Angles>{{tilt.min, turn.min, 0}, {tilt.max, turn.max, 0}});
        scatter(node, along({0, 1, 0}, radius), body);
        return spot;
    }
    if (radius == Range<float>{}) return std::nullopt;
    if (reachOf(tilt) >= 90 && reachOf(turn) >= 90 && reachOf(tilt) + reachOf(turn) >= 270) {
        const Range<float> lengths = between(std::abs(radius.min), std::abs(radius.max));
        body.shape = SphereShape{valueOf(Range<float>{radius.min * radius.max < 0 ? 0 : lengths.min, lengths.max})};
        body.shape.from = From::Surface;
        return std::nullopt;
    }
    std::vector<glm::vec3> places;
    for (int i = 0; i < (varies(radius) || varies(tilt) || varies(turn) ? mostListedPlaces : 1); i++) {
        const glm::vec3 draw = evenDraw(i);
        const glm::vec3 tilted = turnedAbout({1, 0, 0}, glm::mix(tilt.min, tilt.max, draw.x),
                                             {0, glm::mix(radius.min, radius.max, draw.y), 0});
        places.push_back(turnedAbout({0, 1, 0}, glm::mix(turn.min, turn.max, draw.z), tilted));
    }
    placeAtOneOf(node, places, false, body);
    return std::nullopt;
}

std::optional<EmitterDef> placeOnCircle(const Node& node, const Element& circle, bool turns, EmitterDef& body) {
    const int axisIndex = std::clamp(circle["AxisDirection"].whole(2), 0, 2);
    const glm::vec3 axis = glm::mat3(1)[axisIndex];
    const glm::vec3 outward = glm::mat3(1)[(axisIndex + 2) % 3];
    const Range<float> radius = circle["Radius"].range();
    const int division = std::clamp(circle["Division"].whole(8), 1, limits::steps);
    const int order = circle["Type"].whole();
    const Range<float> start = circle["AngleStart"].range();
    const float arc = meanOf(circle["AngleEnd"].range(360)) - meanOf(start);
    const Range<float> noise = circle["AngleNoize"].range();
    const float reach = reachOf(noise) + reachOf(start);
    // `fraction` runs from the first birth's place to the last one's.
    const auto angleAt = [&](float fraction) {
        return meanOf(start) + meanOf(noise) +
               arc * (order == 2 ? 1 - fraction : fraction) * (1 - 1 / static_cast<float>(division));
    };
    const auto anglesAbout = [&](float low, float high) {
        return Range<Angles>{anglesOf(axis * (std::min(low, high) - reach)),
                             anglesOf(axis * (std::max(low, high) + reach))};
    };
    const int listed = std::min(division, mostListedPlaces);
    const auto listedAngle = [&](int i) {
        return angleAt(static_cast<float>(i) / static_cast<float>(std::max(listed - 1, 1)));
    };
    const bool isOrdered = order != 0 && division > 1;
    if (turns) {
        EmitterDef spot;
        spot.start.rotation = valueOf(anglesAbout(angleAt(0), angleAt(1)));
        if (isOrdered) {
            spot.shape.steps = division;
            spot.start.rotation = Curve<Angles>{
                {{0, anglesAbout(angleAt(0), angleAt(0))}, {1, anglesAbout(angleAt(1), angleAt(1))}}, "step"};
        } else if (division > 1 && division <= 16 && reach == 0) {
            Pick<Angles> pick;
            for (int i = 0; i < listed; i++) pick.options.push_back(anglesOf(axis * listedAngle(i)));
            spot.start.rotation = pick;
        }
        scatter(node, along(outward, radius), body);
        return spot;
    }
    if (radius == Range<float>{}) return std::nullopt;
    const bool isEven = !isOrdered && std::abs(arc) >= 360 && (division > 16 || reach > 0) && radius.min >= 0;
    if (isEven && axisIndex != 0) {
        const glm::vec3 radii = glm::abs(node.parent.stretch) * radius.max;
        body.shape = EllipseShape{glm::vec2(radii.x, axisIndex == 1 ? radii.z : radii.y), radius.min / radius.max};
        if (axisIndex == 2) body.shape.plane = Plane::Xy;
        return std::nullopt;
    }
    std::vector<glm::vec3> places;
    for (int i = 0; i < (isOrdered || (!varies(radius) && reach == 0) ? listed : mostListedPlaces); i++) {
        const glm::vec3 draw = evenDraw(i);
        places.push_back(turnedAbout(axis, listedAngle(i % listed) + reach * (2 * draw.x - 1),
                                     outward * glm::mix(radius.min, radius.max, draw.y)));
    }
    if (isOrdered) body.shape.steps = division;
    placeAtOneOf(node, places, isOrdered, body);
    return std::nullopt;
}

std::optional<EmitterDef> placeOnLine(const Node& node, const Element& line, bool turns, EmitterDef& body) {
    const Range<glm::vec3> start = line["PositionStart"].vectors();
    const Range<glm::vec3> end = line["PositionEnd"].vectors();
    const glm::vec3 way = end.min + end.max - start.min - start.max;
    const glm::vec3 x = glm::length(way) > 0 ? glm::normalize(way) : glm::vec3(1, 0, 0);
    const Range<float> noise = line["PositionNoize"].range();
    const auto withNoise = [&](const Range<glm::vec3>& place) {
        const Span shift = along(x, noise);
        const Span sum = ordered({glm::vec4((place.min + glm::vec3(shift.min)) * node.parent.stretch, 0),
                                  glm::vec4((place.max + glm::vec3(shift.max)) * node.parent.stretch, 0)});
        return valueOf(Range<glm::vec3>{sum.min, sum.max});
    };
    EmitterDef spot;
    EmitterDef& placed = turns ? spot : body;
    const Value<glm::vec3> first = withNoise(start);
    const Value<glm::vec3> last = withNoise(end);
    const LineShape shape{first, last};
    placed.shape = shape;
    if (line["Type"].whole() == 1) placed.shape.steps = std::clamp(line["Division"].whole(8), 1, limits::steps);
    if (!turns) return std::nullopt;
    const glm::vec3 y =
        glm::normalize(std::abs(x.y) > 0.999F ? glm::cross(glm::cross(x, glm::vec3(-1, 0, 0)), x)
                                              : glm::cross(glm::vec3(0, 0, 1), x + glm::vec3(1e-6F, 0, 0)));
    spot.start.rotation = anglesOf(detail::eulerOf(glm::quat_cast(glm::mat3(x, y, glm::cross(x, y)))));
    return spot;
}

}  // namespace

std::optional<float> schedule(const Node& node, float delay, EmitterDef& emitter) {
    const float interval = std::isinf(node.count) ? std::max(node.interval, 0.01F) : node.interval;
    float count = node.count;
    // Births that are overdue, or due within a frame, become one burst. A band's births need an order, so they keep a
    // rate. Under a moving parent, a birth that is a whole frame later is elsewhere, so it isn't merged.
    const float atOnceWithin = node.parent.isStill ? 1 : 0.99F;
    if (!node.isBand() && (delay < 0 || count == 1 || (count - 1) * interval <= atOnceWithin)) {
        const bool isAll = count == 1 || std::min(delay, 0.0F) + (count - 1) * interval <= atOnceWithin;
        const float atOnce =
            std::min(isAll ? count : std::floor(-delay / interval) + 1, static_cast<float>(limits::fanOut));
        const float time = std::max(std::ceil(delay + (isAll && count > 2 ? interval : 0) - 1e-4F), 0.0F);
        if (isAll && time == 0 && node.parent.emitter) return atOnce;
        emitter.emission.bursts.push_back(
            {.time = time > 0 ? std::optional(time / framesPerSecond) : std::nullopt, .count = atOnce});
        if (isAll) return std::nullopt;
        delay += atOnce * interval;
        count -= atOnce;
    }
    delay = std::max(delay, 0.0F);
    // A delay of the emitter would hold the overdue burst back too.
    if (emitter.emission.bursts.empty() ? interval >= 1 && (node.isBand() || std::isinf(count)) : interval >= 0.1F) {
        emitter.emission.bursts.push_back({.time = delay / framesPerSecond,
                                           .count = 1,
                                           .cycles = count,
                                           .interval = interval / framesPerSecond / earlyBirthFactor});
        return std::nullopt;
    }
    const float rate =
        std::min(earlyBirthFactor * framesPerSecond / std::max(interval, 1e-6F), std::min(count, 1e5F) * 400);
    if (emitter.emission.bursts.empty()) emitter.delay = delay / framesPerSecond;
    emitter.emission.rate = rate;
    // The emitter ends half an interval after the last birth, so that rounding neither adds nor loses a birth.
    if (!std::isinf(count)) emitter.duration = std::min((count - 0.5F) / rate, 1e6F);
    return std::nullopt;
}

void scatter(const Node& node, const Span& box, EmitterDef& emitter) {
    const glm::vec4 stretch(node.parent.stretch, 0);
    const Span stretched = ordered({box.min * stretch, box.max * stretch});
    const glm::vec3 size = stretched.max - stretched.min;
    emitter.offset += glm::vec3(meanOf(stretched));
    if (size == glm::vec3(0)) return;
    if (emitter.shape.as<PointShape>() != nullptr && !emitter.shape.steps) {
        emitter.shape = BoxShape{size};
    } else {
        emitter.affectors.emplace_back(MoveOverLife{Range<glm::vec3>{size * -0.5F, size * 0.5F}});
    }
}

std::optional<EmitterDef> place(const Node& node, EmitterDef& body) {
    const Element values = node.element["GenerationLocationValues"];
    const int type = values["Type"].whole();
    // A band joins the children of one parent, so it can only have a spot for each child if it has a single parent.
    const bool wantsTurn = values["EffectsRotation"].flag();
    const bool turns = wantsTurn && type != 2 && (!node.isBand() || node.parent.born == 1);
    if (wantsTurn && !turns && type != 0)
        values["EffectsRotation"].warn("its spawn shape places its particles, but doesn't turn them");
    switch (type) {
        case 0: scatter(node, spanOf(values["Point/Location"]), body); return std::nullopt;
        case 1: return placeOnSphere(node, values["Sphere"], turns, body);
        case 2:
            if (const std::string file = values["Model/ModelReference"].whole() == 1
                                             ? convertProceduralModel(values["Model/Reference"])
                                             : convertModel(values["Model/Model"]);
                !file.empty()) {
                body.shape = MeshShape{{file}};
                body.shape.from = From::Surface;
            }
            return std::nullopt;
        case 3: return placeOnCircle(node, values["Circle"], turns, body);
        case 4: return placeOnLine(node, values["Line"], turns, body);
        default: values["Type"].fail("this spawn method is unknown");
    }
}

}  // namespace mote::foreign::effekseer
