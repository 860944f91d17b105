#include "user.h"

namespace test {
namespace {

struct OpenCurves {
    TempFolder folder;
    User user{folder / "home"};

    OpenCurves() {
        user.open(folder.write("a.emitter.yaml", R"(version: 1
delay: 1
emission: {bursts: [{count: 1}]}
start: {lifetime: 2, size: 1}
affectors:
  - {type: scale_over_life, value: [[0, 0], [1, 1]]}
  - {type: fade_over_life, value: [[0, 1], [0.5, 0.2], [1, 0]]}
)"));
        user.click("Curves");
    }
};

TEST_CASE_FIXTURE(OpenCurves, "dragging Bezier handles bends the curve that particles follow") {
    const glm::vec2 start = user.place("curve/key/0");
    const glm::vec2 end = user.place("curve/key/1");
    user.drag(user.place("curve/out"), {start.x, end.y});
    user.click("curve/key/1");
    user.drag(user.place("curve/in"), {start.x, end.y});
    // With both handles at (0, 1), x is t^3 and y is 1 - (1 - t)^3.
    user.workspace().preview.seek(1 + 2 * 0.125);
    CHECK_NEAR(user.workspace().preview.effects().at(0)->particles().at(0).size, 0.875, 0.02);
    CHECK_EQ(user.textAt("affectors/0/value/0/2/1"), "1");
}

TEST_CASE_FIXTURE(OpenCurves,
                  "the curve panel shows the other curves behind the edited one, and a playhead that scrubs") {
    CHECK(user.sees("curves/behind/affectors/1/value"));
    user.click("curves/eye/affectors/1/value");
    CHECK_FALSE(user.sees("curves/behind/affectors/1/value"));
    user.click("curves/affectors/1/value");
    CHECK(user.sees("curves/behind/affectors/0/value"));

    const glm::vec2 key = user.place("curve/key/1");
    user.click(glm::vec2(key.x, user.place("curves/scrub").y));
    CHECK_NEAR(user.workspace().preview.time(), 2, 0.02);
    CHECK_NEAR(user.place("curves/playhead").x, key.x, 5);
    user.picture("curves");
    user.click(key, 1, 1);
    CHECK_EQ(user.textAt("affectors/1/value/1/0"), "1");
}

TEST_CASE_FIXTURE(OpenCurves, "a new key leaves an eased curve's shape, and Del removes that key and not the emitter") {
    user.choose("curve/key", "Ease out");
    CHECK_GT(glm::distance(user.place("curve/out"), user.place("curve/key/0")), 15);
    const auto sizes = [this] {
        glm::vec4 found;
        for (int i = 0; i < 4; i++) {
            user.workspace().preview.seek(1.3 + 0.4 * i);
            found[i] = user.workspace().preview.effects().at(0)->particles().at(0).size;
        }
        return found;
    };
    const glm::vec4 before = sizes();
    user.click(user.place("curve/plot", {0.6F, 0.9F}), 2);
    CHECK_EQ(user.textAt("affectors/0/value/2/0"), "1");
    CHECK_NEAR(sizes(), before, 0.005);
    user.press('\x7f');
    CHECK_EQ(user.textAt("affectors/0/value/1/0"), "1");
}

}  // namespace
}  // namespace test
