#include "styles.h"

#include <algorithm>

#include "builtin_textures.h"
#include "disk.h"

namespace mote::detail {
namespace {

glm::ivec2 ownGridOf(const Asset<Image>& texture) {
    const auto name = builtinName(texture.path);
    return name ? builtinTextureGrid(*name) : glm::ivec2(1);
}

}  // namespace

Style particleStyle(const EmitterProgram& emitter, const Asset<Image>* texture) {
    const RenderDef& render = emitter.definition->render;
    if (texture == nullptr) texture = &emitter.render.texture;
    Style style{.render = &render, .texture = texture, .grid = ownGridOf(*texture), .ramp = emitter.render.ramp};
    if (render.frames && render.frames->grid) style.grid = *render.frames->grid;
    if (render.frames) style.rects = render.frames->rects;
    return style;
}

Style trailStyle(const EmitterProgram& emitter) {
    const Asset<Image>& texture = emitter.render.trailTexture;
    return {&emitter.definition->render, &emitter.definition->trail.value(), &texture, ownGridOf(texture)};
}

void StyleTable::clear() {
    styles.clear();
    uniforms.clear();
    effects_.clear();
    textures_.clear();
}

std::uint32_t StyleTable::firstOf(const Effect& effect) {
    const EffectProgram* program = &EffectProgram::of(effect);
    const auto found = std::lower_bound(effects_.begin(), effects_.end(), program,
                                        [](const StyledEffect& known, const EffectProgram* wanted) {
                                            return std::less<>()(&EffectProgram::of(known.effect), wanted);
                                        });
    if (found != effects_.end() && &EffectProgram::of(found->effect) == program) return found->firstStyle;
    const auto first = static_cast<std::uint32_t>(styles.size());
    effects_.insert(found, {effect, first});
    for (const EmitterProgram& emitter : program->emitters) {
        styles.push_back(particleStyle(emitter));
        if (emitter.definition->trail) styles.push_back(trailStyle(emitter));
    }
    return first;
}

std::uint32_t StyleTable::addTextureOverrides(const Emitter& emitter) {
    const auto first = static_cast<std::uint32_t>(styles.size());
    for (const SharedTexture& texture : emitter.textureOverrides.textures)
        styles.push_back(particleStyle(*emitter.program, textures_.emplace_back(texture).get()));
    return first;
}

void StyleTable::addUniforms(const Instance& instance, const Emitter& emitter, Batch& batch) {
    batch.firstUniform = static_cast<std::uint32_t>(uniforms.settings.size());
    batch.uniformCount = static_cast<std::uint32_t>(emitter.program->render.uniforms.size());
    uniforms.add(emitter.program->render.uniforms, instance.parameters, instance.uniforms);
}

}  // namespace mote::detail
