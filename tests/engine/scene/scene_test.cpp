#include <mote/scene.h>

#include "support/support.h"

using namespace test;

TEST_CASE("world transforms follow every ancestor's changes") {
    Scene scene;
    Node& parent = scene.root().add();
    Node& leaf = parent.add().add();
    leaf.name = "leaf";
    leaf.setPosition({1, 0, 0});
    CHECK(leaf.worldPosition() == glm::vec3(1, 0, 0));
    parent.setEulerAngles({0, 90, 0});
    parent.setScale(glm::vec3(2));
    scene.root().setPosition({0, 5, 0});
    CHECK_NEAR(leaf.worldPosition(), glm::vec3(0, 5, -2), 1e-5);
    CHECK_EQ(scene.root().find("leaf"), &leaf);

    CHECK_FALSE(parent.setParent(leaf));
    const glm::mat4 before = leaf.worldTransform();
    CHECK(leaf.setParent(scene.root()));
    for (int column = 0; column < 4; column++) CHECK_NEAR(leaf.worldTransform()[column], before[column], 1e-5);
}

TEST_CASE("cameras project by their field of view or height, whatever their scale") {
    Scene scene;
    auto& camera = scene.root().add<Camera>();
    camera.setPosition({5, 0, 0});
    camera.setScale(glm::vec3(3));
    camera.lookAt({0, 0, 0});
    camera.fieldOfView = 90;
    camera.aspect = 2;
    camera.height = 4;
    const auto onScreen = [&camera] {
        const glm::vec4 clip = camera.view().projection * camera.view().view * glm::vec4(0, 1, -2, 1);
        return glm::vec2(clip) / clip.w;
    };
    CHECK_NEAR(onScreen(), glm::vec2(0.2F), 1e-5);
    camera.projection = Camera::Projection::Orthographic;
    CHECK_NEAR(onScreen(), glm::vec2(0.5F), 1e-5);
    CHECK_EQ(scene.camera, &camera);
    camera.remove();
    CHECK_EQ(scene.camera, nullptr);
}

TEST_CASE("a node may remove itself and its parent during an update") {
    struct Quitter : Node {
        void onUpdate(double /*seconds*/) override {
            remove();
            parent()->remove();
        }
    };
    Scene scene;
    Node& parent = scene.root().add();
    parent.add<Quitter>();
    parent.add<Quitter>();
    scene.update(0.1);
    CHECK(scene.root().children().empty());
}

TEST_CASE("when most of very many siblings leave, during an update or outside one, the rest keep their order") {
    struct Leaver : Node {
        void onUpdate(double /*seconds*/) override { remove(); }
    };
    constexpr int count = 300'000;
    Scene scene;
    std::vector<Node*> staying;
    std::vector<Node*> leavingLater;
    for (int i = 0; i < count; i++) {
        if (i % 2 == 0) {
            scene.root().add<Leaver>();
        } else {
            (i % 1000 == 1 ? staying : leavingLater).push_back(&scene.root().add());
        }
    }
    scene.update(0.1);
    CHECK_EQ(scene.root().children().size(), count / 2);
    for (Node* node : leavingLater) node->remove();
    staying.push_back(&scene.root().add());
    const std::span<const std::unique_ptr<Node>> children = scene.root().children();
    CHECK_EQ(children.size(), count / 1000 + 1);
    CHECK(std::equal(children.begin(), children.end(), staying.begin(), staying.end(),
                     [](const std::unique_ptr<Node>& child, const Node* expected) { return child.get() == expected; }));
}
