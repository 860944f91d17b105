#include "document/keyframes.h"
#include "support/gltf_builder.h"
#include "user.h"

namespace test {
namespace {

const std::string timedEffect = R"(version: 1
emitters:
  - name: jet
    duration: 1
    emission: {rate: 10}
    start: {lifetime: 3}
  - name: pop
    emission: {bursts: [{count: 1}, {count: 7, time: 1}]}  # Two.
    start: {lifetime: 3}
)";

/// Its timeline is as long as the effect.
struct OpenTimeline {
    TempFolder folder;
    User user{folder / "home"};

    OpenTimeline() { user.open(folder.write("timed.effect.yaml", timedEffect)); }
    editor::Preview& preview() { return user.workspace().preview; }
    glm::vec2 along(double fraction) {
        return glm::mix(user.place("timeline/start"), user.place("timeline/end"), static_cast<float>(fraction));
    }
    void pull(const std::string& handle, double seconds, double page) {
        const glm::vec2 from = user.place("track/" + handle);
        user.drag(from, from + along(seconds / page) - along(0));
    }
    double numberAt(const std::string& steps) { return std::stod(user.textAt(steps)); }
};

TEST_CASE_FIXTURE(OpenTimeline, "delays, durations and bursts are dragged in the timeline, each as one undo step") {
    const double page = preview().length();
    SUBCASE("a bar") {
        pull("jet/delay", 0.5, page);
        CHECK_NEAR(numberAt("emitters/0/delay"), 0.5, 0.02);
        preview().seek(0.4);
        CHECK_EQ(preview().effects().at(0)->counts("jet").alive, 0);
    }
    SUBCASE("its end") {
        pull("jet/duration", 1.5, page);
        CHECK_NEAR(numberAt("emitters/0/duration"), 2.5, 0.02);
    }
    SUBCASE("its end, past its start") {
        pull("jet/duration", -1.2, page);
        CHECK_EQ(user.textAt("emitters/0/duration"), "0.01");
    }
    SUBCASE("a burst") {
        pull("pop/burst/1", -0.6, page);
        CHECK_NEAR(numberAt("emitters/1/emission/bursts/1/time"), 0.4, 0.02);
        checkContains(user.text(), "}]}  # Two.");
        preview().seek(0.5);
        CHECK_EQ(preview().effects().at(0)->counts("pop").alive, 8);
    }
    user.press('z', User::With::Control);
    CHECK_EQ(user.text(), timedEffect);
}

TEST_CASE_FIXTURE(OpenTimeline, "a click on a bar changes nothing") {
    user.click("track/jet/delay");
    CHECK_EQ(user.text(), timedEffect);
}

TEST_CASE_FIXTURE(OpenTimeline, "the timeline zooms about the mouse, pans, and fits again") {
    const double page = preview().length();
    const auto timeAt = [this](double fraction) {
        user.click(along(fraction));
        return preview().time();
    };
    user.hover(along(0.5));
    user.turnWheel(3);
    const double shown = page * 0.8 * 0.8 * 0.8;
    CHECK_NEAR(timeAt(0.5), page / 2, 0.02);
    CHECK_NEAR(timeAt(0.75), page / 2 + shown / 4, 0.02);
    user.drag(along(0.75), along(0.5), 2);
    CHECK_NEAR(timeAt(0.5), page / 2 + shown / 4, 0.02);
    user.click("timeline/fit");
    CHECK_NEAR(timeAt(0.25), page / 4, 0.02);
}

TEST_CASE_FIXTURE(OpenTimeline, "a loop range repeats until a click of the right button clears it") {
    const double page = preview().length();
    const auto played = [this] {
        user.wait(90);
        glm::dvec2 span(preview().time());
        for (int frame = 0; frame < 150; frame++) {
            user.wait();
            span = {std::min(span.x, preview().time()), std::max(span.y, preview().time())};
        }
        return span;
    };
    user.drag(along(2 / page), along(1 / page), 1);
    const glm::dvec2 span = played();
    CHECK_NEAR(span.x, 1, 0.05);
    CHECK_NEAR(span.y, 2, 0.05);
    user.click(along(0.5), 1, 1);
    CHECK_NEAR(played().y, page, 0.05);
}

TEST_CASE_FIXTURE(OpenTimeline, "a node's keys are dragged in the timeline, and stay in order") {
    user.open(folder.write("a.scene.yaml", R"(version: 1
nodes:
  - {type: group, name: mark, animate: {duration: 4, position: [[0, [0, 0, 0]], [0.25, [2, 0, 0]], [0.75, [8, 0, 0]]]}}
)"));
    user.click("item/mark");
    pull("mark position/key/1", 1, preview().length());
    CHECK_NEAR(numberAt("nodes/0/animate/position/1/0"), 0.5, 0.01);
    preview().seek(1);
    CHECK_NEAR(preview().scene().root().find("mark")->position().x, 1, 0.03);
    pull("mark position/key/1", 1.8, preview().length());
    CHECK_EQ(user.textAt("nodes/0/animate/position/1/0"), "0.75");
}

TEST_CASE_FIXTURE(OpenTimeline, "a node is keyed, its handles set the next keys, and the right button removes them") {
    user.open(folder.write("a.scene.yaml", "version: 1\nnodes:\n  - {type: group, name: mark, position: [0, 1, 0]}\n"));
    const std::string before = user.text();
    const auto placeAt = [this](double seconds) {
        preview().seek(seconds);
        return preview().scene().root().find("mark")->position();
    };
    const auto moveAt = [&](double seconds, const char* handle, glm::vec2 way) {
        user.click(along(seconds / 4));
        user.drag(user.place(handle), user.place(handle) + way);
        return placeAt(seconds);
    };
    user.click("item/mark");
    user.click(along(0));
    user.press('k');
    const glm::vec3 first = moveAt(2, "handle/0", {80, 0});
    const glm::vec3 second = moveAt(3, "handle/1", {0, -40});
    CHECK((first.x > 0.2F && second.y > 1.1F));
    CHECK_NEAR(placeAt(1), (glm::vec3(0, 1, 0) + first) / 2.0F, 0.01);
    CHECK_NEAR(placeAt(2.5), (first + second) / 2.0F, 0.01);
    for (int key = 0; key < 3; key++) user.click(user.place("track/mark position/key/0"), 1, 1);
    CHECK(editor::isSame(editor::dataOf(user.text()), editor::dataOf(before)));
}

TEST_CASE_FIXTURE(OpenTimeline,
                  "a keyed node's field keys it, its last key stretches the move, and a new parent keeps its way") {
    user.open(folder.write("a.scene.yaml", R"(version: 1
nodes:
  - {type: group, name: mark, animate: {duration: 2, position: [[0, [0, 0, 0]], [1, [4, 0, 0]]]}}
  - {type: group, name: holder, position: [0, 0, 3], rotation: [0, 90, 0]}
)"));
    const auto placeAt = [this](double seconds) {
        preview().seek(seconds);
        return preview().scene().root().find("mark")->worldPosition();
    };
    user.click("item/mark");
    user.click(along(0.25));
    user.enter("position/1", "5");
    CHECK_NEAR(placeAt(1), glm::vec3(2, 5, 0), 0.04);
    pull("mark position/key/2", 1, 4);
    CHECK_NEAR(placeAt(2), glm::vec3(3, 2.5F, 0), 0.06);
    user.drag("item/mark", "item/holder");
    CHECK_EQ(user.textAt("nodes/0/children/0/name"), "mark");
    CHECK_NEAR(placeAt(2), glm::vec3(3, 2.5F, 0), 0.06);
}

TEST_CASE_FIXTURE(OpenTimeline, "dragging one selected emitter's bar delays all that are selected") {
    user.click("item/pop", User::With::Control);
    pull("jet/delay", 0.5, preview().length());
    CHECK_NEAR(numberAt("emitters/1/delay"), 0.5, 0.02);
    CHECK_EQ(user.textAt("emitters/0/delay"), user.textAt("emitters/1/delay"));
}

TEST_CASE("a keyed turn takes the short way past half a turn") {
    Data node = editor::dataOf("{rotation: [0, 170, 0]}");
    const editor::Placement turned{.rotation = glm::angleAxis(glm::radians(200.0F), glm::vec3(0, 1, 0))};
    editor::putKeyframe(node, editor::Channel::Rotation, 1, turned, glm::mat4(1));
    const auto angles = [&node](const char* key) { return editor::vectorIn(editor::find(node, pathOf(key)), {}); };
    CHECK_NEAR(angles("animate/rotation/0/1"), glm::vec3(0, 170, 0), 0.11);
    CHECK_NEAR(angles("animate/rotation/1/1"), glm::vec3(0, 200, 0), 0.11);
}

TEST_CASE_FIXTURE(OpenTimeline, "a clip's end sets its speed, and an effect's cue is dragged along the clip") {
    Gltf gltf;
    gltf.addSkinnedSquare();
    gltf.save();
    user.open(gltf.folder.write("a.scene.yaml", R"(version: 1
nodes:
  - type: model
    file: model.gltf
    clip: lift
    children: [{type: effect, name: puff, effect: {emitters: []}, cues: [{clip: lift, time: 0.25}]}]
)"));
    pull("model/end", 1, 6);
    CHECK_NEAR(numberAt("nodes/0/speed"), 0.5, 0.02);
    pull("puff/cue/0", 1, 6);
    CHECK_NEAR(numberAt("nodes/0/children/0/cues/0/time"), 0.75, 0.03);
}

}  // namespace
}  // namespace test
