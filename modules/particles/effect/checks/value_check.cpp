#include "value_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "effect_limits.h"
#include "program.h"
#include "scalar_text.h"
#include "uniforms.h"
#include "warn.h"

namespace mote::detail {
namespace {

using Form = Sampler::Form;

bool isModest(float number) { return std::abs(number) <= FieldInfo{}.high; }

bool isModest(glm::vec4 v) { return isModest(v.x) && isModest(v.y) && isModest(v.z) && isModest(v.w); }

const Parameter* findParameter(std::span<const Parameter> parameters, const std::string& name, const Site& site) {
    std::vector<std::string_view> names;
    for (const Parameter& parameter : parameters) {
        if (parameter.name == name) return &parameter;
        names.emplace_back(parameter.name);
    }
    if (hasTooManyErrors(*site.diagnostics)) return nullptr;
    site.report(fmt::format("unknown parameter {}; {}", quote(name),
                            names.empty() ? "declare it under that effect's 'parameters'" : suggest(name, names)));
    return nullptr;
}

void checkFit(const Parameter* parameter, ValueKind needed, const Site& site) {
    if (parameter == nullptr || fits(kindOf(parameter->value), needed)) return;
    site.report(fmt::format("this needs {}, but the parameter {} is {}", kindInWords(needed), quote(parameter->name),
                            kindInWords(kindOf(parameter->value))));
}

/// What a value is evaluated for, which decides what its curve may run over.
enum class Subject { Emission, Birth, Particle, Other };

Subject subjectAt(std::string_view path) {
    if (path.starts_with(".shape") || path.starts_with(".start")) return Subject::Birth;
    if (path.starts_with(".affectors") || path.starts_with(".render")) return Subject::Particle;
    return path.starts_with(".sub_emitters") || path.starts_with(".trail") ? Subject::Other : Subject::Emission;
}

void checkCurve(const Sampler& curve, const EmitterDef& emitter, Subject subject, std::span<const Parameter> parameters,
                const Site& site) {
    const std::string& over = curve.parameterName;
    const bool beforeBirth = subject == Subject::Emission || subject == Subject::Birth;
    const bool isOwnWord =
        (over == "speed" || over == "step") && std::ranges::count(parameters, over, &Parameter::name) == 0;
    const bool overParameter = !over.empty() && over != "life" && over != "emitter" && !isOwnWord;
    if (isOwnWord && over == "speed") {
        if (subject != Subject::Particle)
            site.key("over").report("`over: speed` works only in 'affectors' and 'render'");
    } else if (isOwnWord && subject != Subject::Particle && subject != Subject::Birth) {
        site.key("over").report("`over: step` works only in 'shape', 'start', 'affectors' and 'render'");
    } else if (isOwnWord) {
        if (!emitter.shape.steps)
            site.key("over").report("this curve runs over the shape's 'steps', so give the shape some");
    } else if (overParameter) {
        checkFit(findParameter(parameters, over, site.key("over")), ValueKind::Number, site.key("over"));
    } else if (beforeBirth && over == "life") {
        site.key("over").report("a particle has no life yet here; use `over: emitter`, or an affector");
    } else if ((beforeBirth || over == "emitter") && std::isinf(emitter.duration)) {
        site.report("this curve runs over the emitter's 'duration', so give the emitter one");
    }

    const Site keys = site.data != nullptr && site.data->isMap() ? site.key("curve") : site;
    for (std::size_t i = 0; i < curve.keys.size(); i++) {
        const float at = curve.keys[i].at;
        const glm::vec4 bezier = curve.keys[i].bezier;
        if (!(std::min(bezier.x, bezier.z) >= 0 && std::max(bezier.x, bezier.z) <= 1 &&
              std::abs(bezier.y) + std::abs(bezier.w) <= 200)) {
            keys.item(i).report("in [x1, y1, x2, y2], each x must be from 0 to 1, and each y from -100 to 100");
        } else if (!isModest(at) || (!overParameter && over != "speed" && (at < 0 || at > 1))) {
            keys.item(i).report(fmt::format("a curve runs from 0 to 1, but this key is at {}", at));
        } else if (i > 0 && at < curve.keys[i - 1].at) {
            keys.item(i).report(fmt::format("keys must rise, but {} comes after {}", at, curve.keys[i - 1].at));
        }
    }
}

void checkUniformCurve(const Sampler& curve, const EmitterDef& emitter, std::span<const Parameter> parameters,
                       const Site& site) {
    const auto isModestKey = [](const Sampler::Key& key) { return isModest(key.min) && key.min == key.max; };
    if (curve.form != Form::Curve || curve.keys.empty() || curve.keys.size() > limits::listLength ||
        !std::ranges::all_of(curve.keys, isModestKey)) {
        site.report(fmt::format("a uniform's curve needs 1 to {} keys, without ranges", limits::listLength));
    } else if (curve.parameterName == "life") {
        site.key("over").report("a uniform is the same for all particles; use `over: emitter`, or `life` in the GLSL");
    } else {
        checkCurve(curve, emitter, Subject::Emission, parameters, site);
    }
}

void checkUniforms(std::span<const Uniform> uniforms, const EmitterDef& emitter, std::span<const Parameter> parameters,
                   const Site& site) {
    if (uniforms.size() > limits::listLength)
        return site.report(fmt::format("more than {} uniforms", limits::listLength));
    std::set<std::string_view> names;
    for (const Uniform& uniform : uniforms) {
        const Site at = site.key(uniform.name);
        const auto* reference = std::get_if<Param>(&uniform.value.form);
        if (!names.insert(uniform.name).second)
            at.report(fmt::format("two uniforms are called {}", quote(uniform.name)));
        if (uniform.name == "time" || uniform.name.starts_with("mote"))
            at.report(fmt::format("the name {} is Mote's own; choose another", quote(uniform.name)));
        if (reference != nullptr) findParameter(parameters, reference->name, at);
        if (const std::optional<Sampler> curve = curveOf(uniform)) checkUniformCurve(*curve, emitter, parameters, at);
        if (!isFinite(uniform.value)) at.report(fmt::format("{} must be finite", quote(uniform.name)));
    }
}

}  // namespace

void checkParameters(std::span<const Parameter> parameters, const Site& site) {
    if (parameters.size() > limits::listLength)
        return site.report(fmt::format("more than {} parameters", limits::listLength));
    std::set<std::string_view> names;
    for (const Parameter& parameter : parameters) {
        const Site at = site.key(parameter.name);
        const glm::vec4 value = toVec4(parameter.value);
        if (parameter.name.empty() || parameter.name.starts_with('$') || sameWord(parameter.name, "life") ||
            sameWord(parameter.name, "emitter")) {
            at.report(
                fmt::format("a parameter can't be called {}; choose another name, without '$'", quote(parameter.name)));
        } else if (!names.insert(parameter.name).second) {
            at.report(fmt::format("two parameters are called {}", quote(parameter.name)));
        } else if (!isModest(value) || !isModest(parameter.min.value_or(0)) || !isModest(parameter.max.value_or(0))) {
            at.report(fmt::format("{} must be within {} of zero", quote(parameter.name), FieldInfo{}.high));
        } else if (parameter.min && parameter.max && *parameter.min > *parameter.max) {
            at.report(fmt::format("{} has a 'min' above its 'max'", quote(parameter.name)));
        } else if (const glm::vec4 clamped = clampToParameter(parameter, value);
                   clamped.x != value.x || (kindOf(parameter.value) != ValueKind::Number && clamped.y != value.y) ||
                   (fits(kindOf(parameter.value), ValueKind::Color) && clamped.z != value.z)) {
            at.report(fmt::format("the default of {} is outside its 'min' and 'max'", quote(parameter.name)));
        }
    }
}

void checkArguments(std::span<const Argument> arguments, std::span<const Parameter> inner,
                    std::span<const Parameter> outer, const Site& site) {
    for (const Argument& argument : arguments) {
        const Site at = site.key(argument.name);
        const Parameter* target = findParameter(inner, argument.name, at);
        if (target == nullptr) continue;
        const auto* reference = std::get_if<Param>(&argument.value);
        const auto* constant = std::get_if<ParameterValue>(&argument.value);
        if (!(reference != nullptr ? isModest(reference->scale) : isModest(toVec4(*constant)))) {
            at.report(fmt::format("{} must be within {} of zero", quote(argument.name), FieldInfo{}.high));
        } else if (reference != nullptr) {
            checkFit(findParameter(outer, reference->name, at), kindOf(target->value), at);
        } else if (const ValueKind given = kindOf(*constant); !areInterchangeable(given, kindOf(target->value))) {
            checkFit(target, given, at);
        }
    }
}

void checkPlace(const Part& part, std::span<const Parameter> parameters, const Site& site) {
    for (const auto& [key, value] :
         {std::pair("offset", &part.varyingOffset), std::pair("rotation", &part.varyingRotation)}) {
        const Param* reference = *value ? std::get_if<Param>(&(*value)->form) : nullptr;
        if (reference == nullptr) continue;
        if (!isModest(reference->scale))
            site.key(key).report(fmt::format("'scale' must be within {} of zero", FieldInfo{}.high));
        checkFit(findParameter(parameters, reference->name, site.key(key)), ValueKind::Vector, site.key(key));
    }
}

void checkValues(const EmitterDef& emitter, std::span<const Parameter> parameters, const Site& site) {
    const auto check = [&](const FieldInfo& field, const void* leaf, const FieldType& type, const Site& at) {
        const std::optional<Sampler> sampler = makeSampler(field, leaf, type);
        if (!sampler) return;
        const std::vector<double> numbers = type.numbers(leaf);
        const bool mixes = sampler->form == Form::Range || sampler->form == Form::Curve;

        if (!isModest(sampler->scale)) {
            at.report(fmt::format("'scale' must be within {} of zero", FieldInfo{}.high));
        } else if (sampler->form == Form::Parameter) {
            checkFit(findParameter(parameters, sampler->parameterName, at), sampler->kind, at);
        } else if (sampler->keys.empty() || sampler->keys.size() > limits::listLength) {
            at.report(fmt::format("'{}' needs a list of 1 to {} items", field.key, limits::listLength));
        } else if (mixes && field.allowsForever &&
                   std::any_of(numbers.begin(), numbers.end(), [](double x) { return std::isinf(x); })) {
            at.report("'forever' can't be part of a range or a curve; use {pick: [...]}");
        } else if (sampler->form == Form::Curve) {
            checkCurve(*sampler, emitter, subjectAt(std::string_view(at.path).substr(site.path.size())), parameters,
                       at);
        }
    };
    forEachLeaf(&emitter, typeOf<EmitterDef>(), site, check);
    bool hasShader = false;
    for (std::size_t i = 0; i < emitter.affectors.size(); i++) {
        const auto* shader = emitter.affectors[i].as<ShaderAffector>();
        if (shader == nullptr) continue;
        const Site at = site.key("affectors").item(i);
        checkUniforms(shader->uniforms, emitter, parameters, at.key("uniforms"));
        if (emitter.affectors[i].enabled && std::exchange(hasShader, true))
            at.report("an emitter has at most one 'shader'; put both in one");
    }
    if (emitter.render.material)
        checkUniforms(emitter.render.material->uniforms, emitter, parameters,
                      site.key("render").key("material").key("uniforms"));
}

}  // namespace mote::detail
