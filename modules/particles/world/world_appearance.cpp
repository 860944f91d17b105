#include <mote/world.h>

#include <algorithm>
#include <cmath>

#include "simulation.h"
#include "uniforms.h"

// The calls that set how an instance looks. None of them changes how its particles move.
namespace mote {

using namespace detail;

namespace {

/// The texture's `TextureIndex`. A new texture gets an index that no live particle has.
std::size_t findOrAdd(Emitter& emitter, const Asset<Image>& texture, const std::optional<FrameLayout>& layout) {
    std::vector<std::shared_ptr<const TextureOverride>>& known = emitter.textureOverrides.textures;
    for (std::size_t i = 0; i < known.size(); i++) {
        if (texture == static_cast<const Asset<Image>&>(*known[i]) && known[i]->layout == layout) return i + 1;
    }
    const auto isInUse = [&emitter](std::size_t number) {
        for (std::size_t slot = 0; slot < emitter.storage.size(); slot++) {
            if (emitter.storage.at(TextureIndex, slot) == static_cast<float>(number)) return true;
        }
        return false;
    };
    // The indices that the GPU's particles use aren't known, so none is reused there.
    std::size_t number = emitter.onGpu && emitter.onGpu->isActive() ? known.size() + 1 : 1;
    while (isInUse(number)) number++;
    known.resize(std::max(known.size(), number));
    known[number - 1] = std::make_shared<TextureOverride>(TextureOverride{texture, layout});
    return number;
}

bool overrideTexture(Instance* instance, const Asset<Image>& texture, const std::optional<FrameLayout>& layout,
                     std::string_view emitter) {
    if (instance == nullptr) return false;
    bool found = false;
    for (Emitter& each : instance->emitters) {
        if (!emitter.empty() && each.program->name != emitter) continue;
        each.storage.addChannels(maskOf(TextureIndex), each.program->constants);
        const Asset<Image>& shown = texture.isEmpty() ? each.program->render.texture : texture;
        each.textureOverrides.current = texture.isEmpty() && !layout ? 0 : findOrAdd(each, shown, layout);
        found = true;
    }
    return found;
}

bool declares(const EffectProgram& effect, std::string_view name, bool isTexture) {
    const auto fits = [&](const UniformProgram& uniform) {
        return uniform.name == name && (uniform.texture != nullptr) == isTexture;
    };
    return std::any_of(effect.emitters.begin(), effect.emitters.end(), [&](const EmitterProgram& emitter) {
        return std::any_of(emitter.render.uniforms.begin(), emitter.render.uniforms.end(), fits) ||
               std::any_of(emitter.shaderUniforms.begin(), emitter.shaderUniforms.end(), fits);
    });
}

}  // namespace

void World::setTint(EffectHandle handle, Color tint) {
    Instance* instance = simulation_->find(handle);
    if (instance != nullptr && std::isfinite(tint.r + tint.g + tint.b + tint.a)) instance->tint = tint;
}

void World::setMask(EffectHandle handle, std::uint32_t mask) {
    if (Instance* instance = simulation_->find(handle)) instance->mask = mask;
}

bool World::setTexture(EffectHandle handle, const Asset<Image>& texture, std::string_view emitter) {
    return overrideTexture(simulation_->findAwake(handle), texture, std::nullopt, emitter);
}

bool World::setFlipbook(EffectHandle handle, const Asset<Image>& texture, const FrameLayout& layout,
                        std::string_view emitter) {
    const Frames frames{.grid = layout.grid, .rects = layout.rects};
    Diagnostics mistakes;
    checkFields(&frames, typeOf<Frames>(), {.diagnostics = &mistakes});
    return mistakes.empty() && overrideTexture(simulation_->findAwake(handle), texture, layout, emitter);
}

bool World::setUniform(EffectHandle handle, std::string_view name, const UniformValue& value) {
    Instance* instance = simulation_->find(handle);
    const auto* texture = std::get_if<Asset<Image>>(&value.form);
    if (instance == nullptr || std::holds_alternative<Param>(value.form) || !isFinite(value) ||
        !declares(instance->program(), name, texture != nullptr))
        return false;
    std::vector<SetUniform>& uniforms = instance->uniforms;
    auto set =
        std::find_if(uniforms.begin(), uniforms.end(), [name](const SetUniform& known) { return known.name == name; });
    if (set == uniforms.end()) set = uniforms.insert(set, {std::string(name)});
    set->numbers = numbersIn(value);
    if (texture == nullptr) {
        set->texture = nullptr;
    } else if (!set->texture || *set->texture != *texture) {
        set->texture = std::make_shared<Asset<Image>>(*texture);
    }
    return true;
}

}  // namespace mote
