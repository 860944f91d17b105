#include "random_effect.h"

#include <fmt/format.h>
#include <mote/effect_file.h>

#include <algorithm>

#include "component_access.h"
#include "dice.h"
#include "field_edits.h"
#include "records.h"
#include "sampler.h"

namespace test {
namespace {

using namespace mote;
using namespace mote::detail;

/// In place of each `?` of the pattern, a number within the field's limits.
std::string withNumbers(std::string_view pattern, const FieldInfo& field, Dice& dice) {
    std::string text;
    for (const char letter : pattern) {
        if (letter != '?') {
            text += letter;
        } else if (dice.oneIn(20)) {
            text += fmt::format("{}", dice.pick({field.low, field.high, 0.0, 1e-20}));
        } else {
            const double reach = dice.pick({1.0, 1.0, 10.0, 200.0});
            text += fmt::format("{:.3f}", dice.between(std::max(field.low, -reach), std::min(field.high, reach)));
        }
    }
    return text;
}

std::string patternFor(const FieldType& type, Dice& dice) {
    if (type.kind == FieldType::Kind::Optional) return patternFor(*type.item, dice);
    if (type.kind == FieldType::Kind::Choice) return std::string(type.names[dice.below(type.names.size())]);
    if (&type == &typeOf<bool>()) return dice.pick({"true", "false"});
    if (&type == &typeOf<int>() || &type == &typeOf<std::uint32_t>())
        return dice.pick({"1", "2", "5", "30", "90", "240"});
    if (&type == &typeOf<Asset<Mesh>>() || &type == &typeOf<AssetPath>()) return "builtin:cube";
    const std::optional<ValueKind> kind = valueKindOf(type);
    if (!kind)
        return dice.pick(
            {"?", "?", "[?, ?]", "[?, ?, ?]", "[?, ?, ?]", "inward", "random", "[[?, ?, ?], $vector, [?, ?, ?]]"});

    constexpr std::array constants{"?", "[?, ?]", "[?, ?, ?]", "[?, ?, ?]", "[?, ?, ?]", "[?, ?, ?, ?]"};
    constexpr std::array parameters{"number", "pair", "vector", "number", "vector", "hue"};
    const char* form =
        dice.pick({"{0}", "{0}", "{{min: {0}, max: {0}}}", "{{pick: [{0}, {0}, {0}]}}",
                   "[[0, {0}, smooth], [0.3, {0}, step], [0.3, {{min: {0}, max: {0}}}], [0.9, {0}]]",
                   "[[0, {0}, ease_in_out], [0.5, {0}, [0.3, 1.6, 0.6, -0.5]], [1, {0}]]",
                   "{{curve: [[0, {0}], [3, {0}]], over: speed}}", "{{curve: [[0, {0}], [1, {0}]], over: step}}",
                   "{{curve: [[0, {0}], [1, {0}]], over: emitter}}", "{{curve: [[0, {0}], [1, {0}]], over: number}}",
                   "{{param: {1}, scale: ?}}"});
    const auto index = static_cast<std::size_t>(*kind);
    return fmt::format(fmt::runtime(form), constants.at(index), parameters.at(index));
}

std::string emitterText(std::size_t index, std::size_t count, Dice& dice) {
    const Registry registry;
    const auto anyOf = [&dice](ComponentAccess::Family family) { return family[dice.below(family.size())]->name; };
    const std::string_view shape = anyOf(ComponentAccess::shapes(registry));
    const char* steps = dice.oneIn(4) ? "steps: 7" : "";
    const char* space = index > 0 && dice.oneIn(3) ? "space: parent," : "";
    std::string text = fmt::format(
        "{{name: e{}, max_particles: 400, duration: 0.7, emission: {{rate: 150, bursts: [{{count: 4}}]}}, "
        "start: {{lifetime: [0.1, 0.9], speed: [1, 4]}}, shape: {{type: {}, {}}}, {} affectors: [",
        index, shape, steps, space);
    for (std::size_t left = dice.below(5); left > 0; left--) {
        const std::string_view type = dice.oneIn(8) ? "collision" : anyOf(ComponentAccess::affectors(registry));
        if (type == "collision") {
            text +=
                "{type: collision, colliders: [{type: plane, point: [0, -0.5, 0]}, {type: sphere, center: [0, 1, 0]}, "
                "{type: box, center: [1, 0, 0]}, {type: capsule, start: [-1, 0, 0]}]}, ";
        } else if (type != "shader") {
            text += fmt::format("{{type: {}, {}}}, ", type, type == "die_past_axis" ? "below: -1" : "");
        }
    }
    text += dice.pick({"]", "]", "], trail: {}", "], render: {frames: {grid: [2, 2]}}",
                       "], trail: {outlives: true, smoothing: 2}", "], render: {ring: {}, layers: [{}]}",
                       "], render: {beam: {jitter: 0.2}}", "], render: {decal: {}}"});
    if (index + 1 < count && !dice.oneIn(4)) {
        const char* when = dice.pick({"birth, count: 2", "death, count: 3", "collision, count: 1", "death", "collision",
                                      "attached", "birth, dies_with_parent: true", "death, inherit_rotation: true"});
        text += fmt::format(", sub_emitters: [{{emitter: e{}, when: {}}}]", index + 1, when);
    }
    return text + "}, ";
}

Effect withRandomFields(EffectDef definition, Dice& dice, std::string_view keptPath) {
    // These would only make it silent or slow.
    constexpr std::array<std::string_view, 8> kept{"name",          "emitter", "enabled", "backend",
                                                   "max_particles", "prewarm", "delay",   "texture"};
    for (std::size_t left = 12 * definition.emitters.size(); left > 0; left--) {
        const std::vector<Place> places = fieldsOf(definition);
        const std::size_t index = dice.below(places.size());
        const FieldInfo& field = places[index].field;
        if (std::find(kept.begin(), kept.end(), field.key) != kept.end() || places[index].path == keptPath) continue;
        // A nested effect is saved as its file's name, so the two can't change apart.
        if (places[index].path == ".emitters.file") continue;
        const std::string pattern = patternFor(field.widestType(), dice);
        if (std::optional<EffectDef> changed = withText(definition, index, withNumbers(pattern, field, dice)))
            definition = std::move(*changed);
    }
    return Effect::create(definition).value();
}

}  // namespace

Effect scrambled(EffectDef definition, std::uint32_t seed, std::string_view keptPath) {
    Dice dice(seed);
    return withRandomFields(std::move(definition), dice, keptPath);
}

Effect randomEffect(std::uint32_t seed) {
    Dice dice(seed);
    std::string text =
        "parameters: {number: 0.4, pair: [0.3, 0.6], vector: [0.2, 0.7, 0.1], hue: '#3366cc80'}\nemitters: [";
    for (std::size_t i = 0, count = 1 + dice.below(3); i < count; i++) text += emitterText(i, count, dice);
    return withRandomFields(parseEffect(text + "]").value().definition(), dice, {});
}

}  // namespace test
