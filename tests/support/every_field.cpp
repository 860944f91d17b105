#include "every_field.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "component_access.h"
#include "field_edits.h"
#include "records.h"
#include "sampler.h"
#include "support.h"

namespace test {
namespace {

using namespace mote::detail;

EffectDef baseEffect(const std::string& shape, const std::string& affector, const std::string& render = "") {
    const std::string emitters = fmt::format(
        "{{name: main, duration: 2, emission: {{rate: 90, bursts: [{{count: 3}}]}}, shape: {}, start: {{speed: [1, 3], "
        "lifetime: 0.4}}, lod: {{}},"
        " bounds: {{min: [-9, -9, -9], max: [9, 9, 9]}}, affectors: [{}], sub_emitters: [{{emitter: child}}], trail: "
        "{{}}, render: {{frames: {{}}, material: {{}}, {}}}}},"
        "{{name: child, emission: {{bursts: [{{count: 2}}]}}}}, {{name: spare, duration: 1}},"
        "{{file: '{}/tests/support/smoke.effect.yaml'}}",
        shape, affector, render, MOTE_SOURCE_DIR);
    return effectOf(emitters, exampleParameters).definition();
}

/// Texts to try for a field of this type. Those that break one of its rules are left out afterwards.
std::vector<std::string> textsFor(const FieldType& type) {
    if (type.kind == FieldType::Kind::Optional) return textsFor(*type.item);
    if (type.kind == FieldType::Kind::Choice) return {type.names.begin(), type.names.end()};
    if (const auto kind = valueKindOf(type)) {
        const std::map<ValueKind, std::array<std::string, 3>> examples{
            {ValueKind::Number, {"0.3", "0.7654321", "number"}},
            {ValueKind::Pair, {"[0.3, 0.2]", "[0.7, 0.9]", "pair"}},
            {ValueKind::Vector, {"[0.3, 0.2, 0.1]", "[0.7, 0.9, 1]", "vector"}},
            {ValueKind::Angles, {"30", "[10, 20, 70]", "number"}},
            {ValueKind::PerAxis, {"0.3", "[0.7, 0.9, 1]", "vector"}},
            {ValueKind::Color, {"'#ff8000c0'", "[0.1, 0.2, 0.3]", "hue"}}};
        const auto& [a, b, parameter] = examples.at(*kind);
        return {a,
                b,
                fmt::format("{{min: {}, max: {}}}", a, b),
                fmt::format("{{pick: [{}, {}]}}", a, b),
                fmt::format("[[0, {0}, smooth], [0.3, {1}, step], [0.3, {{min: {0}, max: {1}}}], [0.6, {0}, ease_out], "
                            "[0.8, {1}, [0.2, 0.9, 0.7, 0.1]], [1, {0}]]",
                            a, b),
                fmt::format("{{curve: [[1, {}], [3, {}]], over: speed}}", a, b),
                fmt::format("{{curve: [[0, {}], [1, {}]], over: emitter, scale: 0.5}}", a, b),
                fmt::format("{{curve: [[0, {}], [1, {}]], over: number}}", a, b),
                fmt::format("${}", parameter),
                fmt::format("{{param: {}, scale: 0.5}}", parameter),
                "forever"};
    }
    return {"true",
            "false",
            "3",
            "30",
            "0.3",
            "forever",
            "spare",
            "'ab: c # d'",
            "[0.3, 0.6]",
            "[0.3, -0.2, 0.1]",
            "[2, 3, 4]",
            "builtin:cube",
            "[4, 2]",
            "[[0, 0, 4, 2], [4, 0, 1, 1]]",
            "'void fragment() {}'",
            "'void vertex(Particle p, inout Vertex v) { v.position.x += p.life; }'",
            "'void fragment(Particle p, inout Fragment f) { f.color.r = p.life; }'",
            "{a: 0.5}",
            "'void process(inout Particle p) {}'",
            "samples/fish/school.glsl",
            "|\n  void vertex() {\n    // b: c\n  }\n",
            "tests/support/smoke.effect.yaml",
            "{a: 16777217, b: [1, 2], c: [1, 2, 3], d: [1, 2, 3, 4], e: '#123456', f: 'builtin:dot', g: $number}",
            "random",
            "{number: 1, pair: [1, 2], vector: [1, 2, 3], hue: [0.1, 0.2, 0.3, 1]}",
            "{wind: {param: vector, scale: 2}}",
            "{wind: [1, 0, 0]}",
            "{a: {curve: [[0, 0.2], [1, 0.9]], over: emitter}}",
            "[[0, 0, 0], $vector, [1, 2, 0], [-1, 1, 1]]",
            "[position]",
            "'#ff8000c0'"};
}

/// Keys that mean something only together with others, in another emitter or section.
void addCombinations(std::vector<Variant>& variants) {
    const auto add = [&variants](const std::string& emitters) {
        variants.push_back({emitters, effectOf(emitters, exampleParameters).definition()});
    };
    const std::string parent =
        "{name: main, emission: {rate: 7}, shape: {type: sphere, radius: 0.3}, affectors: [{type: scale_over_life, "
        "value: [[0, 0.5], [1, 2]]}], ";
    const std::string flat = "start: {lifetime: 0.35, speed: 1, size: 0.8, rotation: [0, 360], spin: 200}, ";
    const std::string tilted =
        "start: {lifetime: 0.35, speed: 1, size: 0.8, rotation: [20, 50, 10], spin: [90, 200, 40]}, render: {facing: "
        "fixed}, ";
    const std::string child =
        "{name: child, duration: 0.3, emission: {rate: 20, bursts: [{count: 2}]}, offset: [0.4, 0, 0], start: "
        "{lifetime: 0.6, speed: 0.5, spin: 100}, "
        "shape: {type: sphere, radius: 0.2}, ";
    for (const std::string& turning : {flat, tilted}) {
        for (const char* follow : {"position, rotation, scale", "position", "rotation", "scale", ""})
            add(fmt::format("{}{} sub_emitters: [{{emitter: child, when: birth}}]}}, {} space: parent, follow: [{}]}}",
                            parent, turning, child, follow));
        for (const char* ignored : {"rotation", "scale"})
            add(fmt::format(
                "{}{} sub_emitters: [{{emitter: child, when: birth}}]}}, {} space: parent, ignore_{}: true}}", parent,
                turning, child, ignored));
        for (const char* link : {"when: attached", "when: death", "when: attached, dies_with_parent: true"})
            add(fmt::format(
                "{}{} sub_emitters: [{{emitter: child, {}}}]}}, {} space: parent, trail: {{outlives: true}}}}", parent,
                turning, link, child));
        for (const char* link : {"when: death, inherit_rotation: true", "when: birth, dies_with_parent: true"})
            add(fmt::format("{}{} sub_emitters: [{{emitter: child, {}}}]}}, {}}}", parent, turning, link, child));
        add(
            fmt::format("{0}{1} sub_emitters: [{{emitter: child, when: birth}}]}}, {2} space: parent, sub_emitters: "
                        "[{{emitter: leaf, when: birth}}]}}, "
                        "{{name: leaf, space: parent, offset: [0, 0.3, 0], emission: {{bursts: [{{count: 1}}]}}}}",
                        parent, turning, child));
    }
    for (const char* when : {"birth", "death", "attached"})
        add(
            fmt::format("{}{} sub_emitters: [{{emitter: puff, when: {}}}]}}, {{name: puff, delay: 0.1, file: "
                        "'{}/assets/effects/hit.effect.yaml'}}",
                        parent, flat, when, MOTE_SOURCE_DIR));
    add("{emission: {rate: 40}, shape: {type: line, steps: 7}, start: {size: {curve: [[0, 0.1], [1, 0.9]], over: "
        "step}}, "
        "affectors: [{type: move_over_life, value: {curve: [[0, [0, 0, 0]], [1, [1, 2, 3]]], over: step}}, {type: "
        "color_over_life, value: {curve: [[0, '#f00'], [1, '#00f']], over: step}}]}");
}

}  // namespace

std::vector<EffectDef> everyType() {
    const Registry registry;
    const std::map<std::string_view, std::string> needed{
        {"die_past_axis", "below: -0.2"},
        {"collision",
         "colliders: [{type: plane, point: [0, -0.3, 0]}, {type: sphere, center: [0, 1, 0]}, {type: box, center: [1, "
         "0, 0]}, {type: capsule, start: [-1, 0, 0]}]"}};
    std::vector<EffectDef> effects;
    for (const ComponentType* shape : ComponentAccess::shapes(registry))
        effects.push_back(baseEffect(fmt::format("{{type: {}}}", shape->name), ""));
    for (const ComponentType* affector : ComponentAccess::affectors(registry)) {
        effects.push_back(baseEffect("{type: sphere, radius: 0.1}",
                                     fmt::format("{{type: {}, {}}}", affector->name,
                                                 needed.contains(affector->name) ? needed.at(affector->name) : "")));
    }
    for (const char* render : {"ring: {}", "beam: {jitter: 0.1}", "decal: {}",
                               "facing: fixed, dissolve: 0.3, layers: [{}], dissolve_edge: {}, fresnel: {}"})
        effects.push_back(baseEffect("{type: sphere, radius: 0.1}", "", render));
    return effects;
}

std::vector<Variant> variantsOf(EffectDef base, const std::function<bool(const std::string&)>& isWanted) {
    std::vector<Variant> variants;
    const std::vector<Place> places = fieldsOf(base);
    for (std::size_t i = 0; i < places.size(); i++) {
        const std::string& path = places[i].path;
        // Another emitter may allow what this one's links forbid.
        const auto isOfPath = [&path](const Variant& variant) { return variant.path == path; };
        if (std::any_of(variants.begin(), variants.end(), isOfPath) || !isWanted(path)) continue;
        for (const std::string& text : textsFor(places[i].field.widestType())) {
            const std::optional<EffectDef> changed = withText(base, i, text);
            if (changed && *changed != base) variants.push_back({fmt::format("{} = {}", path, text), *changed, path});
        }
    }
    return variants;
}

std::vector<Variant> everyField() {
    std::vector<Variant> variants;
    std::set<std::string> tried;
    std::set<std::string> done;
    const auto isWanted = [&](const std::string& path) {
        // A nested effect's file is what loading goes by, so changing it alone would make another effect.
        if (done.contains(path) || path == ".emitters.file") return false;
        tried.insert(path);
        return true;
    };
    for (const EffectDef& base : everyType()) {
        for (Variant& variant : variantsOf(base, isWanted)) {
            done.insert(variant.path);
            variants.push_back(std::move(variant));
        }
    }
    for (const std::string& path : tried) CHECK_MESSAGE(done.contains(path), "no example changes ", path);
    addCombinations(variants);
    return variants;
}

}  // namespace test
