#include "debug_view.h"

#include <mote/affectors.h>

#include <algorithm>

namespace mote::editor {
namespace {

/// Hides an emitter by culling it, so that its sub-emitters see no difference.
void hide(EmitterDef& emitter) {
    emitter.bounds = Box{glm::vec3(1e8F), glm::vec3(1e8F)};
    emitter.offscreen = Offscreen::Simulate;
    emitter.render.light = 0;
    if (emitter.channel == DrawChannel::Overlay) emitter.affectors.emplace_back(ScaleOverLife{.value = 0});
}

/// Makes every particle add the same faint colour. Red saturates after 8 layers, green after 32, and blue after 128.
void showOverdraw(EmitterDef& emitter) {
    const RenderDef& own = emitter.render;
    RenderDef plain{.texture = "builtin:square", .blend = Blend::OneOne};
    plain.facing = own.facing;
    plain.stretchBySpeed = own.stretchBySpeed;
    plain.normal = own.normal;
    plain.up = own.up;
    plain.pivot = own.pivot;
    plain.mesh = own.mesh;
    emitter.render = plain;
    emitter.start.color = Color::hex(0x200802);
    std::erase_if(emitter.affectors, [](const Affector& each) {
        return each.as<ColorOverLife>() != nullptr || each.as<ColorOverSpeed>() != nullptr;
    });
    for (SubEmitter& link : emitter.subEmitters) link.inheritColor = false;
    if (!emitter.trail) return;
    emitter.trail->texture = "builtin:square";
    emitter.trail->color = Color{};
}

}  // namespace

Effect debugViewOf(const Effect& effect, const std::vector<bool>& isHidden, bool showsOverdraw) {
    if (!showsOverdraw && std::count(isHidden.begin(), isHidden.end(), true) == 0) return effect;
    EffectDef definition = effect.definition();
    for (std::size_t i = 0; i < definition.emitters.size(); i++) {
        const bool hides = i < isHidden.size() && isHidden[i];
        if (auto* emitter = std::get_if<EmitterDef>(&definition.emitters[i])) {
            if (showsOverdraw) showOverdraw(*emitter);
            if (hides) hide(*emitter);
        } else if (std::optional<Effect>& inner = std::get<NestedEffect>(definition.emitters[i]).effect) {
            inner = debugViewOf(*inner, std::vector(inner->definition().emitters.size(), hides), showsOverdraw);
        }
    }
    const Result<Effect> made = Effect::create(std::move(definition));
    return made ? made.value() : effect;
}

}  // namespace mote::editor
