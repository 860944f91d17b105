#include "program.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numeric>
#include <set>

#include "disk.h"
#include "effect_check.h"
#include "emitter_compile.h"
#include "files_access.h"
#include "hash.h"
#include "stable_math.h"
#include "workload.h"

namespace mote::detail {
namespace {

/// One file's worth of an effect, as seen from the outermost one.
struct Scope {
    std::string prefix{};
    glm::mat4 transform{1};
    bool enabled = true;
    Bindings bindings{};
};

const Part& partOf(const EffectPart& part) {
    return std::visit([](const Part& held) -> const Part& { return held; }, part);
}

glm::mat4 transformOf(const Part& part) {
    return composeTransform(part.offset, rotationOfEuler(part.rotation), part.scale);
}

/// Parts without a name are called `emitter` or after their file, with a number from the second on.
std::vector<std::string> namesOf(const EffectDef& definition) {
    std::set<std::string> taken;
    for (const EffectPart& part : definition.emitters) taken.insert(partOf(part).name);
    std::vector<std::string> names;
    for (const EffectPart& part : definition.emitters) {
        std::string name = partOf(part).name;
        if (name.empty()) {
            const auto* nested = std::get_if<NestedEffect>(&part);
            std::string stem = nested != nullptr ? toUtf8(fromUtf8(nested->file.path).filename()) : "emitter";
            stem = stem.substr(0, stem.find('.'));
            name = stem = stem.empty() ? "effect" : stem;
            for (int number = 2; !taken.insert(name).second; number++) name = stem + std::to_string(number);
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

/// A child has many sub-emitter instances at once, so its curves over the emitter go by each particle's own one.
void keepOwnClocks(EmitterProgram& child) {
    const auto isOverEmitter = [](const Sampler& sampler) {
        return sampler.form == Sampler::Form::Curve && sampler.over == Sampler::Over::Emitter;
    };
    const RenderProgram& render = child.render;
    if (isOverEmitter(render.frame) || isOverEmitter(render.uvScroll) || isOverEmitter(render.dissolve) ||
        std::any_of(render.remaps.begin(), render.remaps.end(), isOverEmitter))
        child.channels |= maskOf(BirthPhase);
    for (const ComponentProgram& affector : child.affectors) {
        for (const Sampler& sampler : affector.samplers) {
            if (!isOverEmitter(sampler)) continue;
            child.channels |= maskOf(BirthPhase);
            child.isLinear = false;
        }
    }
}

void link(std::vector<EmitterProgram>& emitters, std::size_t parentIndex,
          const std::map<std::string, std::size_t>& byName, const Bindings& bindings) {
    EmitterProgram& parent = emitters[parentIndex];
    std::set<int> groups;
    for (const SubEmitter& entry : parent.definition->subEmitters) {
        if (entry.group) groups.insert(*entry.group);
    }
    std::map<std::uint32_t, std::uint32_t> alike;
    for (const SubEmitter& entry : parent.definition->subEmitters) {
        EmitterProgram& child = emitters[byName.at(entry.emitter)];
        const std::uint32_t kind = combine(combine(parent.nameHash, child.nameHash), maskOf(entry.when));
        LinkProgram compiled{.definition = &entry, .parent = parentIndex, .salt = combine(kind, alike[kind]++)};
        if (entry.count)
            compiled.count =
                compileValue(&entry, typeOf<SubEmitter>(), &*entry.count, bindings, Sampler::Over::Life, compiled.salt);
        if (entry.group) {
            compiled.groupIndex = static_cast<std::size_t>(std::distance(groups.begin(), groups.find(*entry.group)));
            compiled.groupCount = groups.size();
        }
        compiled.carrier = parent.carriers.size();
        if (entry.when == When::Attached) parent.carriers.push_back(compiled.salt);
        child.links.push_back(std::move(compiled));
        keepOwnClocks(child);
        if (entry.inheritColor) child.channels |= maskOf(Red, 3);
        parent.triggers |= maskOf(entry.when);
        parent.childrenNeedLooks = parent.childrenNeedLooks || entry.inheritColor || entry.inheritSize;
    }
}

void flatten(std::vector<EmitterProgram>& emitters, const EffectDef& definition, const Scope& scope) {
    const std::vector<std::string> names = namesOf(definition);
    std::map<std::string, std::size_t> byName;
    std::vector<std::size_t> own;
    for (std::size_t i = 0; i < names.size(); i++) {
        const Part& part = partOf(definition.emitters[i]);
        const glm::mat4 transform = scope.transform * transformOf(part);
        const bool enabled = scope.enabled && part.enabled;
        if (const auto* nested = std::get_if<NestedEffect>(&definition.emitters[i])) {
            const EffectDef& inner = nested->effect.value().definition();
            flatten(emitters, inner,
                    {scope.prefix + names[i] + '/', transform, enabled, bindArguments(*nested, inner, scope.bindings)});
            continue;
        }
        own.push_back(byName[names[i]] = emitters.size());
        EmitterProgram& emitter = emitters.emplace_back(
            compileEmitter(std::get<EmitterDef>(definition.emitters[i]), scope.prefix + names[i], scope.bindings));
        emitter.enabled = enabled;
        emitter.transform = transform;
        emitter.parentOffset = glm::mat3(scope.transform) * part.offset;
    }
    for (const std::size_t index : own) link(emitters, index, byName, scope.bindings);
}

/// Links have no loops, so passing levels down and group labels both ways comes to rest.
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
    // A child's births are scheduled where its parent is.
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
        flatten(program->emitters, program->definition, outermost);
        formGroups(*program, site);
        checkWorkload(*program, site);
    }
    if (!Status(diagnostics)) return diagnostics;
    return {Effect(std::move(program)), diagnostics};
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
