#include "sampler.h"

#include <algorithm>
#include <glm/common.hpp>

#include "hash.h"
#include "records.h"

namespace mote::detail {
namespace {

using Form = Sampler::Form;

glm::vec4 widen(float number) { return {number, 0, 0, 0}; }
glm::vec4 widen(glm::vec2 vector) { return {vector, 0, 0}; }
glm::vec4 widen(glm::vec3 vector) { return {vector, 1}; }  // Three numbers may serve as an opaque colour.
glm::vec4 widen(Color color) { return {color.r, color.g, color.b, color.a}; }

glm::vec4 scaled(const Sampler& sampler, glm::vec4 value) {
    return glm::clamp(value * glm::vec4(glm::vec3(sampler.scale), 1), sampler.low, sampler.high);
}

/// Sets up the ease from `key` to `next`, so that it overshoots only as far as the field's limits allow.
void prepareEasing(const Sampler& sampler, Sampler::Key& key, const Sampler::Key& next) {
    const glm::vec4 points = key.bezier;
    Easing& easing = key.easing;
    easing = {{points.x, points.z},
              {points.y, points.w},
              std::min({points.y, points.w, 0.0F}),
              std::max({points.y, points.w, 1.0F})};
    for (const auto& [from, to] : {std::pair(key.min, next.min), std::pair(key.max, next.max)}) {
        for (int i = 0; i < sampler.components(); i++) {
            if (from[i] == to[i]) continue;
            const glm::vec2 atLimits = (glm::vec2(sampler.low, sampler.high) - from[i]) / (to[i] - from[i]);
            easing.least = std::max(easing.least, std::min(atLimits.x, atLimits.y));
            easing.most = std::min(easing.most, std::max(atLimits.x, atLimits.y));
        }
    }
}

template <class T>
void fill(Sampler& sampler) {
    const Value<T>& value = *static_cast<const Value<T>*>(sampler.source);
    if (const auto* constant = std::get_if<T>(&value.form)) {
        sampler.keys.push_back({0, widen(*constant), widen(*constant)});
    } else if (const auto* range = std::get_if<Range<T>>(&value.form)) {
        sampler.form = Form::Range;
        sampler.keys.push_back({0, widen(range->min), widen(range->max)});
    } else if (const auto* pick = std::get_if<Pick<T>>(&value.form)) {
        sampler.form = Form::Pick;
        for (const T& option : pick->options) sampler.keys.push_back({0, widen(option), widen(option)});
    } else if (const auto* curve = std::get_if<Curve<T>>(&value.form)) {
        sampler.form = Form::Curve;
        sampler.parameterName = curve->over;
        sampler.scale = curve->scale;
        for (const Key<T>& key : curve->keys) {
            const std::optional<glm::vec4> bezier = bezierOf(key.ease, key.bezier);
            sampler.keys.push_back({key.at, scaled(sampler, widen(key.range.min)),
                                    scaled(sampler, widen(key.range.max)), bezier ? Ease::Bezier : key.ease,
                                    bezier.value_or(glm::vec4(0))});
        }
        for (std::size_t i = 0; i + 1 < sampler.keys.size(); i++) {
            if (sampler.keys[i].ease == Ease::Bezier) prepareEasing(sampler, sampler.keys[i], sampler.keys[i + 1]);
        }
    } else {
        sampler.form = Form::Parameter;
        sampler.parameterName = std::get<Param>(value.form).name;
        sampler.scale = std::get<Param>(value.form).scale;
    }
    sampler.hasRanges = std::any_of(sampler.keys.begin(), sampler.keys.end(),
                                    [](const Sampler::Key& key) { return key.min != key.max; });
}

glm::vec4 parameterValue(const Sampler& sampler, const SampleInputs& inputs) {
    glm::vec4 value = inputs.parameters[sampler.parameter];
    if (sampler.parameterIsNumber && sampler.kind == ValueKind::Angles) value = {0, 0, value.x, 0};
    if (sampler.parameterIsNumber && sampler.kind == ValueKind::PerAxis) value = glm::vec4(value.x);
    return scaled(sampler, value * glm::vec4(glm::vec3(sampler.parameterScale), 1));
}

glm::vec4 onCurve(const Sampler& sampler, float x, glm::vec4 mix) {
    const auto valueOf = [&](const Sampler::Key& key) {
        return sampler.hasRanges ? key.min + (key.max - key.min) * mix : key.min;
    };
    const auto next =
        std::find_if(sampler.keys.begin(), sampler.keys.end(), [x](const Sampler::Key& key) { return x < key.at; });
    if (next == sampler.keys.begin()) return valueOf(*next);
    const Sampler::Key& last = *(next - 1);
    if (next == sampler.keys.end() || last.ease == Ease::Step) return valueOf(last);
    float fraction = (x - last.at) / (next->at - last.at);
    if (last.ease == Ease::Smooth) fraction = fraction * fraction * (3 - 2 * fraction);
    if (last.ease == Ease::Bezier) fraction = last.easing(fraction);
    return valueOf(last) + (valueOf(*next) - valueOf(last)) * fraction;
}

}  // namespace

bool Sampler::isConstant(float number) const {
    if (form != Form::Constant) return false;
    for (int i = 0; i < components(); i++) {
        if (keys.front().min[i] != number) return false;
    }
    return true;
}

bool isGradient(const Value<Color>& value) {
    const auto* curve = std::get_if<Curve<Color>>(&value.form);
    if (curve == nullptr) return std::holds_alternative<Color>(value.form);
    return curve->over.empty() && std::all_of(curve->keys.begin(), curve->keys.end(),
                                              [](const Key<Color>& key) { return key.range.min == key.range.max; });
}

std::optional<Sampler> makeSampler(const FieldInfo& field, const void* leaf, const FieldType& type) {
    const std::optional<ValueKind> kind = valueKindOf(type);
    if (!kind) return std::nullopt;
    Sampler sampler{
        .source = leaf, .kind = *kind, .low = static_cast<float>(field.low), .high = static_cast<float>(field.high)};
    constexpr std::array fillers{fill<float>,  fill<glm::vec2>, fill<glm::vec3>,
                                 fill<Angles>, fill<PerAxis>,   fill<Color>};
    fillers.at(static_cast<std::size_t>(*kind))(sampler);
    return sampler;
}

std::optional<ValueKind> valueKindOf(const FieldType& type) {
    const std::array types{&typeOf<Value<float>>(),  &typeOf<Value<glm::vec2>>(), &typeOf<Value<glm::vec3>>(),
                           &typeOf<Value<Angles>>(), &typeOf<Value<PerAxis>>(),   &typeOf<Value<Color>>()};
    const auto found = std::ranges::find(types, &type);
    return found != types.end() ? std::optional(static_cast<ValueKind>(found - types.begin())) : std::nullopt;
}

glm::vec4 toVec4(const ParameterValue& value) {
    return std::visit([](const auto& constant) { return widen(constant); }, value.form);
}

ParameterValue valueLike(const ParameterValue& like, glm::vec4 numbers) {
    const std::array<ParameterValue, 4> byKind{numbers.x, glm::vec2(numbers), glm::vec3(numbers),
                                               Color{numbers.r, numbers.g, numbers.b, numbers.a}};
    return byKind.at(like.form.index());
}

ValueKind kindOf(const ParameterValue& value) {
    constexpr std::array kinds{ValueKind::Number, ValueKind::Pair, ValueKind::Vector, ValueKind::Color};
    return kinds.at(value.form.index());
}

bool fits(ValueKind parameter, ValueKind needed) {
    if (needed == ValueKind::Angles || needed == ValueKind::PerAxis)
        return parameter == ValueKind::Number || parameter == ValueKind::Vector;
    return parameter == needed || (parameter == ValueKind::Vector && needed == ValueKind::Color);
}

std::string_view kindInWords(ValueKind kind) {
    constexpr std::array<std::string_view, 6> words{
        "a number", "two numbers", "three numbers", "one or three angles", "one or three numbers", "a colour"};
    return words.at(static_cast<std::size_t>(kind));
}

float curvePosition(const Sampler& sampler, const SampleInputs& inputs) {
    return sampler.parameterScale *
           (sampler.over == Sampler::Over::Parameter ? inputs.parameters[sampler.parameter].x : 1);
}

std::uint32_t randomSalt(const Sampler& sampler, int component) {
    const bool oneDraw = sampler.kind == ValueKind::Color || sampler.form == Form::Pick;
    return sampler.salt + (oneDraw ? 0 : static_cast<std::uint32_t>(component));
}

std::uint32_t randomKey(const Sampler& sampler, const SampleInputs& inputs, int component) {
    return combine(inputs.seed, randomSalt(sampler, component));
}

glm::vec4 sampleOne(const Sampler& sampler, const SampleInputs& inputs, std::uint32_t id, float phase, float life) {
    if (sampler.form == Form::Constant) return sampler.keys.front().min;
    if (sampler.form == Form::Parameter) return parameterValue(sampler, inputs);
    if (sampler.form == Form::Pick) {
        const float place = random01(id, randomKey(sampler, inputs, 0)) * static_cast<float>(sampler.keys.size());
        return sampler.keys[std::min(static_cast<std::size_t>(place), sampler.keys.size() - 1)].min;
    }
    glm::vec4 mix(0);
    for (int i = 0; sampler.hasRanges && i < sampler.components(); i++)
        mix[i] = random01(id, randomKey(sampler, inputs, i));
    if (sampler.form == Form::Range || sampler.isOverParticle()) return onCurve(sampler, life, mix);
    return onCurve(sampler, sampler.over == Sampler::Over::Emitter ? phase : curvePosition(sampler, inputs), mix);
}

std::pair<glm::vec4, glm::vec4> sampleLimits(const Sampler& sampler, const SampleInputs& inputs) {
    if (sampler.form == Form::Parameter) return {parameterValue(sampler, inputs), parameterValue(sampler, inputs)};
    glm::vec4 least(forever);
    glm::vec4 most(-forever);
    const auto include = [&](glm::vec4 a, glm::vec4 b) {
        least = glm::min(least, glm::min(a, b));
        most = glm::max(most, glm::max(a, b));
    };
    for (const Sampler::Key& key : sampler.keys) {
        include(key.min, key.max);
        if (key.ease != Ease::Bezier || &key == &sampler.keys.back()) continue;
        const Sampler::Key& next = *(&key + 1);
        for (const float fraction : {key.easing.least, key.easing.most})
            include(glm::mix(key.min, next.min, fraction), glm::mix(key.max, next.max, fraction));
    }
    return {least, most};
}

float sampleMax(const Sampler& sampler, const SampleInputs& inputs) {
    if (sampler.form == Form::Constant && !sampler.keys.empty()) return sampler.keys.front().min.x;
    return sampleLimits(sampler, inputs).second.x;
}

float sampleMagnitude(const Sampler& sampler, const SampleInputs& inputs) {
    const auto [least, highest] = sampleLimits(sampler, inputs);
    const glm::vec4 most = glm::max(glm::max(-least, highest), 0.0F);
    return *std::max_element(&most.x, &most.x + sampler.components());
}

float sampleMean(const Sampler& sampler, const SampleInputs& inputs) {
    if (sampler.form == Form::Parameter) return parameterValue(sampler, inputs).x;
    float sum = 0;
    for (const Sampler::Key& key : sampler.keys) sum += key.min.x + key.max.x;
    return sum / static_cast<float>(2 * sampler.keys.size());
}

}  // namespace mote::detail
