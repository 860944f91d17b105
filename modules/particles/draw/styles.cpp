#include "styles.h"

#include <algorithm>

#include "builtin_textures.h"
#include "disk.h"

namespace mote::detail {
namespace {

template <class Layout>
void cutIntoFrames(Style& style, const Layout& layout) {
    if (layout.grid) style.grid = *layout.grid;
    style.rects = layout.rects;
}

}  // namespace

Style styleOf(const RenderDef& render, const Asset<Image>& texture) {
    const auto name = builtinName(texture.path);
    return {.render = &render, .texture = &texture, .grid = name ? builtinTextureGrid(*name) : glm::ivec2(1)};
}

Style particleStyle(const EmitterProgram& emitter, const TextureOverride* given) {
    const RenderDef& render = emitter.definition->render;
    Style style = styleOf(render, given != nullptr ? *given : emitter.render.texture);
    style.ramp = emitter.render.ramp;
    style.ringColors = emitter.render.ringColors;
    style.isDetailed = emitter.render.isDetailed;
    if (given != nullptr && given->layout) {
        cutIntoFrames(style, *given->layout);
    } else if (render.frames) {
        cutIntoFrames(style, *render.frames);
    }
    return style;
}

Style trailStyle(const EmitterProgram& emitter) {
    const RenderDef& render = emitter.definition->render;
    Style style = styleOf(render, emitter.render.trailTexture);
    style.trail = &emitter.definition->trail.value();
    style.isDetailed = emitter.render.isDetailed;
    style.hasSurface = sharesSurface(*emitter.definition);
    if (style.hasSurface) style.ramp = emitter.render.ramp;
    if (style.hasSurface && render.frames && !style.trail->texture.isEmpty()) cutIntoFrames(style, *render.frames);
    return style;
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
    for (const std::shared_ptr<const TextureOverride>& texture : emitter.textureOverrides.textures) {
        textures_.emplace_back(texture);
        styles.push_back(particleStyle(*emitter.program, texture.get()));
    }
    return first;
}

void StyleTable::addUniforms(const Instance& instance, const Emitter& emitter, float ticksAhead, Batch& batch) {
    batch.firstUniform = static_cast<std::uint32_t>(uniforms.settings.size());
    batch.uniformCount = static_cast<std::uint32_t>(emitter.program->render.uniforms.size());
    instance.addUniforms(uniforms, emitter.program->render.uniforms, emitter, ticksAhead);
}

}  // namespace mote::detail
