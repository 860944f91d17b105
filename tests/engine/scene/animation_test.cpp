#include <mote/scene.h>

#include "support/gltf_builder.h"

using namespace test;

namespace {

glm::vec3 placeOfBone(const ModelNode& node, std::string_view bone, glm::vec3 point = glm::vec3(0)) {
    return node.boneTransform(bone).value_or(glm::mat4(0)) * glm::vec4(point, 1);
}

Model skinnedSquare() {
    Gltf gltf;
    gltf.addSkinnedSquare();
    return gltf.model();
}

}  // namespace

TEST_CASE("clips interpolate as the glTF specification says: in steps, linearly, along the short arc, and by splines") {
    Gltf gltf;
    gltf.set("/nodes", R"([{"name": "a"}])");
    gltf.addClip("step", 0, "translation", "STEP", {1, 2, 3}, {1, 0, 0, 5, 0, 0, 9, 0, 0});
    gltf.addClip("linear", 0, "scale", "LINEAR", {1, 3}, {1, 1, 1, 5, 1, 1});
    // The second key is the negative of 120 degrees about z, which is the same turn.
    gltf.addClip("arc", 0, "rotation", "LINEAR", {0, 4}, {0, 0, 0, 1, 0, 0, -0.8660254F, -0.5F});
    gltf.addClip("spline", 0, "translation", "CUBICSPLINE", {0, 2},
                 {9, 9, 9, 1, 0, 0, 3, 0, 0, -2, 0, 0, 5, 0, 0, 9, 9, 9});
    gltf.addClip("", 0, "rotation", "CUBICSPLINE", {0, 1},
                 {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0});
    Scene scene;
    auto& node = scene.root().add<ModelNode>(gltf.model());
    const auto placeAt = [&](std::string_view clip, double time, glm::vec3 point) {
        REQUIRE(node.play(clip, {.fade = 0, .loop = false}));
        node.seekClip(time);
        return placeOfBone(node, "a", point);
    };
    for (const auto& [time, x] : std::map<double, float>{{0, 1}, {1.99, 1}, {2, 5}, {2.99, 5}, {7, 9}})
        CHECK_EQ(placeAt("step", time, {}).x, x);
    CHECK_NEAR(placeAt("linear", 1.5, {1, 0, 0}).x, 2, 1e-6);
    CHECK_NEAR(placeAt("arc", 1, {1, 0, 0}), glm::vec3(0.8660254, 0.5, 0), 1e-5);
    // (2t³ - 3t² + 1) v0 + d (t³ - 2t² + t) b0 + (-2t³ + 3t²) v1 + d (t³ - t²) a1, with t = 1/4 and d = 2.
    CHECK_NEAR(placeAt("spline", 0.5, {}).x, 0.84375 * 1 + 2 * 0.140625 * 3 + 0.15625 * 5 + 2 * -0.046875 * -2, 1e-5);
    CHECK_NEAR(placeAt("4", 0.5, {1, 0, 0}), glm::vec3(0, 1, 0), 1e-5);
    CHECK_FALSE(node.play("walk"));
    CHECK_EQ(node.model().clipLength("step"), 3);
}

TEST_CASE("a clip loops or holds at its speed, and says when it has passed a moment") {
    Scene scene;
    auto& node = scene.root().add<ModelNode>(skinnedSquare());
    node.play("lift", {.speed = 2});
    int passes = 0;
    int starts = 0;
    for (int frame = 0; frame < 13; frame++) {
        scene.update(0.125);
        node.play("lift", {.speed = 2});
        passes += node.hasJustPassed("lift", 0.9F) ? 1 : 0;
        starts += node.hasJustPassed("lift", 0) ? 1 : 0;
    }
    CHECK((passes == 3 && starts == 4 && node.clipTime() == 0.25 && !node.isClipFinished()));
    CHECK_NEAR(placeOfBone(node, "tip").y, 1.5, 1e-6);
    node.play("lift", {.loop = false});
    scene.update(5);
    CHECK(node.isClipFinished());
    CHECK_NEAR(placeOfBone(node, "tip").y, 3, 1e-6);
}

TEST_CASE("clips blend when switched, and a switch during a blend doesn't jump") {
    Scene scene;
    auto& node = scene.root().add<ModelNode>(skinnedSquare());
    node.play("lift");
    scene.update(0.25);
    node.play("slide", {.fade = 1});
    CHECK_NEAR(placeOfBone(node, "tip"), glm::vec3(0, 1.5, 0), 1e-6);
    scene.update(0.25);
    const glm::vec3 mixed = 0.75F * glm::vec3(0, 2, 0) + 0.25F * glm::vec3(0.5, 1, 0);
    CHECK_NEAR(placeOfBone(node, "tip"), mixed, 1e-6);
    node.play("", {.fade = 1});
    CHECK_NEAR(placeOfBone(node, "tip"), mixed, 1e-6);
    scene.update(0.5);
    CHECK_NEAR(placeOfBone(node, "tip"), (mixed + glm::vec3(0, 1, 0)) / 2.0F, 1e-6);
}

