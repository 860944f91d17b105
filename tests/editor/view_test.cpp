#include "user.h"

namespace test {
namespace {

struct OpenView {
    TempFolder folder;
    User user{folder / "home"};

    /// In the 2D view from the front.
    void open(const std::string& keys) {
        user.open(folder.write("a.emitter.yaml", "version: 1\nemission: {rate: 20}\n" + keys));
        user.choose("View", "2D");
    }
    float numberAt(const std::string& steps) { return std::stof(user.textAt(steps)); }
    glm::vec3 vectorAt(const std::string& steps) {
        return {numberAt(steps + "/0"), numberAt(steps + "/1"), numberAt(steps + "/2")};
    }
    glm::vec2 dot(const std::string& name) { return user.place("dot/" + name); }
};

TEST_CASE_FIXTURE(OpenView, "dots in the view move a line's end, a path's point and a beam's parameter") {
    open(R"(parameters: {goal: [0, 1.5, 0]}
shape: {type: line, start: [-0.5, 0.5, 0], end: [0.5, 0.5, 0]}
affectors: [{type: follow_path, points: [[0, 0, 0], [-0.5, 1, 0.25]]}]
render: {beam: {to: $goal}}
)");
    const std::string before = user.text();
    const float metre = dot("shape/end").x - dot("shape/start").x;
    const auto pull = [&](const std::string& name, glm::vec2 metres) {
        user.drag(dot(name), dot(name) + metres * glm::vec2(metre, -metre));
    };
    pull("shape/end", {0.25F, -0.25F});
    CHECK_NEAR(vectorAt("shape/end"), glm::vec3(0.75F, 0.25F, 0), 0.02);
    pull("affectors/0/points/1", {-0.25F, 0});
    CHECK_NEAR(vectorAt("affectors/0/points/1"), glm::vec3(-0.75F, 1, 0.25F), 0.02);
    pull("render/beam/to", {0.5F, 0});
    CHECK_NEAR(vectorAt("parameters/goal"), glm::vec3(0.5F, 1.5F, 0), 0.02);
    CHECK_EQ(user.textAt("render/beam/to"), "$goal");
    for (int step = 0; step < 3; step++) user.press('z', User::With::Control);
    CHECK_EQ(user.text(), before);
}

TEST_CASE_FIXTURE(OpenView, "an offset that is a parameter stays one when it is dragged") {
    open("parameters: {from: [0, 1, 0]}\noffset: $from\n");
    CHECK_FALSE(user.sees("handle/0"));
    user.drag(dot("offset"), dot("offset") + glm::vec2(50, 0));
    CHECK_GT(numberAt("parameters/from/0"), 0.1F);
    CHECK_EQ(user.textAt("offset"), "$from");
}

TEST_CASE_FIXTURE(OpenView, "a dot sizes a box along its own axis alone") {
    open("shape: {type: box, size: [1, 1, 1]}\n");
    const float metre = 2 * (dot("shape/size/0").x - dot("shape/size/1").x);
    user.drag(dot("shape/size/0"), dot("shape/size/0") + glm::vec2(0.25F * metre, 40));
    CHECK_NEAR(vectorAt("shape/size"), glm::vec3(1.5F, 1, 1), 0.03);
}

TEST_CASE_FIXTURE(OpenView, "a camera is aligned to the view, which an axis has turned") {
    user.choose("menu/File", "New scene");
    user.click("axis/X");
    user.click("item/camera");
    user.choose("View", "Align the selected camera to the view");
    const Camera& camera = *user.workspace().preview.scene().camera;
    CHECK_NEAR(camera.rotation() * glm::vec3(0, 0, -1), glm::vec3(-1, 0, 0), 0.01);
    CHECK_GT(camera.position().x, 5);

    const glm::vec2 aligned = user.place("axis/Z");
    user.choose("View", "Front");
    CHECK_GT(glm::distance(user.place("axis/Z"), aligned), 10);
    user.choose("View", "Look through the camera");
    CHECK_NEAR(user.place("axis/Z"), aligned, 0.5);
}

TEST_CASE_FIXTURE(OpenView, "a floor by day or by night changes the picture, and neither the file nor the particles") {
    user.open(
        folder.write("a.emitter.yaml", "version: 1\nemission: {rate: 20}\nshape: {type: cone}\nstart: {speed: 1}\n"));
    const std::string text = user.text();
    user.wait(20);
    user.press(' ');
    const std::string hash = user.reads("hash/");
    const auto floorIn = [this](const char* stage) {
        user.choose("Stage", stage);
        const glm::ivec2 place = user.place("view", {0.1F, 0.9F});
        return user.look().at(place.x, place.y).g;
    };
    CHECK_GT(floorIn("Floor by day"), 100);
    CHECK_LT(floorIn("Floor by night"), 60);
    CHECK_EQ(user.text(), text);
    CHECK((!hash.empty() && user.reads("hash/") == hash));
}

TEST_CASE_FIXTURE(OpenView, "a whole effect has a dot for its target, which in a scene changes the node's value") {
    open("parameters: {goal: [1, 1, 0]}\naffectors: [{type: home, target: $goal, space: world}]\n");
    user.click("item/a");
    user.drag(dot("goal"), dot("goal") - glm::vec2(0, 30));
    CHECK_GT(numberAt("parameters/goal/1"), 1.05F);

    user.open(folder.write("b.scene.yaml",
                           "version: 1\nnodes: [{type: camera, position: [0, 1, 6]},\n"
                           "        {type: effect, file: a.emitter.yaml, position: [-1, 0, 0]}]\n"));
    user.click("item/a");
    user.drag(dot("goal"), user.place("view"));
    CHECK_NEAR(vectorAt("nodes/1/parameters/goal"), glm::vec3(0, 1, 0), 0.03);
}

TEST_CASE_FIXTURE(OpenView,
                  "an effect is carried along a path whose points are dragged, or in a walking figure's hand") {
    user.open(folder.write("a.emitter.yaml", "version: 1\nemission: {rate: 60}\nstart: {lifetime: 9}\n"));
    const std::string text = user.text();
    const auto extentAfter = [this](double seconds) {
        user.workspace().preview.seek(seconds);
        Box box{glm::vec3(forever), glm::vec3(-forever)};
        for (const Particle& particle : user.workspace().preview.effects().at(0)->particles())
            box = {glm::min(box.min, particle.position), glm::max(box.max, particle.position)};
        return box;
    };
    user.choose("Stage", "Along a path");
    CHECK_NEAR(extentAfter(3).max, glm::vec3(1.8F, 0, 1.2F), 0.02);
    user.hover(user.place("view"));
    user.turnWheel(-6);
    user.drag(dot("path/0"), dot("path/0") + glm::vec2(50, 0));
    CHECK_GT(extentAfter(3).max.x, 2.1F);

    user.choose("Stage", "In a walking figure's hand");
    const Box carried = extentAfter(7);
    CHECK((carried.min.y > 1 && carried.max.y < 1.5F && carried.max.x - carried.min.x > 3.6F));
    CHECK_EQ(user.text(), text);
    user.choose("Stage", "Floor by day");
    user.picture("figure", 1.5);
}

}  // namespace
}  // namespace test
