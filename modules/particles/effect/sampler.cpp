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
            sampler.keys.push_back(
                {key.at, scaled(sampler, widen(key.range.min)), scaled(sampler, widen(key.range.max)), key.ease});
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
    const auto* found = std::find(types.begin(), types.end(), &type);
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
    if (sampler.form == Form::Range || sampler.over == Sampler::Over::Life) return onCurve(sampler, life, mix);
    return onCurve(sampler, sampler.over == Sampler::Over::Emitter ? phase : curvePosition(sampler, inputs), mix);
}

float sampleMax(const Sampler& sampler, const SampleInputs& inputs) {
    if (sampler.form == Form::Parameter) return parameterValue(sampler, inputs).x;
    float most = -forever;
    for (const Sampler::Key& key : sampler.keys) most = std::max({most, key.min.x, key.max.x});
    return most;
}

float sampleMagnitude(const Sampler& sampler, const SampleInputs& inputs) {
    glm::vec4 most = sampler.form == Form::Parameter ? glm::abs(parameterValue(sampler, inputs)) : glm::vec4(0);
    for (const Sampler::Key& key : sampler.keys) most = glm::max(most, glm::max(glm::abs(key.min), glm::abs(key.max)));
    return *std::max_element(&most.x, &most.x + sampler.components());
}

float sampleMean(const Sampler& sampler, const SampleInputs& inputs) {
    if (sampler.form == Form::Parameter) return parameterValue(sampler, inputs).x;
    float sum = 0;
    for (const Sampler::Key& key : sampler.keys) sum += key.min.x + key.max.x;
    return sum / static_cast<float>(2 * sampler.keys.size());
}

}  // namespace mote::detail
