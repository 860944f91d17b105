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
    pull("Position/key/1", 1, preview().length());
    CHECK_NEAR(numberAt("nodes/0/animate/position/1/0"), 0.5, 0.01);
    preview().seek(1);
    CHECK_NEAR(preview().scene().root().find("mark")->position().x, 1, 0.03);
    pull("Position/key/1", 1.8, preview().length());
    CHECK_EQ(user.textAt("nodes/0/animate/position/1/0"), "0.75");
}

}  // namespace
}  // namespace test
