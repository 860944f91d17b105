#include <fmt/format.h>

#include <glm/gtc/matrix_transform.hpp>

#include "darkroom.h"

using namespace test;

namespace {

/// A sun that is 60 degrees from head on, to the left: what is 0.5 m before z = 0 has its shadow 0.87 m to the right.
struct Sunlit : Darkroom {
    Sunlit() {
        sun.setEulerAngles({0, -60, 0});
        sun.castsShadows = true;
        sun.shadowDistance = 8;
    }

    MeshNode& addWall() {
        auto& wall = scene.root().add<MeshNode>(Mesh::plane());
        wall.setEulerAngles({90, 0, 0});
        wall.setScale(glm::vec3(50));
        return wall;
    }
    /// A square of 0.4 m whose right edge is at x = -0.4.
    MeshNode& addCaster() {
        auto& caster = addWall();
        caster.setPosition({-0.6F, 0, 0.5F});
        caster.setScale(glm::vec3(0.4F));
        return caster;
    }
    void play(const Effect& effect) {
        scene.root().add<EffectNode>(effect).play();
        scene.update(0.1);
    }

    void checkShadow(float lit = 0.5F) {
        render();
        const float right = -0.4F + 0.5F * std::sqrt(3.0F);
        for (const glm::vec2 inside :
             {glm::vec2(right - 0.04F, 0), glm::vec2(right - 0.36F, 0), glm::vec2(0.3F, 0.18F)})
            CHECK_NEAR(lightAt(inside).r, 0, 0.003);
        for (const glm::vec2 outside :
             {glm::vec2(right + 0.04F, 0), glm::vec2(right - 0.45F, 0), glm::vec2(0.3F, 0.22F)})
            CHECK_NEAR(lightAt(outside).r, lit, 0.01);
    }

    LightNode& sun = addSun(1);
};

const std::string squareKeys = "texture: 'builtin:square', facing: fixed, normal: [0, 0, 1]";

}  // namespace

TEST_CASE("a shadow's edge lies where the geometry puts it, and is soft") {
    Sunlit room;
    room.addWall();
    MeshNode& caster = room.addCaster();
    room.checkShadow();
    // No surface shades itself, at a fine or a coarse map.
    for (const int size : {2048, 256}) {
        room.renderer.settings.shadowMapSize = size;
        room.render();
        for (int x = -99; x < 100; x++) CHECK_NEAR(room.lightAt({static_cast<float>(x) / 100, -0.7F}).r, 0.5, 0.006);
    }
    int between = 0;
    for (int y = 0; y < 50; y++)
        between += std::abs(room.lightAt({0.1F, static_cast<float>(y) / 100}).r - 0.25F) < 0.2F ? 1 : 0;
    CHECK_GE(between, 5);

    // What the camera doesn't see still casts.
    room.renderer.settings.shadowMapSize = 2048;
    caster.setPosition(caster.position() + 20.0F * glm::vec3(-std::sqrt(0.75F), 0, 0.5F));
    room.checkShadow();
    caster.castsShadows = false;
    CHECK_NEAR(room.render().lightAt({0.3F, 0}).r, 0.5, 0.01);
}

TEST_CASE("a shadow takes away only its own light") {
    Sunlit room;
    room.addWall();
    room.addCaster();
    room.addSun(0.1F);
    CHECK_NEAR(room.render().lightAt({0.3F, 0}).r, 0.1, 0.005);
    room.sun.intensity = 0.5F;
    room.sun.castsShadows = false;
    CHECK_NEAR(room.render().lightAt({0.3F, 0}).r, 0.35, 0.01);
}

