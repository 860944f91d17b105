#include <mote/effect.h>

#include "effect_limits.h"
#include "load.h"
#include "program.h"

namespace mote {

Effect::Effect() : program_(std::make_shared<detail::EffectProgram>()) {}

Result<Effect> Effect::create(EffectDef definition, const Files& files) {
    Diagnostics diagnostics;
    const detail::Loading loading(files);
    return detail::EffectProgram::build(std::move(definition), {.diagnostics = &diagnostics, .source = &loading.files});
}

Result<Effect> Effect::create(EmitterDef emitter, const Files& files) {
    return create(EffectDef{.emitters = {std::move(emitter)}}, files);
}

const EffectDef& Effect::definition() const { return program_->definition; }

const AssetPath& Effect::file() const { return program_->file; }

const Files& Effect::files() const { return program_->files; }

std::size_t Effect::emitterCount() const { return program_->emitters.size(); }

std::string_view Effect::emitterName(std::size_t index) const {
    return index < emitterCount() ? std::string_view(program_->emitters[index].name) : std::string_view();
}

void NestedEffect::describe(Fields& fields) {
    fields.add("file", file).help("Another effect or emitter file.");
    Part::describe(fields);
    fields.add("delay", delay).unit("s").between(0, limits::seconds).help("The time before the nested effect starts.");
    fields.add("parameters", parameters)
        .help("Values for the nested effect's parameters: constants, or `$name` for one of this effect's.");
}

EmitterDef* EffectDef::findEmitter(std::string_view emitterName) {
    for (EffectPart& part : emitters) {
        auto* emitter = std::get_if<EmitterDef>(&part);
        if (emitter != nullptr && emitter->name == emitterName) return emitter;
    }
    return nullptr;
}

void EffectDef::describe(Fields& fields) {
    fields.add("name", name).help("A name to show. It doesn't change how the effect plays.");
    fields.add("seed", seed).help("The random seed. Left out, every instance gets its own, from the world's seed.");
    fields.add("sort_as_one", sortAsOne)
        .help("Sorts the effect as one thing among others, and draws its emitters in the order of the file.");
    fields.add("parameters", parameters)
        .help("Values that game code sets per instance: `name: default`, or `name: {default, min, max}`.");
    fields.add("emitters", emitters).role(detail::FieldRole::Structure).help("Emitters and nested effects.");
}

bool EffectDef::operator==(const EffectDef& other) const {
    return detail::equalFields(this, &other, detail::typeOf<EffectDef>());
}

const detail::FieldType& detail::fieldType(Tag<EffectPart> /*tag*/) {
    static constexpr FieldType type{
        .kind = FieldType::Kind::Record,
        .describe =
            [](void* part, Fields& fields) {
                std::visit([&fields](auto& held) { held.describe(fields); }, *static_cast<EffectPart*>(part));
            },
        .defaults = [](const void* like) -> std::shared_ptr<void> {
            const bool nested = std::holds_alternative<NestedEffect>(*static_cast<const EffectPart*>(like));
            return std::make_shared<EffectPart>(nested ? EffectPart(NestedEffect()) : EffectPart(EmitterDef()));
        },
        .select =
            [](const Data& map, void* part, Reader&) {
                if (map.find("file") != nullptr) *static_cast<EffectPart*>(part) = NestedEffect();
                return true;
            }};
    return type;
}

}  // namespace mote
