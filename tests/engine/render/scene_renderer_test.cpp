#include <mote/scene_renderer.h>

#include "support/context.h"
#include "support/support.h"

using namespace test;

TEST_CASE("meshes are lit by the cosine and the inverse square, in linear light") {
    needContext();
    Scene scene;
    scene.ambient = {0, 0, 0};
    scene.background = Color::hex(0x204060);
    scene.root().add<MeshNode>(std::make_shared<Mesh>(Mesh::cube()));
    auto& light = scene.root().add<LightNode>(LightNode::Type::Directional, Color{}, 0.8F);
    SceneRenderer renderer;
    const auto middle = [&] {
        renderer.render(scene, flatViewFrom({0, 0, 5}), {33, 33});
        return Color{static_cast<float>(renderer.capture().at(16, 16).r) / 255}.linear().r;
    };
    light.setEulerAngles({0, 60, 0});
    CHECK_NEAR(middle(), 0.4, 0.006);
    light.type = LightNode::Type::Point;
    light.setPosition({0, 0, 2.5});
    CHECK_NEAR(middle(), 0.2, 0.005);
    CHECK(renderer.capture().at(0, 0) == Image::Pixel(0x20, 0x40, 0x60, 255));

    // Far brighter than white, it glows beyond its edge.
    light.intensity = 100;
    CHECK_GT(middle(), 0.97);
    CHECK_GT(renderer.capture().at(5, 16).r, 0x30);
    CHECK_THROWS_AS(renderer.render(scene, {}, {0, 5}), Error);
}
