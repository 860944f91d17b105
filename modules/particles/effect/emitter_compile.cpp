#include "emitter_compile.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "component_access.h"
#include "glsl_binding.h"
#include "hash.h"

namespace mote::detail {
namespace {

using Form = Sampler::Form;
using Over = Sampler::Over;

template <class Holder>
ComponentProgram compileComponent(const Holder& holder, const Bindings& bindings, Over over, std::uint32_t salt) {
    return {.type = ComponentAccess::type(holder),
            .self = ComponentAccess::self(holder),
            .salt = salt,
            .samplers = compileValues(&holder, typeOf<Holder>(), bindings, over, salt)};
}

/// A component's random salt depends only on its type, and on how many of that type come before it.
template <class Holder>
std::uint32_t saltOf(const std::vector<Holder>& list, const Holder& item) {
    const auto before =
        std::count_if(list.data(), &item, [&item](const Holder& other) { return other.type() == item.type(); });
    return hashText(item.type(), static_cast<std::uint32_t>(before));
}

void compileEmission(EmitterProgram& program, const Bindings& bindings) {
    const Emission& emission = program.definition->emission;
    const std::vector<Sampler> samplers =
        compileValues(&emission, typeOf<Emission>(), bindings, Over::Emitter, hashText("emission"));
    program.rate = samplerOf(samplers, &emission.rate);
    program.rateOverDistance = samplerOf(samplers, &emission.rateOverDistance);
    program.hasRate = !program.rate.isConstant(0);
    program.hasRateOverDistance = !program.rateOverDistance.isConstant(0);
    program.duration = asDecimal(program.definition->duration);
    program.delay = asDecimal(program.definition->delay);
    for (const Burst& burst : emission.bursts) {
        program.bursts.push_back({.definition = &burst,
                                  .count = samplerOf(samplers, &burst.count),
                                  .isTimed = burst.time || burst.name.empty(),
                                  .time = asDecimal(burst.time.value_or(0)),
                                  .interval = asDecimal(burst.interval)});
    }
    for (const Spawner& spawner : emission.spawners) {
        program.spawners.push_back(
            compileComponent(spawner, bindings, Over::Emitter, saltOf(emission.spawners, spawner)));
    }
    const bool hasTimedBursts = std::any_of(program.bursts.begin(), program.bursts.end(),
                                            [](const BurstProgram& burst) { return burst.isTimed; });
    if (program.rate.form == Form::Constant && !hasTimedBursts && program.spawners.empty() &&
        !program.hasRateOverDistance && std::isinf(program.duration))
        program.steadyRate = program.rate.keys.front().min.x;
}

bool mayTilt(const Sampler& angles) {
    if (angles.form == Form::Parameter) return !angles.parameterIsNumber;
    const auto [least, most] = sampleLimits(angles, {});
    return glm::vec2(least) != glm::vec2(0) || glm::vec2(most) != glm::vec2(0);
}

/// Whether particles rotate about x and y. A mesh always does; with `facing: fixed`, it depends on the start values.
bool tilts(const EmitterDef& emitter, const StartProgram& start) {
    if (!emitter.render.mesh.isEmpty()) return true;
    return emitter.render.facing == Facing::Fixed && (mayTilt(start.rotation) || mayTilt(start.spin));
}

void compileStart(EmitterProgram& program, const Bindings& bindings) {
    const Start& start = program.definition->start;
    const std::vector<Sampler> samplers =
        compileValues(&start, typeOf<Start>(), bindings, Over::Emitter, hashText("start"));
    const auto of = [&samplers](const auto& value) { return samplerOf(samplers, &value); };
    program.start = {of(start.lifetime),
                     of(start.speed),
                     of(start.size),
                     of(start.velocity),
                     of(start.velocityJitter),
                     of(start.inheritVelocity),
                     start.stretchWithDepth ? of(*start.stretchWithDepth) : of(start.stretch),
                     of(start.rotation),
                     of(start.spin),
                     of(start.color),
                     of(start.alpha)};
    for (const Value<float>& custom : start.custom) program.start.custom.push_back(of(custom));

    const auto keep = [&program](const Sampler& sampler, int component, Channel channel) {
        if (sampler.form == Form::Constant) {
            program.constants[channel] = sampler.keys.front().min[component];
        } else {
            program.channels |= maskOf(channel);
        }
    };
    keep(program.start.stretch, 0, StretchX);
    keep(program.start.stretch, 1, StretchY);
    program.render.tilts = tilts(*program.definition, program.start);
    for (unsigned axis = program.render.tilts ? 0 : 2; axis < 3; axis++) {
        keep(program.start.rotation, static_cast<int>(axis), static_cast<Channel>(RotationX + axis));
        keep(program.start.spin, static_cast<int>(axis), static_cast<Channel>(SpinX + axis));
    }
    for (unsigned i = 0; i < start.custom.size(); i++)
        keep(program.start.custom[i], 0, static_cast<Channel>(CustomX + i));
    for (int i = 0; i < 4; i++) keep(program.start.color, i, static_cast<Channel>(Red + static_cast<unsigned>(i)));
    const float colorAlpha = program.constants[Alpha];
    keep(program.start.alpha, 0, Alpha);
    program.constants[Alpha] *= colorAlpha;
}

void addChannels(EmitterProgram& program, ComponentProgram& affector) {
    if (affector.type->channels == nullptr) return;
    for (std::string& name : affector.type->channels(affector.self)) {
        const std::string shared = sharedNameOf(name, affector);
        const unsigned next = FirstCustom + static_cast<unsigned>(program.customChannels.size());
        const unsigned channel = program.findChannel(shared).value_or(next);
        if (channel == next) program.customChannels.push_back(shared);
        if (channel < maxChannels) program.channels |= maskOf(channel);
        affector.channels.push_back({std::move(name), channel});
    }
}

/// Notes what a tick has to provide for the affector's hooks.
void addTickInputs(EmitterProgram& program, const ComponentProgram& affector) {
    for (const Sampler& sampler : affector.samplers)
        program.readsPhase = program.readsPhase || (sampler.form == Form::Curve && sampler.over == Over::Emitter);
    if (!affector.type->spansInstances) program.tickChannels = ~ChannelMask{0};
    for (const ComponentProgram::NamedChannel& named : affector.channels) {
        if (named.channel < maxChannels) program.tickChannels |= maskOf(named.channel);
        if (named.channel == Rotation) program.tickChannels |= maskOf(RotationX, 2);
    }
}

void compileAffectors(EmitterProgram& program, const Bindings& bindings) {
    const std::vector<Affector>& affectors = program.definition->affectors;
    for (const Affector& affector : affectors) {
        if (!affector.enabled) continue;
        ComponentProgram compiled = compileComponent(affector, bindings, Over::Life, saltOf(affectors, affector));
        if (affector.type() == "rotate_over_life" && program.definition->render.facing == Facing::Fixed)
            program.render.tilts = program.render.tilts || mayTilt(compiled.samplers.front());
        addChannels(program, compiled);
        addTickInputs(program, compiled);
        if (const auto* shader = affector.as<ShaderAffector>()) program.shader = shader;
        program.meetsScene =
            program.meetsScene || (compiled.type->meetsScene != nullptr && compiled.type->meetsScene(compiled.self));
        program.meetsDepth =
            program.meetsDepth || (compiled.type->meetsDepth != nullptr && compiled.type->meetsDepth(compiled.self));
        const bool maySteer = compiled.type->steers == nullptr || compiled.type->steers(compiled.self);
        program.steers = program.steers || (compiled.type->steer != nullptr && maySteer);
        const bool constrains = compiled.type->constrain != nullptr &&
                                (compiled.type->constrains == nullptr || compiled.type->constrains(compiled.self));
        program.constrains = program.constrains || constrains;
        program.hasBuiltinConstraints = program.hasBuiltinConstraints || (constrains && compiled.type->spansInstances);
        if (compiled.type->shade != nullptr && !compiled.type->spansInstances) program.shadesAcrossInstances = false;
        if (compiled.type->apply != nullptr) {
            program.isLinear = program.isLinear && compiled.type->fold != nullptr;
            for (const Sampler& sampler : compiled.samplers) {
                program.isLinear = program.isLinear && sampler.isUniform();
                program.isSteady = program.isSteady && (sampler.form != Form::Curve || sampler.over != Over::Emitter);
            }
        }
        program.affectors.push_back(std::move(compiled));
    }
    if (program.steers || (program.shader != nullptr && !program.shader->motion)) program.channels |= maskOf(DriftX, 3);
    program.isLinear = program.isLinear && !program.steers;
}

}  // namespace

void bind(Sampler& sampler, const Bindings& bindings, Over usual) {
    sampler.over = usual;
    const bool isCurve = sampler.form == Form::Curve;
    if (isCurve && sampler.parameterName == "life") sampler.over = Over::Life;
    if (isCurve && sampler.parameterName == "emitter") sampler.over = Over::Emitter;
    if (isCurve && sampler.parameterName == "speed") sampler.over = Over::Speed;
    if (isCurve && sampler.parameterName == "step") sampler.over = Over::Step;
    const auto found = bindings.find(sampler.parameterName);
    if (found == bindings.end()) return;

    const Binding& binding = found->second;
    sampler.parameterIsNumber = binding.isNumber;
    if (binding.parameter) {
        sampler.over = Over::Parameter;
        sampler.parameter = *binding.parameter;
        sampler.parameterScale = binding.scale;
    } else if (isCurve) {
        sampler.over = Over::Constant;
        sampler.parameterScale = binding.constant.x;
    } else {
        const glm::vec4 value = sampleOne(sampler, {.parameters = {&binding.constant, 1}}, 0, 0);
        sampler.form = Form::Constant;
        sampler.keys = {{0, value, value}};
    }
}

/// Each value's random salt comes from its key, so adding a field or an affector reshuffles no other value.
std::vector<Sampler> compileValues(const void* record, const FieldType& type, const Bindings& bindings, Over over,
                                   std::uint32_t salt) {
    std::vector<Sampler> samplers;
    forEachLeaf(record, type, {},
                [&](const FieldInfo& field, const void* leaf, const FieldType& leafType, const Site& site) {
                    if (std::optional<Sampler> sampler = makeSampler(field, leaf, leafType)) {
                        sampler->salt = hashText(site.path, salt);
                        bind(*sampler, bindings, over);
                        samplers.push_back(std::move(*sampler));
                    }
                });
    return samplers;
}

Sampler compileValue(const void* record, const FieldType& recordType, const void* value, const Bindings& bindings,
                     Over over, std::uint32_t salt) {
    return samplerOf(compileValues(record, recordType, bindings, over, salt), value);
}

EmitterProgram compileEmitter(const EmitterDef& definition, std::string name, const Bindings& bindings) {
    EmitterProgram program{.definition = &definition, .name = std::move(name)};
    program.nameHash = hashText(program.name);
    compileEmission(program, bindings);
    program.shape = compileComponent(definition.shape, bindings, Over::Emitter, hashText("shape"));
    program.emitsFromMesh = definition.shape.type() == "mesh";
    compileStart(program, bindings);
    compileAffectors(program, bindings);
    program.isPermanent = !program.hasRate && !program.hasRateOverDistance && program.spawners.empty() &&
                          program.start.lifetime.isConstant(forever) && !program.constrains;
    program.simulatesLocally = definition.space != Space::World;
    if (definition.shape.steps) program.stepChannel = program.addChannels({".step"});
    compileRender(program, bindings);
    if (program.shader != nullptr) program.shaderUniforms = compileUniforms(program.shader->uniforms, bindings);
    bindGlsl(program);
    // With trails that outlive their particles, the births don't tell when an instance's last particle is gone.
    if (program.diedAtChannel) program.mayChangeLifetimes = true;
    return program;
}

void throwUnlistedValue() {
    throw std::logic_error("an affector, shape or spawner reads a Value that its describe() doesn't list");
}

unsigned EmitterProgram::addChannels(std::initializer_list<std::string_view> names) {
    const auto first = static_cast<unsigned>(FirstCustom + customChannels.size());
    const auto count = static_cast<unsigned>(names.size());
    // These names start with a dot, so they can't clash: an affector's private channel starts with its salt, and a
    // shared channel never starts with a dot.
    customChannels.insert(customChannels.end(), names.begin(), names.end());
    if (first + count > maxChannels) return first;
    channels |= maskOf(first, count);
    tickChannels |= maskOf(first, count);
    return first;
}

std::optional<unsigned> EmitterProgram::findChannel(std::string_view channelName) const {
    if (channelName.empty()) return std::nullopt;
    const auto builtin = std::ranges::find(channelNames, channelName);
    if (builtin != channelNames.end()) return static_cast<unsigned>(builtin - channelNames.begin());
    const auto custom = std::find(customChannels.begin(), customChannels.end(), channelName);
    if (custom != customChannels.end()) return FirstCustom + static_cast<unsigned>(custom - customChannels.begin());
    return std::nullopt;
}

}  // namespace mote::detail
