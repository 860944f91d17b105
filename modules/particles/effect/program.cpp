#include "program.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <map>
#include <numeric>
#include <set>

#include "disk.h"
#include "effect_check.h"
#include "emitter_compile.h"
#include "files_access.h"
#include "links.h"
#include "stable_math.h"
#include "workload.h"

namespace mote::detail {
namespace {

/// What the emitters of one nested effect take from the effects around it.
struct Scope {
    std::string prefix{};
    std::vector<PartProgram> parts{};
    bool enabled = true;
    Bindings bindings{};
    std::optional<std::size_t> sortedParts{};  ///< How many of `parts` lead to an effect with `sort_as_one`.
};

PartProgram compilePart(const Part& part, const Bindings& bindings) {
    const auto of = [&](glm::vec3 plain, const std::optional<Value<glm::vec3>>& varying) {
        if (varying) return compileValue(&part, typeOf<Part>(), &*varying, bindings, Sampler::Over::Emitter, 0);
        return Sampler{.kind = ValueKind::Vector, .keys = {{0, glm::vec4(plain, 1), glm::vec4(plain, 1)}}};
    };
    return {of(part.offset, part.varyingOffset), of(part.rotation, part.varyingRotation), part.scale};
}

glm::mat4 transformOf(std::span<const PartProgram> parts, std::span<const glm::vec4> parameters) {
    glm::mat4 transform(1);
    for (const PartProgram& part : parts) {
        const auto valueOf = [parameters](const Sampler& sampler) {
            return glm::vec3(sampleOne(sampler, {parameters}, 0, 0));
        };
        transform *= composeTransform(valueOf(part.offset), rotationOfEuler(valueOf(part.rotation)), part.scale);
    }
    return transform;
}

/// Parts without a name are called `emitter` or after their file, with a number from the second on.
std::vector<std::string> namesOf(const EffectDef& definition) {
    std::set<std::string> taken;
    for (const EffectPart& part : definition.emitters) taken.insert(partOf(part).name);
    std::map<std::string, int> lastNumbers;
    std::vector<std::string> names;
    for (const EffectPart& part : definition.emitters) {
        std::string name = partOf(part).name;
        if (name.empty()) {
            const auto* nested = std::get_if<NestedEffect>(&part);
            std::string stem = nested != nullptr ? toUtf8(fromUtf8(nested->file.path).filename()) : "emitter";
            stem = stem.substr(0, stem.find('.'));
            name = stem = stem.empty() ? "effect" : stem;
            int& number = lastNumbers.try_emplace(stem, 1).first->second;
            while (!taken.insert(name).second) name = stem + std::to_string(++number);
        }
        names.push_back(std::move(name));
    }
    return names;
}

Bindings bindArguments(const NestedEffect& nested, const EffectDef& inner, const Bindings& outer) {
    Bindings bindings;
    for (const Parameter& parameter : inner.parameters) {
        Binding binding{.constant = toVec4(parameter.value), .isNumber = kindOf(parameter.value) == ValueKind::Number};
        for (const Argument& argument : nested.parameters) {
            if (argument.name != parameter.name) continue;
            if (const auto* reference = std::get_if<Param>(&argument.value)) {
                binding = outer.at(reference->name);
                binding.scale *= reference->scale;
                binding.constant *= glm::vec4(glm::vec3(reference->scale), 1);
            } else {
                binding.constant = toVec4(std::get<ParameterValue>(argument.value));
            }
        }
        binding.constant = clampToParameter(parameter, binding.constant);
        bindings[parameter.name] = binding;
    }
    return bindings;
}

/// Adds the effect's emitters, with those of its nested effects. `defaults` are the outermost effect's parameters.
void flatten(std::vector<EmitterProgram>& emitters, const EffectDef& definition, Scope scope,
             std::span<const glm::vec4> defaults) {
    if (definition.sortAsOne && !scope.sortedParts) scope.sortedParts = scope.parts.size();
    const std::vector<std::string> names = namesOf(definition);
    LinkTargets targets;
    std::vector<std::size_t> own;
    for (std::size_t i = 0; i < names.size(); i++) {
        const Part& part = partOf(definition.emitters[i]);
        Scope inner{scope.prefix + names[i] + '/', scope.parts, scope.enabled && part.enabled, {}, scope.sortedParts};
        inner.parts.push_back(compilePart(part, scope.bindings));
        const std::size_t first = emitters.size();
        if (const auto* nested = std::get_if<NestedEffect>(&definition.emitters[i])) {
            const EffectDef& nestedDefinition = nested->effect.value().definition();
            inner.bindings = bindArguments(*nested, nestedDefinition, scope.bindings);
            flatten(emitters, nestedDefinition, inner, defaults);
            LinkTarget& target = targets[names[i]] = {.isNested = true};
            for (std::size_t index = first; index < emitters.size(); index++) {
                if (emitters[index].isChild()) continue;
                emitters[index].delay += asDecimal(nested->delay);
                emitters[index].partsInParent++;
                target.emitters.push_back(index);
            }
            continue;
        }
        own.push_back(first);
        targets[names[i]] = {{first}};
        EmitterProgram& emitter = emitters.emplace_back(
            compileEmitter(std::get<EmitterDef>(definition.emitters[i]), scope.prefix + names[i], scope.bindings));
        emitter.enabled = inner.enabled;
        emitter.parts = std::move(inner.parts);
        if (scope.sortedParts)
            emitter.sortOrigin = transformOf(std::span(emitter.parts).first(*scope.sortedParts), defaults)[3];
    }
    for (const std::size_t index : own) link(emitters, index, targets, scope.bindings);
}

/// The part of compiling an emitter that has to wait until its links are known.
void finishEmitter(EmitterProgram& emitter, std::span<const glm::vec4> defaults) {
    emitter.placement = emitter.placementUnder(defaults);
    emitter.isPlacedByParameters = std::ranges::any_of(emitter.parts, [](const PartProgram& part) {
        return part.offset.form == Sampler::Form::Parameter || part.rotation.form == Sampler::Form::Parameter;
    });
    emitter.frameChannel = emitter.findChannel(frameChannelName);
    if (emitter.frameChannel || FirstCustom + emitter.customChannels.size() >= maxChannels) return;
    emitter.frameChannel = emitter.addChannels({frameChannelName});
    if (emitter.shader == nullptr || !emitter.definition->render.frames)
        emitter.channels &= ~maskOf(*emitter.frameChannel);
}

/// Sets each emitter's `level`, and returns for each the lowest index among the emitters linked to it. Links have no
/// loops, so the iteration ends.
std::vector<std::size_t> labelGroups(std::vector<EmitterProgram>& emitters) {
    std::vector<std::size_t> labels(emitters.size());
    std::iota(labels.begin(), labels.end(), 0);
    for (bool changed = true; std::exchange(changed, false);) {
        for (std::size_t child = 0; child < emitters.size(); child++) {
            for (const LinkProgram& entry : emitters[child].links) {
                const int level = std::max(emitters[child].level, emitters[entry.parent].level + 1);
                changed = changed || level != emitters[child].level || labels[child] != labels[entry.parent];
                emitters[child].level = level;
                labels[child] = labels[entry.parent] = std::min(labels[child], labels[entry.parent]);
            }
        }
    }
    return labels;
}

void joinBackend(GroupProgram& group, const EmitterProgram& emitter, const Site& site) {
    const Backend own = emitter.definition->backend;
    if (own != Backend::Auto && group.backend != Backend::Auto && own != group.backend)
        site.key("backend").report("emitters linked as sub-emitters need the same 'backend'");
    if (own != Backend::Auto) group.backend = own;
    // A child's births are scheduled on its parent's back end, and spawners run only on the CPU.
    group.needsCpu = group.needsCpu || emitter.needsCpu || (emitter.isChild() && !emitter.spawners.empty());
    group.needsGpu = group.needsGpu || emitter.shader != nullptr;
    if (group.needsGpu && (group.needsCpu || group.backend == Backend::Cpu)) {
        site.key("backend").report(
            "a 'shader' needs the GPU, but `backend: cpu` or a type without GLSL keeps this emitter, or one linked to "
            "it, on the CPU");
    } else if (group.needsCpu && group.backend == Backend::Gpu) {
        site.key("backend").report(
            "`backend: gpu` needs GLSL for each affector and shape, and no spawner in a sub-emitter, here and in "
            "linked emitters");
    }
}

void formGroups(EffectProgram& program, const Site& site) {
    std::vector<EmitterProgram>& emitters = program.emitters;
    const std::vector<std::size_t> labels = labelGroups(emitters);
    for (std::size_t i = 0; i < emitters.size(); i++) {
        const EmitterDef& definition = *emitters[i].definition;
        emitters[i].index = static_cast<std::uint32_t>(i);
        emitters[i].group = labels[i] == i ? program.groups.size() : emitters[labels[i]].group;
        if (labels[i] == i) program.groups.push_back({.offscreen = Offscreen::Stop});
        GroupProgram& group = program.groups[emitters[i].group];
        group.members.push_back(i);
        joinBackend(group, emitters[i], siteOf(program.definition, definition, site));
        group.prewarm = std::max(group.prewarm, asDecimal(definition.prewarm));
        if (emitters[i].isOverlay()) group.offscreen = Offscreen::Simulate;
        if (!emitters[i].isChild()) group.offscreen = std::min(group.offscreen, definition.offscreen);
        if (definition.tickRate && group.tickRate && definition.tickRate != group.tickRate) {
            siteOf(program.definition, definition, site)
                .key("tick_rate")
                .report(fmt::format("emitters linked as sub-emitters need the same 'tick_rate', and another has {}",
                                    *group.tickRate));
        }
        if (definition.tickRate) group.tickRate = definition.tickRate;
        if (FirstCustom + emitters[i].customChannels.size() > maxChannels) {
            siteOf(program.definition, definition, site)
                .key("affectors")
                .report(fmt::format("these affectors need more than the {} custom channels that an emitter has",
                                    maxChannels - FirstCustom));
        }
    }
    for (GroupProgram& group : program.groups) {
        std::stable_sort(group.members.begin(), group.members.end(),
                         [&](std::size_t a, std::size_t b) { return emitters[a].level < emitters[b].level; });
        for (const std::size_t member : group.members) inheritFromParents(emitters[member], emitters);
    }
}

}  // namespace

Result<Effect> EffectProgram::build(EffectDef definition, const Site& site, AssetPath file) {
    auto program = std::make_shared<EffectProgram>();
    program->file = std::move(file);
    program->files = site.files();
    FilesAccess::loadOf(program->files).reset();
    program->definition = std::move(definition);
    Diagnostics& diagnostics = *site.diagnostics;
    checkEffect(program->definition, site);
    if (Status(diagnostics)) prepareComponents(program->definition, site);
    if (Status(diagnostics)) {
        Scope outermost;
        const std::vector<Parameter>& parameters = program->definition.parameters;
        for (std::size_t i = 0; i < parameters.size(); i++) {
            outermost.bindings[parameters[i].name] = {.parameter = i,
                                                      .isNumber = kindOf(parameters[i].value) == ValueKind::Number};
        }
        const std::vector<glm::vec4> defaults = defaultsOf(program->definition);
        flatten(program->emitters, program->definition, outermost, defaults);
        for (EmitterProgram& emitter : program->emitters) finishEmitter(emitter, defaults);
        formGroups(*program, site);
        checkWorkload(*program, site);
    }
    if (!Status(diagnostics)) return diagnostics;
    return {Effect(std::move(program)), diagnostics};
}

Placement EmitterProgram::placementUnder(std::span<const glm::vec4> parameters) const {
    const std::span<const PartProgram> all(parts);
    const glm::mat4 inParent = transformOf(all.last(partsInParent), parameters);
    const glm::mat3 around(transformOf(all.first(all.size() - partsInParent), parameters));
    return {transformOf(all, parameters), inParent, around * glm::vec3(inParent[3])};
}

glm::mat4 EmitterProgram::ownEffectUnder(std::span<const glm::vec4> parameters) const {
    return transformOf(std::span(parts).first(parts.size() - 1), parameters);
}

std::vector<glm::vec4> defaultsOf(const EffectDef& definition) {
    std::vector<glm::vec4> values;
    values.reserve(definition.parameters.size());
    for (const Parameter& parameter : definition.parameters) values.push_back(toVec4(parameter.value));
    return values;
}

bool EffectProgram::isOverlay() const {
    return !emitters.empty() && std::all_of(emitters.begin(), emitters.end(), std::mem_fn(&EmitterProgram::isOverlay));
}

double asDecimal(float number) {
    if (!(number > 1e-6F && number < 1e7F) || number == std::floor(number)) return number;
    double power = 1;
    while (number * power < 1e6) power *= 10;
    return std::round(number * power) / power;
}

glm::vec4 clampToParameter(const Parameter& parameter, glm::vec4 value) {
    const auto limit = static_cast<float>(FieldInfo{}.high);
    const glm::vec4 clamped = glm::clamp(value, parameter.min.value_or(-limit), parameter.max.value_or(limit));
    return {glm::vec3(clamped), glm::clamp(value.w, 0.0F, 1.0F)};
}

}  // namespace mote::detail