TEST_CASE("opaque particles cast shadows, and transparent ones don't") {
    for (const std::string backend : {"cpu", "gpu"}) {
        if (backend == "gpu" && !Canvas().renderer.gpu().isAvailable) continue;  // OpenGL 3.3
        Sunlit room;
        room.addWall();
        room.scene.system<ParticleSystem>();
        room.renderer.preload(room.scene);
        const std::string keys = fmt::format("backend: {}, offset: [-0.6, 0, 0.5], render: {{{}", backend, squareKeys);
        room.play(oneParticle("size: 0.4", "", keys + "}"));
        CHECK_NEAR(room.render().lightAt({0.3F, 0}).r, 0.5, 0.01);
        room.play(oneParticle("size: 0.4", "", keys + ", blend: opaque}"));
        room.checkShadow();
    }
}

TEST_CASE("lit particles take shadows pixel by pixel, and others don't") {
    Sunlit puff;
    puff.sun.intensity = 0.5F;
    puff.addCaster();
    puff.play(oneParticle("size: 2", "", "render: {" + squareKeys + "}"));
    CHECK_GT(puff.render().lightAt({0.3F, 0}).r, 0.6);
    puff.play(oneParticle("size: 2", "", "render: {layer: 1, lit: true, " + squareKeys + "}"));
    CHECK_EQ(puff.render().lightAt({0.3F, 0}).r, 0);
    CHECK_NEAR(puff.lightAt({0, 0.6F}).r, 0.25, 0.01);

    Sunlit solid;
    solid.addCaster();
    solid.play(oneParticle(
        "size: 2", "",
        "offset: [0, 0, -1], render: {lit: true, blend: opaque, mesh: 'builtin:cube', " + squareKeys + "}"));
    solid.checkShadow();
}

TEST_CASE("a host draws opaque particles into its own shadow map, and gives that to lit ones") {
    Canvas canvas;
    const gl::Texture map(canvas.context);
    const gl::Framebuffer framebuffer(canvas.context);
    glBindTexture(GL_TEXTURE_2D, map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, 512, 512, 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, 512, 512);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);

    World world;
    world.spawn(oneParticle("size: 0.4", "", "offset: [0, 0, 2], render: {blend: opaque, " + squareKeys + "}"));
    world.spawn(oneParticle("size: 2", "", "render: {lit: true, " + squareKeys + "}"));
    world.update(0.1);
    // A lamp twice as far from the puff as from the caster doubles the shadow.
    const View lamp{glm::translate(glm::mat4(1), {0, 0, -4}), glm::perspective(0.9F, 1.0F, 0.5F, 10.0F)};
    CHECK_EQ(canvas.renderer.draw(world, lamp, {.opaqueOnly = true}).particles, 1);
    const std::array lights{Light{.position = {0, 0, 4}, .color = glm::vec3(17), .castsShadows = true}};
    View view = frontView();
    view.ambient = glm::vec3(0.1F);
    view.lights = lights;
    view.shadowMap = {map, lamp.projection * lamp.view};
    canvas.draw(world, view);
    CHECK_NEAR(canvas.colorAt({0.35F, 0}), glm::vec3(0.1F), step);
    CHECK_NEAR(canvas.colorAt({0.45F, 0}), glm::vec3(0.6F), step);
}

TEST_CASE("a spot light shines within its cone, and fades over its soft edge") {
    Sunlit room;
    room.addWall();
    room.sun.remove();
    auto& spot = room.scene.root().add<LightNode>(LightNode::Type::Spot, Color{}, 0.5F);
    spot.setPosition({0, 0, 1});
    spot.spotAngle = 80;
    spot.spotSoftness = 0.5F;
    // The fraction of what a point light would give there.
    const auto fractionAt = [&room](float degrees) {
        const float angle = glm::radians(degrees);
        return room.lightAt({0, std::tan(angle)}).r / (0.5F * std::pow(std::cos(angle), 3.0F));
    };
    room.render();
    CHECK_NEAR(glm::vec4(fractionAt(0), fractionAt(19), fractionAt(31.5F), fractionAt(41)), glm::vec4(1, 1, 0.5, 0),
               0.05);
    spot.setEulerAngles({0, 180, 0});
    CHECK_EQ(room.render().lightAt().r, 0);
}
