#include <fmt/format.h>

#include "support/support.h"

using namespace test;

namespace {

Result<Effect> parsedEmitters(const std::string& emitters) {
    return parseEffect("emitters: [" + emitters + "]", "e.effect.yaml");
}

}  // namespace

TEST_CASE("a key that can have no effect where it stands warns, and is silent where it has one") {
    struct Case {
        const char* key;
        const char* text;
        const char* idleWith;
        const char* workingWith;
    };
    const char* child = "{{sub_emitters: [{{emitter: b, count: 1, {}}}]}}, {{name: b, space: parent}}";
    for (const Case& each : std::initializer_list<Case>{
             {"spin", "{{start: {{spin: [10, 20, 30]}}, render: {{{}}}}}", "", "facing: fixed"},
             {"stretch", "{{start: {{stretch: [1, 2, 3]}}, render: {{{}}}}}", "", "ring: {}"},
             {"z", "{{affectors: [{{type: scale_over_life, z: 2}}], render: {{{}}}}}", "", "mesh: 'builtin:cube'"},
             {"steps", "{{shape: {{type: {}, steps: 3}}}}", "box", "line"},
             {"steps", "{{shape: {{type: point, steps: 3}}, start: {{size: {}}}}}", "1",
              "{curve: [[0, 1], [1, 2]], over: step}"},
             {"dissolve_edge", "{{render: {{dissolve_edge: {{}}, {}}}}}", "", "dissolve: 0.5"},
             {"dissolve", "{{render: {{layers: [{{use: erode}}], {}}}}}", "", "dissolve: 0.5"},
             {"fresnel", "{{render: {{fresnel: {{}}, {}}}}}", "", "beam: {}"},
             {"depth_test", "{{render: {{depth_test: false, {}}}}}", "blend: opaque", ""},
             {"decal", "{{render: {{decal: {{}}}}, {}}}", "channel: overlay", ""},
             {"soft", "{{render: {{soft: 1, {}}}}}", "decal: {}", ""},
             {"facing", "{{render: {{facing: fixed, {}}}}}", "beam: {}", "ring: {}"},
             {"pivot", "{{render: {{pivot: [0.5, 0], {}}}}}", "beam: {}", ""},
             {"jitter", "{{render: {{beam: {{jitter: 1, {}}}}}}}", "segments: 1", ""},
             {"bow", "{{render: {{beam: {{bow: 1, {}}}}}}}", "segments: 1", ""},
             {"jitter_rate", "{{render: {{beam: {{jitter_rate: 3, {}}}}}}}", "", "branches: 1"},
             {"swivel", "{{render: {{swivel: true, {}}}}}", "", "facing: fixed"},
             {"swivel", "{{trail: {{swivel: true, {}}}}}", "", "across: [0, 1, 0]"},
             {"sides", "{{render: {{sides: both, {}}}}}", "", "mesh: 'builtin:cube'"},
             {"split", "{{trail: {{split: false, {}}}}}", "", "mode: ribbon"},
             {"ignore_scale", "{{sub_emitters: [{{emitter: b, count: 1}}]}}, {{name: b, ignore_scale: true, {}}}", "",
              "space: parent"},
             {"ignore_rotation", "{{sub_emitters: [{{emitter: b, count: 1}}]}}, {{name: b, ignore_rotation: true, {}}}",
              "", "space: parent"},
             {"outlives", "{{trail: {{outlives: true, {}}}}}", "mode: ribbon", ""},
             {"follow", "{{sub_emitters: [{{emitter: b, count: 1}}]}}, {{name: b, follow: [scale], {}}}", "",
              "space: parent"},
             {"sub_emitters", "{{{}}}, {{name: b, space: parent}}", "", "sub_emitters: [{emitter: b, count: 1}]"},
             {"dies_with_parent", child, "dies_with_parent: true, when: death", "dies_with_parent: true, when: birth"},
             {"inherit_rotation", child, "inherit_rotation: true", ""},
             {"inherit_size", child, "inherit_size: true", ""}}) {
        INFO(std::string(each.text));
        const Result<Effect> idle = parsedEmitters(fmt::format(fmt::runtime(each.text), each.idleWith));
        CHECK(idle.ok());
        CHECK_EQ(idle.diagnostics().size(), 1);
        checkContains(idle.message(), "e.effect.yaml:1");
        checkContains(idle.message(), fmt::format("'{}'", each.key));
        CHECK_EQ(parsedEmitters(fmt::format(fmt::runtime(each.text), each.workingWith)).message(), "");
    }
}

TEST_CASE("keys that contradict each other, or pass a limit, are refused with the cause") {
    for (const auto& [text, cause] :
         std::map<std::string, std::string>{{"{render: {ring: {}, beam: {}}}", "only one of"},
                                            {"{render: {decal: {}, blend: opaque}}", "can't be opaque"},
                                            {"{render: {layers: [{}, {}, {}, {}]}}", "at most three"},
                                            {"{render: {ring: {segments: 257}}}", "256"},
                                            {"{render: {beam: {branches: 17}}}", "16"},
                                            {"{trail: {smoothing: 16}}", "15"},
                                            {"{shape: {type: path, points: [[0, 0, 0]]}}", "points"},
                                            {"{start: {size: {curve: [[0, 1], [1, 2]], over: step}}}", "steps"},
                                            {"{start: {size: [[0, 1, [2, 0, 1, 1]], [1, 2]]}}", "x1"},
                                            {"{offset: {min: [0, 0, 0], max: [1, 1, 1]}}", "use a 'shape'"}}) {
        const Result<Effect> refused = parsedEmitters(text);
        CHECK_FALSE(refused.ok());
        checkContains(refused.message(), cause);
    }
}
