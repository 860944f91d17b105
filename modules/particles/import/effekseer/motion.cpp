#include <mote/affectors.h>

#include <glm/gtc/quaternion.hpp>

#include "node.h"

namespace mote::foreign::effekseer {
namespace {

const Span zero{glm::vec4(0), glm::vec4(0)};

glm::vec3 asVector(glm::vec4 parts) { return parts; }

Span times(const Span& span, glm::vec4 factors) { return ordered({span.min * factors, span.max * factors}); }

Value<glm::vec3> vectorValue(const Span& span) { return valueOf(Range<glm::vec3>{span.min, span.max}); }

/// The track's first value becomes the birth position, and the rest a `move_over_life`.
void addMove(const Node& node, const Track& track, EmitterDef& body) {
    const glm::vec4 start = meanOf(track(0));
    scatter(node, {start, start}, body);
    const glm::vec4 stretch(node.parent.stretch, 0);
    const Value<glm::vec3> way = node.overLife<glm::vec3>(
        changed(track, [=](glm::vec4 place, float) { return (place - start) * stretch; }), asVector);
    if (way != Value<glm::vec3>(glm::vec3(0))) body.affectors.emplace_back(MoveOverLife{way});
}

void addEasedMove(const Node& node, const Element& easing, EmitterDef& body) {
    const Span start = spanOf(easing["Start"]);
    const Span end = spanOf(easing["End"]);
    const glm::bvec4 startVaries = glm::notEqual(start.min, start.max);
    if (!glm::any(startVaries) || end.min == end.max) return addMove(node, easedTrack(easing, node.life, spanOf), body);
    // Effekseer draws the start and the end separately, and an affector has one random draw, so each gets an affector.
    const auto ease = easeOf(easing, node.life);
    addMove(node, changed(steady(start), [ease](glm::vec4 place, float frame) { return place * (1 - ease(frame)); }),
            body);
    addMove(node, changed(steady(end), [ease](glm::vec4 place, float frame) { return place * ease(frame); }), body);
}

/// The angular velocity of a track of angles, in degrees a second.
Track speedOf(Track angles) {
    const auto around = [angles = std::move(angles)](float frame) {
        // Late in a long life, angles are large and a short step would be lost to rounding.
        const float step = 0.25F + (frame - 0.25F) / 200;
        const Span early = angles(frame - step);
        const Span late = angles(frame + step);
        return times({late.min - early.min, late.max - early.max}, glm::vec4(framesPerSecond / (2 * step)));
    };
    return [around](float frame) {
        if (frame >= 0.25F) return around(frame);
        return Span{2.0F * around(0.25F).min - around(0.5F).min, 2.0F * around(0.25F).max - around(0.5F).max};
    };
}

/// Eased angles, as a random start plus a rotation whose range stands for the random draws of both ends.
Track easedAngles(const Element& easing, float life, ReadSpan read) {
    const Span start = read(easing["Start"], 0);
    const Span end = read(easing["End"], 0);
    const glm::vec4 reach =
        glm::sqrt(glm::pow(start.max - start.min, glm::vec4(2)) + glm::pow(end.max - end.min, glm::vec4(2))) / 2.0F;
    return [=, turn = meanOf(end) - meanOf(start), ease = easeOf(easing, life)](float frame) {
        return Span{start.min + (turn - reach) * ease(frame), start.max + (turn + reach) * ease(frame)};
    };
}

/// Euler angles for a turn by `angle` about `axis`.
Track aboutAxis(const Element& values, const Track& angle) {
    const Range<glm::vec3> range = values["Axis"].vectors({0, 1, 0});
    const glm::vec3 furthest = glm::max(glm::abs(range.min), glm::abs(range.max));
    const float length = glm::length(furthest);
    const Span axis =
        length > 1e-3F ? Span{{range.min / length, 0}, {range.max / length, 0}} : Span{{0, 1, 0, 0}, {0, 1, 0, 0}};
    if (std::max({furthest.x, furthest.y, furthest.z}) < 0.999F * length)
        values["Axis"].warn("a turn about a slanted axis becomes a tumble of about the same speed");
    return [=](float frame) {
        const Span own = angle(frame);
        return axis.min == axis.max ? Span{own.min * axis.min, own.max * axis.min}
                                    : Span{own.max * axis.min, own.max * axis.max};
    };
}

Track anglesOf(const Node& node) {
    const Element values = node.element["RotationValues"];
    switch (values["Type"].whole()) {
        case 0: return steady(spanOf(values["Fixed/Rotation"]));
        case 1: return pvaTrack(values["PVA"], "Rotation", spanOf);
        case 2: return easedAngles(values["Easing"], node.life, spanOf);
        case 3: return aboutAxis(values["AxisPVA"], pvaTrack(values["AxisPVA"], "Rotation", singleSpanOf));
        case 4:
            return aboutAxis(values["AxisEasing"], easedAngles(values["AxisEasing/Easing"], node.life, singleSpanOf));
        case 5: return fCurveTrack(values["RotationFCurve/FCurve"], node.life, "XYZ");
        default:
            values["Type"].warn("turning towards the viewer or along the velocity is left out; try `facing`");
            return steady(zero);
    }
}

/// The node's scale along each axis, and whether all three axes share one random draw.
std::pair<Track, bool> scalesOf(const Node& node) {
    const Element values = node.element["ScalingValues"];
    switch (values["Type"].whole()) {
        case 0: return {steady(spanOf(values["Fixed/Scale"], 1)), false};
        case 1: return {pvaTrack(values["PVA"], "Scale", spanOf, 1), false};
        case 2: return {easedTrack(values["Easing"], node.life, spanOf, 1), false};
        case 3: return {pvaTrack(values["SinglePVA"], "Scale", singleSpanOf, 1), true};
        case 4: return {easedTrack(values["SingleEasing"], node.life, singleSpanOf, 1), true};
        case 5: return {fCurveTrack(values["FCurve/FCurve"], node.life, "XYZ", 1), false};
        case 6: return {fCurveTrack(values["SingleFCurve"], node.life, "SSS", 1), true};
        default: values["Type"].fail("this type of scaling is unknown");
    }
}

/// The track's absolute value, since sizes can't be negative.
Track withoutSign(Track track) {
    return [track = std::move(track)](float frame) {
        const Span span = ordered(track(frame));
        return Span{glm::max(glm::max(span.min, -span.max), 0.0F), glm::max(span.max, -span.min)};
    };
}

bool isCurve(const Value<float>& value) { return std::holds_alternative<Curve<float>>(value.form); }

ScaleOverLife& scalingOf(EmitterDef& emitter) {
    for (Affector& affector : emitter.affectors) {
        if (auto* scaling = affector.as<ScaleOverLife>()) return *scaling;
    }
    return *emitter.affectors.emplace_back(ScaleOverLife{}).as<ScaleOverLife>();
}

}  // namespace

bool addTranslation(const Node& node, EmitterDef& body) {
    const Element values = node.element["LocationValues"];
    const glm::vec4 perSecond(node.parent.stretch * framesPerSecond, 0);
    switch (values["Type"].whole()) {
        case 0: scatter(node, spanOf(values["Fixed/Location"]), body); return false;
        case 1: {
            scatter(node, spanOf(values["PVA/Location"]), body);
            const Span velocity = times(spanOf(values["PVA/Velocity"]), perSecond);
            const Span acceleration = times(spanOf(values["PVA/Acceleration"]), perSecond * framesPerSecond);
            body.start.velocity = vectorValue(velocity);
            if (acceleration != zero)
                body.affectors.emplace_back(Acceleration{vectorValue(acceleration), Space::Local});
            return velocity != zero || acceleration != zero;
        }
        case 2: addEasedMove(node, values["Easing"], body); return true;
        case 3: addMove(node, fCurveTrack(values["LocationFCurve/FCurve"], node.life, "XYZ"), body); return true;
        default:
            values["Type"].warn("a NURBS path or an offset from the viewer is left out; try `follow_path`");
            return false;
    }
}

Rotation rotationOf(const Node& node) {
    const Track angles = anglesOf(node);
    Rotation rotation{ordered(angles(0)), speedOf(angles), node.typical(angles)};
    for (int i = 0; i <= 8; i++) {
        const Span span = angles(node.span * static_cast<float>(i) / 8);
        rotation.tilts = rotation.tilts || glm::vec2(span.min) != glm::vec2(0) || glm::vec2(span.max) != glm::vec2(0);
        rotation.turns = rotation.turns || ordered(span) != rotation.start;
        rotation.rollVaries =
            rotation.rollVaries || span.min.z != rotation.typical.z || span.max.z != rotation.typical.z;
    }
    return rotation;
}

void addRotation(const Node& node, const Rotation& rotation, bool withTilt, float roll, EmitterDef& emitter) {
    const auto asAngles = [withTilt](glm::vec4 parts) {
        return withTilt ? Angles(parts.x, parts.y, parts.z) : Angles(parts.z);
    };
    const glm::vec4 further(0, 0, roll, 0);
    emitter.start.rotation =
        valueOf(Range<Angles>{asAngles(rotation.start.min + further), asAngles(rotation.start.max + further)});
    const Value<Angles> speed = node.overLife<Angles>(rotation.speed, asAngles);
    if (std::holds_alternative<Curve<Angles>>(speed.form)) {
        emitter.affectors.emplace_back(RotateOverLife{speed});
    } else {
        emitter.start.spin = speed;
    }
}

Scale scaleOf(const Node& node, const Rotation& rotation) {
    const std::pair<Track, bool> read = scalesOf(node);
    const Track& scales = read.first;
    const glm::mat3 axes = glm::mat3_cast(detail::rotationOfEuler(rotation.typical));
    glm::vec4 inherited(1);
    for (int i = 0; i < 3; i++) inherited[i] = glm::length(axes[i] * node.parent.stretch);

    const bool hasDepth = !node.children.empty() || node.drawing == Drawing::Ring || node.drawing == Drawing::Model;
    bool isEven = true;
    for (int i = 0; i <= 8 && !read.second; i++) {
        const Span span = scales(node.span * static_cast<float>(i) / 8);
        isEven = isEven && span.min == span.max && span.min.x == span.min.y &&
                 (!hasDepth || span.min.x == span.min.z) && span.min.x >= 0;
    }
    if (isEven) return {withoutSign(partOf(scales, 0)), steady({inherited, inherited})};
    const Track stretched = changed(scales, [inherited](glm::vec4 scale, float) { return scale * inherited; });
    if (node.children.empty()) return {steady({glm::vec4(1), glm::vec4(1)}), stretched};

    // Children inherit a single size, which is the median of the three axes' scales.
    const glm::vec4 lengths = glm::abs(node.typical(scales));
    std::array order{0, 1, 2};
    std::ranges::stable_sort(order, {}, [&lengths](int axis) { return lengths[axis]; });
    const Track size = withoutSign(partOf(scales, lengths[order[1]] > 0 ? order[1] : order[2]));
    return {size, [size, stretched, middle = node.span / 2](float frame) {
                // Where that size is 0, the ratios are those of a moment nearby.
                if (meanOf(size(frame)).x < 1e-4F) frame += frame < middle ? 0.5F : -0.5F;
                const glm::vec4 ratios = meanOf(stretched(frame)) / std::max(meanOf(size(frame)).x, 1e-4F);
                return Span{ratios, ratios};
            }};
}

void addSize(const Node& node, const Track& size, EmitterDef& emitter) {
    const Value<float> value = node.numberOverLife(withoutSign(size));
    emitter.start.size = isCurve(value) ? 1 : value;
    if (isCurve(value)) scalingOf(emitter).value = value;
}

void addStretch(const Node& node, const Track& axes, EmitterDef& emitter) {
    const bool hasDepth = emitter.render.ring || !emitter.render.mesh.isEmpty();
    std::array<Value<float>, 3> values{1, 1, 1};
    for (std::size_t i = 0; i < (hasDepth ? 3 : 2); i++)
        values.at(i) = node.numberOverLife(partOf(axes, static_cast<int>(i)));
    if (std::ranges::any_of(values, isCurve)) {
        ScaleOverLife& scaling = scalingOf(emitter);
        scaling.x = values[0];
        scaling.y = values[1];
        if (hasDepth) scaling.z = values[2];
        return;
    }
    const Span span = ordered(axes(0));
    if (hasDepth && (values[2] != values[0] || span.min.x != span.max.x)) {
        emitter.start.stretchWithDepth = vectorValue(span);
    } else {
        emitter.start.stretch = valueOf(Range<glm::vec2>{span.min, span.max});
    }
}

}  // namespace mote::foreign::effekseer
