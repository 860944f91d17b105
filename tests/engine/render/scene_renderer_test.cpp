#include <mote/particle_nodes.h>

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

TEST_CASE("particles light the meshes, take the scene's light, and leave the overlay without tone mapping") {
    needContext();
    Scene scene;
    scene.ambient = {0, 0, 0};
    scene.root().add<MeshNode>("builtin:cube").setPosition({0, 0, -0.5});
    scene.root()
        .add<EffectNode>(oneParticle("size: 0, color: '#0f0'", "", "offset: [0, 0, 10], render: {light: 30}"))
        .play();
    scene.root()
        .add<EffectNode>(
            oneParticle("size: 0.2", "", "offset: [0.8, 0, 0], render: {lit: true, texture: 'builtin:square'}"))
        .play();
    scene.root()
        .add<EffectNode>(oneParticle("size: 4", "", "channel: overlay, render: {texture: 'builtin:square'}"))
        .play();
    scene.update(0.1);
    SceneRenderer renderer;
    renderer.render(scene, flatViewFrom({0, 0, 5}), {33, 33});
    const Image picture = renderer.capture();
    const auto lightAt = [&picture](int x) {
        const glm::vec3 color = glm::vec3(picture.at(x, 16)) / 255.0F;
        return Color{color.r, color.g, color.b}.linear();
    };
    CHECK_NEAR(lightAt(16), glm::vec3(0, 0.3, 0), 0.006);
    CHECK_NEAR(lightAt(29), glm::vec3(0, 0.15, 0), 0.006);
    CHECK(picture.at(0, 0) == Image::Pixel(255));

    View masked = flatViewFrom({0, 0, 5});
    masked.mask = 2;
    const RenderStats stats = renderer.render(scene, masked, {33, 33});
    CHECK((stats.meshes == 0 && stats.particles == 0));
}
