#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "effect_limits.h"
#include "emitter_compile.h"
#include "hash.h"
#include "uniforms.h"

namespace mote::detail {
namespace {

constexpr std::size_t rampLength = 256;
constexpr float usualTrailLifetime = 0.5F;
/// A trail gets a point for each tick of this rate, but at most `limits::straightTrailPoints` on a straight path.
constexpr float trailPointsPerSecond = 60;
/// A long trail gets more points on bends, as long as all the emitter's trails together stay within this many.
constexpr float mostPointsOnBends = 2'500'000;
constexpr float mostPointsOnBendsEach = 1024;
/// Spare points for the corners of bounces.
constexpr std::size_t cornerPoints = 4;
/// Drag leaves a velocity without a usable direction once its rate times the particle's age is about this.
constexpr float decayToRest = 20;

template <class Record>
Sampler compileField(const Record& record, const void* value, const Bindings& bindings, std::string_view place) {
    return compileValue(&record, typeOf<Record>(), value, bindings, Sampler::Over::Life, hashText(place));
}

std::vector<Color> bake(const Sampler& gradient) {
    std::vector<Color> colors;
    for (std::size_t i = 0; i < rampLength; i++) {
        const glm::vec4 color = sampleOne(gradient, {}, 0, 0, static_cast<float>(i) / (rampLength - 1));
        colors.push_back({color.r, color.g, color.b, color.a});
    }
    return colors;
}

float reachOf(const RenderDef& render) {
    const float pivot = std::max(std::abs(render.pivot.x), std::abs(render.pivot.y));
    if (!render.mesh.data) return pivot + 0.5F;
    float radius = 0;
    for (const glm::vec3& position : render.mesh.data->positions) radius = std::max(radius, glm::length(position));
    return pivot + radius;
}

UniformProgram compileUniform(const Uniform& uniform, const Bindings& bindings) {
    UniformProgram compiled{.name = uniform.name,
                            .numbers = numbersIn(uniform.value),
                            .texture = std::get_if<Asset<Image>>(&uniform.value.form)};
    compiled.curve = curveOf(uniform);
    if (compiled.curve) {
        bind(*compiled.curve, bindings, Sampler::Over::Emitter);
    } else if (const auto* reference = std::get_if<Param>(&uniform.value.form)) {
        const Binding& binding = bindings.at(reference->name);
        compiled.parameter = binding.parameter;
        compiled.numbers *= binding.parameter ? glm::vec4(glm::vec3(binding.scale), 1) : binding.constant;
    }
    return compiled;
}

void compileTrail(EmitterProgram& program, const TrailDef& trail, const Bindings& bindings) {
    RenderProgram& compiled = program.render;
    if (trail.width) compiled.trailWidth = compileField(trail, &*trail.width, bindings, "trail");
    compiled.trailColor = compileField(trail, &trail.color, bindings, "trail");
    compiled.trailTexture = !trail.texture.isEmpty() ? trail.texture : "builtin:band";
    if (trail.across) program.channels |= maskOf(TurnX, 4);
    if (trail.mode == TrailMode::Ribbon) {
        compiled.trailLifetime = trail.lifetime.value_or(forever);
        program.channels |= maskOf(Ribbon);
    } else {
        compiled.trailLifetime = trail.lifetime.value_or(usualTrailLifetime);
        const float wanted = std::ceil(compiled.trailLifetime * trailPointsPerSecond) + 3;
        const float straight = std::min<float>(wanted, limits::straightTrailPoints);
        const float affordable = std::floor(mostPointsOnBends / static_cast<float>(program.definition->maxParticles));
        const float most = wanted > 2 * straight
                               ? std::max(std::min({wanted, affordable, mostPointsOnBendsEach}), straight)
                               : straight;
        compiled.trailSteps = straight - 2;
        compiled.trailStepsOnBends = most - 2;
        const bool bounces = (program.channels & maskOf(Hits)) != 0;
        compiled.trailPoints = static_cast<std::size_t>(most) + (bounces ? cornerPoints : 0);
        if (!trail.outlives) return;
        program.diedAtChannel = program.addChannels({".died_at"});
        compiled.trailPoints++;  // A point for where the particle died.
    }
}

bool mayBringToRest(const ComponentProgram& affector, const Sampler& lifetime) {
    const ComponentType& type = *affector.type;
    if (type.braking == Braking::Never || (type.apply == nullptr && type.steer == nullptr && type.constrain == nullptr))
        return false;
    if (type.braking == Braking::Unknown) return true;
    const Sampler& rate = affector.samplers.front();
    return rate.form == Sampler::Form::Parameter || lifetime.form == Sampler::Form::Parameter ||
           sampleMax(rate, {}) * sampleMax(lifetime, {}) > decayToRest;
}

/// A particle that faces along its velocity has to remember that direction, if it can come to rest.
void addHeading(EmitterProgram& program) {
    const Facing facing = program.definition->render.facing;
    const auto first = static_cast<unsigned>(FirstCustom + program.customChannels.size());
    const auto brakes = [&](const ComponentProgram& affector) {
        return mayBringToRest(affector, program.start.lifetime);
    };
    if ((facing != Facing::Stretched && facing != Facing::Direction) || first + 3 > maxChannels ||
        (program.shader == nullptr && std::none_of(program.affectors.begin(), program.affectors.end(), brakes)))
        return;
    program.heading = program.addChannels({".heading.x", ".heading.y", ".heading.z"});
}

}  // namespace

std::vector<UniformProgram> compileUniforms(std::span<const Uniform> uniforms, const Bindings& bindings) {
    std::vector<UniformProgram> compiled;
    for (const Uniform& uniform : uniforms) compiled.push_back(compileUniform(uniform, bindings));
    return compiled;
}

void compileRender(EmitterProgram& program, const Bindings& bindings) {
    const RenderDef& render = program.definition->render;
    RenderProgram& compiled = program.render;
    const std::vector<Sampler> samplers =
        compileValues(&render, typeOf<RenderDef>(), bindings, Sampler::Over::Life, hashText("render"));
    const auto of = [&samplers](const auto& value) { return samplerOf(samplers, &value); };
    if (render.frames) compiled.frame = of(render.frames->frame);
    compiled.uvOffset = of(render.uvOffset);
    compiled.uvScroll = of(render.uvScroll);
    compiled.dissolve = of(render.dissolve);
    compiled.remaps = {of(render.colorRemap.low), of(render.colorRemap.high), of(render.alphaRemap.low),
                       of(render.alphaRemap.high)};
    if (render.ramp) compiled.ramp = bake(of(*render.ramp));
    compiled.reach = reachOf(render);
    if (render.material) compiled.uniforms = compileUniforms(render.material->uniforms, bindings);

    const auto differs = [](const Sampler& sampler) {
        return !sampler.isUniform() || sampler.form == Sampler::Form::Curve;
    };
    const bool isMesh = !render.mesh.isEmpty();
    const char* plain = isMesh || render.ring ? "builtin:square" : (render.beam ? "builtin:band" : "builtin:dot");
    compiled.texture = !render.texture.isEmpty() ? render.texture : plain;
    // A mesh file's texture is only read if the emitter has no texture or colour of its own.
    if (const Mesh* mesh = render.mesh.data.get();
        !render.mesh.path.empty() && mesh != nullptr && !mesh->submeshes.empty() && mesh->submeshes.front().texture)
        compiled.texture = mesh->submeshes.front().texture;
    if (render.ring) compiled.ringColors = bake(of(render.ring->color));
    compileDetails(program, bindings);
    compiled.varies = isMesh || render.material || compiled.isDetailed ||
                      (render.facing != Facing::Camera && render.facing != Facing::Stretched) ||
                      compiled.movesTexture() || differs(compiled.dissolve) ||
                      std::any_of(compiled.remaps.begin(), compiled.remaps.end(), differs);

    const auto isParameter = [](const Sampler& sampler) { return sampler.over == Sampler::Over::Parameter; };
    compiled.readsParameters =
        isParameter(compiled.dissolve) || std::any_of(compiled.remaps.begin(), compiled.remaps.end(), isParameter);
    program.constants[TurnW] = 1;
    if (render.facing == Facing::Fixed || (isMesh && render.facing == Facing::Camera))
        program.channels |= maskOf(TurnX, 4);
    // An affector that rotates particles does so about every axis that they can rotate about.
    if (compiled.tilts && (program.channels & maskOf(Rotation)) != 0) program.channels |= maskOf(RotationX, 2);
    if (program.definition->trail) compileTrail(program, *program.definition->trail, bindings);
    addHeading(program);
}

}  // namespace mote::detail