TEST_CASE("a node on a bone moves with it, survives a new model, and leaves it for another parent") {
    Scene scene;
    auto& node = scene.root().add<ModelNode>(skinnedSquare());
    node.setScale(glm::vec3(2));
    Node& torch = node.add();
    Node& flame = torch.add();
    flame.setPosition({0, 0, 1});
    CHECK((!torch.setBone("hand") && !flame.setBone("tip") && torch.setBone("tip")));
    CHECK_NEAR(flame.worldPosition(), glm::vec3(0, 2, 2), 1e-6);
    node.play("slide");
    scene.update(0.5);
    CHECK_NEAR(flame.worldPosition(), glm::vec3(2, 2, 2), 1e-6);
    node.setModel(Model());
    CHECK_NEAR(flame.worldPosition(), glm::vec3(0, 0, 2), 1e-6);
    node.setModel(skinnedSquare());
    CHECK_NEAR(flame.worldPosition(), glm::vec3(0, 2, 2), 1e-6);
    CHECK((torch.setParent(scene.root()) && torch.bone().empty()));
    CHECK_NEAR(flame.worldPosition(), glm::vec3(0, 2, 2), 1e-6);
}

TEST_CASE("keyframes ease, loop, wait and hold, and keep to a shifted origin") {
    using Keys = Curve<glm::vec3>;
    Scene scene;
    Node& looping = scene.root().add();
    Node& once = scene.root().add();
    looping
        .setAnimation(NodeAnimation{
            .duration = 4,
            .loop = true,
            .position = Keys{{{0, {-2, 0, 0}, Ease::Smooth}, {0.5F, {2, 0, 0}, Ease::Step}, {1, {7, 0, 0}}}},
            .rotation = Keys{{{0, {0, 0, 0}}, {1, {0, 720, 0}}}}})
        .check();
    once.setAnimation(
            NodeAnimation{.delay = 0.25F, .scale = Curve<PerAxis>{{{0, PerAxis(1), Ease::In}, {1, PerAxis(2)}}}})
        .check();
    CHECK(looping.position() == glm::vec3(-2, 0, 0));
    scene.update(0.5);
    CHECK_NEAR(looping.position().x, -2 + 4 * 0.15625, 1e-6);
    CHECK_NEAR(looping.rotation() * glm::vec3(1, 0, 0), glm::vec3(0, 0, -1), 1e-6);
    CHECK_NEAR(once.scale().y, 1.0935, 1e-3);  // CSS's ease-in at a quarter.
    scene.update(3);
    CHECK((looping.position().x == 2 && once.scale() == glm::vec3(2)));
    scene.shiftOrigin({100, 0, 0});
    scene.update(1.5);
    CHECK_NEAR(looping.position().x, -100, 1e-4);

    checkContains(once.setAnimation(NodeAnimation{.position = Keys{{{1, glm::vec3(0)}, {0, glm::vec3(0)}}}}).message(),
                  "keys must rise");
    checkContains(once.setAnimation(NodeAnimation{.duration = 0}).message(), "'duration' must be");
    CHECK(once.animation()->scale.has_value());
}

TEST_CASE("the scene's time scale slows all nodes but those on unscaled time") {
    struct Clock : Node {
        double seconds = 0;
        void onUpdate(double passed) override { seconds += passed; }
    };
    Scene scene;
    Node& hud = scene.root().add();
    hud.setUnscaledTime(true);
    const std::array clocks{&scene.root().add<Clock>(), &hud.add<Clock>()};
    for (Clock* clock : clocks)
        clock
            ->setAnimation(NodeAnimation{.duration = 8, .position = Curve<glm::vec3>{{{0, {0, 0, 0}}, {1, {8, 0, 0}}}}})
            .check();
    for (const float scale : {0.0F, 0.25F}) {
        scene.timeScale = scale;
        scene.update(1);
    }
    CHECK((clocks[0]->seconds == 0.25 && clocks[0]->position().x == 0.25F && scene.time() == 0.25));
    CHECK((clocks[1]->seconds == 2 && clocks[1]->position().x == 2));
}

TEST_CASE("nodes are updated in the order of their tree, however it came about") {
    struct Caller : MeshNode {
        Caller(std::string& calls, char letter) : MeshNode({}), log(calls), own(letter) {}
        void onUpdate(double seconds) override {
            MeshNode::onUpdate(seconds);
            log += own;
        }
        std::string& log;
        char own;
    };
    Scene scene;
    std::string calls;
    const auto order = [&] {
        scene.update(1);
        return std::exchange(calls, "");
    };
    Node& group = scene.root().add();
    Node& a = scene.root().add<Caller>(calls, 'a');
    Node& b = scene.root().add<Caller>(calls, 'b');
    CHECK_EQ(order(), "ab");
    a.add().add<Caller>(calls, 'c');
    Node& d = group.add<Caller>(calls, 'd');
    CHECK_EQ(order(), "dacb");
    a.setParent(b);
    CHECK_EQ(order(), "dbac");
    d.remove();
    group.add<Caller>(calls, 'e');
    CHECK_EQ(order(), "ebac");
}
