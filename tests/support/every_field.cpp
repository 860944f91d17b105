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

EffectDef baseEffect(const std::string& shape, const std::string& affector) {
    const std::string emitters = fmt::format(
        "{{name: main, duration: 2, emission: {{rate: 90, bursts: [{{count: 3}}]}}, shape: {}, start: {{speed: [1, 3], "
        "lifetime: 0.4}}, lod: {{}},"
        " bounds: {{min: [-9, -9, -9], max: [9, 9, 9]}}, affectors: [{}], sub_emitters: [{{emitter: child}}], trail: "
        "{{}}, render: {{frames: {{}}, material: {{}}}}}},"
        "{{name: child, emission: {{bursts: [{{count: 2}}]}}}}, {{name: spare, duration: 1}},"
        "{{file: '{}/tests/support/smoke.effect.yaml'}}",
        shape, affector, MOTE_SOURCE_DIR);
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
                fmt::format("[[0, {0}, smooth], [0.3, {1}, step], [0.3, {{min: {0}, max: {1}}}], [1, {0}]]", a, b),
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
            "'a: b # c'",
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
            "{wind: [1, 0, 0]}"};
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
        for (const std::string& text : textsFor(*places[i].field.type)) {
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
    return variants;
}

}  // namespace test
