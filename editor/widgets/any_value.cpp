#include "any_value.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/glm.hpp>

namespace mote::editor {
namespace {

using detail::ValueKind;

template <class T>
glm::vec4 widened(const T& value) {
    if constexpr (std::same_as<T, float>)
        return {value, 0, 0, 0};
    else if constexpr (std::same_as<T, glm::vec2>)
        return {value, 0, 0};
    else if constexpr (std::same_as<T, Color>)
        return {value.r, value.g, value.b, value.a};
    else
        return {value.x, value.y, value.z, 0};
}

template <class T>
T narrowed(glm::vec4 numbers) {
    if constexpr (std::same_as<T, float>)
        return numbers.x;
    else if constexpr (std::same_as<T, glm::vec2>)
        return numbers;
    else if constexpr (std::same_as<T, Color>)
        return {numbers.r, numbers.g, numbers.b, numbers.a};
    else
        return {numbers.x, numbers.y, numbers.z};
}

template <class T>
void read(const Value<T>& value, AnyValue& any) {
    const auto add = [&any](const T& low, const T& high, float at = 0, Ease ease = Ease::Linear,
                            glm::vec4 bezier = glm::vec4(0)) {
        any.keys.push_back({at, widened(low), widened(high), ease, bezier});
    };
    any.form = static_cast<AnyValue::Form>(value.form.index());
    if (const auto* constant = std::get_if<T>(&value.form)) add(*constant, *constant);
    if (const auto* range = std::get_if<Range<T>>(&value.form)) add(range->min, range->max);
    if (const auto* parameter = std::get_if<Param>(&value.form))
        std::tie(any.name, any.scale) = std::tie(parameter->name, parameter->scale);
    if (const auto* pick = std::get_if<Pick<T>>(&value.form)) {
        for (const T& option : pick->options) add(option, option);
    }
    if (const auto* curve = std::get_if<Curve<T>>(&value.form)) {
        for (const Key<T>& key : curve->keys) add(key.range.min, key.range.max, key.at, key.ease, key.bezier);
        std::tie(any.name, any.scale) = std::tie(curve->over, curve->scale);
    }
    if (any.keys.empty() && any.form != AnyValue::Form::Parameter) add(T{}, T{});
}

template <class T>
void write(const AnyValue& any, Value<T>& value) {
    Pick<T> pick;
    Curve<T> curve{.over = any.name, .scale = any.scale};
    for (const AnyValue::Key& key : any.keys) {
        pick.options.push_back(narrowed<T>(key.min));
        curve.keys.emplace_back(key.at, Range<T>{narrowed<T>(key.min), narrowed<T>(key.max)}, key.ease).bezier =
            key.ease == Ease::Bezier ? key.bezier : glm::vec4(0);
    }
    switch (any.form) {
        case AnyValue::Form::Constant: value.form = pick.options.at(0); break;
        case AnyValue::Form::Range: value.form = curve.keys.at(0).range; break;
        case AnyValue::Form::Pick: value.form = pick; break;
        case AnyValue::Form::Curve: value.form = curve; break;
        case AnyValue::Form::Parameter: value.form = Param{any.name, any.scale}; break;
    }
}

template <class Visit>
void asItsType(void* value, ValueKind kind, Visit visit) {
    switch (kind) {
        case ValueKind::Number: return visit(*static_cast<Value<float>*>(value));
        case ValueKind::Pair: return visit(*static_cast<Value<glm::vec2>*>(value));
        case ValueKind::Vector: return visit(*static_cast<Value<glm::vec3>*>(value));
        case ValueKind::Angles: return visit(*static_cast<Value<Angles>*>(value));
        case ValueKind::PerAxis: return visit(*static_cast<Value<PerAxis>*>(value));
        case ValueKind::Color: return visit(*static_cast<Value<Color>*>(value));
    }
}

}  // namespace

AnyValue AnyValue::of(const void* value, ValueKind kind) {
    AnyValue any{.kind = kind};
    asItsType(const_cast<void*>(value), kind, [&any](const auto& typed) { read(typed, any); });
    return any;
}

void AnyValue::store(void* value) const {
    asItsType(value, kind, [this](auto& typed) { write(*this, typed); });
}

void AnyValue::convert(Form to, glm::vec4 usual, const detail::FieldInfo& field) {
    glm::vec4 low = keys.empty() ? usual : keys.front().min;
    glm::vec4 high = keys.empty() ? usual : keys.back().max;
    if (std::isinf(low.x + high.x)) low.x = high.x = 1;
    // Spread equal ends apart, or the new range or pick would look like the constant.
    if (low == high && to != Form::Constant && to != Form::Curve && !isColor()) {
        high = glm::clamp(glm::round(high * 1500.0F) / 1000.0F, static_cast<float>(field.low),
                          static_cast<float>(field.high));
        if (kind == ValueKind::Angles && high.z == 0) high.z = 360;
    }
    keys = {{0, low, to == Form::Range ? high : low}};
    if (to == Form::Pick || to == Form::Curve) keys.push_back({1, high, high});
    form = to;
    name.clear();
    scale = 1;
}

std::size_t AnyValue::insertKey(float x) {
    const float steps = isColor() ? 255 : 1000;
    const Key added{x, glm::round(at(x) * steps) / steps, glm::round(at(x, true) * steps) / steps};
    const auto key = keys.insert(std::ranges::upper_bound(keys, x, {}, &Key::at), added);
    const auto index = static_cast<std::size_t>(key - keys.begin());
    if (index == 0 || index + 1 == keys.size()) return index;
    Key& before = keys[index - 1];
    key->ease = before.ease;
    const std::optional<glm::vec4> ease =
        before.ease == Ease::Smooth ? glm::vec4(1, 0, 2, 3) / 3.0F : detail::bezierOf(before.ease, before.bezier);
    if (!ease) return index;

    // De Casteljau's construction, at the point whose x is the new key's.
    const float wanted = (x - before.at) / (keys[index + 1].at - before.at);
    std::array<glm::vec2, 5> halves{};
    float t = 0.5F;
    for (int halving = 2; halving < 22; halving++) {
        const glm::vec2 first = glm::vec2(*ease) * t;
        const glm::vec2 middle = glm::mix(glm::vec2(*ease), glm::vec2(ease->z, ease->w), t);
        const glm::vec2 last = glm::mix(glm::vec2(ease->z, ease->w), glm::vec2(1), t);
        halves = {first, glm::mix(first, middle, t), {}, glm::mix(middle, last, t), last};
        halves[2] = glm::mix(halves[1], halves[3], t);
        t += std::ldexp(halves[2].x < wanted ? 1.0F : -1.0F, -halving);
    }
    const auto setHalf = [](Key& own, glm::vec2 from, glm::vec2 out, glm::vec2 in, glm::vec2 to) {
        const bool isFlat = glm::any(glm::lessThan(glm::abs(to - from), glm::vec2(1e-3F)));
        own.ease = isFlat ? Ease::Linear : Ease::Bezier;
        if (!isFlat)
            own.bezier = glm::clamp(
                glm::round(glm::vec4((out - from) / (to - from), (in - from) / (to - from)) * 1000.0F) / 1000.0F,
                glm::vec4(0, -4, 0, -4), glm::vec4(1, 4, 1, 4));
    };
    setHalf(before, glm::vec2(0), halves[0], halves[1], halves[2]);
    setHalf(*key, halves[2], halves[3], halves[4], glm::vec2(1));
    return index;
}

glm::vec4 AnyValue::at(float x, bool isHigh) const {
    detail::Sampler sampler{.kind = kind, .form = Form::Curve, .keys = keys};
    for (Key& key : sampler.keys) {
        key.min = isHigh ? key.max : key.min;
        const std::optional<glm::vec4> points = detail::bezierOf(key.ease, key.bezier);
        if (!points) continue;
        key.ease = Ease::Bezier;
        key.easing = {{points->x, points->z}, {points->y, points->w}, -forever, forever};
    }
    return sampleOne(sampler, {}, 0, 0, x);
}

}  // namespace mote::editor
