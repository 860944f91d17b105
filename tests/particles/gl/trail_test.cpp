#include <fmt/format.h>

#include "support/canvas.h"

using namespace test;

namespace {

/// A solid white ribbon 0.25 wide through these points, with the last as its head.
Canvas& drawRibbon(Canvas& canvas, const std::vector<glm::vec2>& points, const std::string& color = "'#fff'") {
    Rig rig(emitterOf(
        "start: {size: 0}, trail: {mode: ribbon, width: 0.25, texture: 'builtin:square', color: " + color + "}"));
    for (const glm::vec2 point : points)
        rig.world.emit(rig.handle, std::array{ParticleDef{.position = glm::vec3(point, 0)}});
    return canvas.draw(rig.world);
}

}  // namespace

TEST_CASE("a trail reaches back for its lifetime, with its width and its colours from head to tail") {
    Canvas canvas;
    canvas.background = glm::vec3(0);
    Rig rig(oneParticle("size: 0, velocity: [2, 0, 0]", "",
                        "offset: [-1.5, 0, 0], trail: {lifetime: 0.5, width: 0.5, texture: 'builtin:square', color: "
                        "[[0, '#f00'], [1, '#00f']]}"));
    CHECK_NEAR(canvas.draw(rig.play(1).world).covered(), glm::vec4(-0.5, -0.25, 0.5, 0.25), 1e-6);
    const float share = 0.5F - 8.5F / 32;
    CHECK_NEAR(canvas.color(40), glm::vec3(1 - share, 0, share), step);
}

TEST_CASE("a trail's texture runs from its head, stretched or tiled") {
    const TempFolder folder;
    Image halves(16, 4, {0, 0, 255, 255});
    for (int n = 0; n < 32; n++) halves.at(n % 8, n / 8) = {255, 0, 0, 255};
    savePng(halves, folder / "halves.png").check();
    Canvas canvas;
    const auto reds = [&](const std::string& uv) {
        Rig rig(oneParticle(
            "size: 0, velocity: [2, 0, 0]", "",
            fmt::format("offset: [-1, 0, 0], trail: {{lifetime: 1, width: 1, color: '#fff', texture: '{}', {}}}",
                        (folder / "halves.png").string(), uv)));
        canvas.draw(rig.play(1).world);
        return glm::vec4(canvas.color(56).r, canvas.color(40).r, canvas.color(24).r, canvas.color(8).r);
    };
    CHECK_NEAR(reds("uv: stretch"), glm::vec4(1, 1, 0, 0), step);
    CHECK_NEAR(reds("uv: tile, tile_length: 1"), glm::vec4(1, 0, 1, 0), step);
}

TEST_CASE("a sharp turn has no gap, and no spike") {
    Canvas canvas;
    for (const float degrees : {30.0F, 90.0F, 115.0F, 125.0F, 150.0F, 180.0F, -90.0F, -140.0F}) {
        INFO(degrees);
        const glm::vec2 onward(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
        drawRibbon(canvas, {{-0.8, 0}, {0, 0}, onward * 0.8F});
        // Whatever lies between the outer corners of the two bands' ends is covered.
        const glm::vec2 before(0, degrees > 0 ? -0.125F : 0.125F);
        const glm::vec2 after = glm::vec2(onward.y, -onward.x) * (degrees > 0 ? 0.125F : -0.125F);
        for (float share = 0.2F; share < 0.9F; share += 0.1F)
            CHECK_NEAR(canvas.colorAt(glm::mix(before, after, share) * 0.8F - glm::vec2(0.02F, 0)), glm::vec3(1), step);
        CHECK_LT(canvas.covered().z, std::max(onward.x * 0.8F, 0.0F) + 0.26F);
    }
    // A mitre neither leaves out nor doubles a pixel.
    drawRibbon(canvas, {{-0.8, 0}, {0, 0}, {0, 0.8}}, "'#ffffff66'");
    for (int n = 0; n < 64; n++) CHECK_NEAR(canvas.color(28 + n % 8, 28 + n / 8), 0.4F + backdrop * 0.6F, step);
}

TEST_CASE("nothing joins one particle's trail to the next") {
    Rig rig(emitterOf("start: {size: 0}, trail: {width: 0.1, color: '#fff'}"));
    for (const float y : {-0.5F, 0.5F})
        rig.world.emit(rig.handle,
                       std::array{ParticleDef{.position = glm::vec3(-0.5F, y, 0), .velocity = glm::vec3(2, 0, 0)}});
    Canvas canvas;
    canvas.draw(rig.play(0.5).world);
    for (int x = 0; x < side; x++) CHECK_NEAR(canvas.color(x), backdrop, step);
    CHECK_GT(canvas.colorAt({0, 0.5}).r, 0.7);
    CHECK_GT(canvas.colorAt({0, -0.5}).r, 0.7);
    CHECK_EQ(canvas.stats.drawCalls, 1);
}

TEST_CASE("a ribbon with `across` lies along the emitter's axis, whatever the camera does") {
    Rig rig(
        emitterOf("emission: {rate: 30}, start: {size: 0}, trail: {mode: ribbon, width: 1, across: [0, 0, 1], color: "
                  "'#fff', texture: 'builtin:square'}"));
    const glm::mat4 tilt = turned(30, {1, 0, 0});
    rig.world.teleport(rig.handle, at({-0.5, 0, 0}) * tilt);
    rig.play(0.5, 60, [&](double time) { rig.world.setTransform(rig.handle, at({2 * time - 0.5, 0, 0}) * tilt); });
    CHECK_NEAR(Canvas().draw(rig.world).covered(), glm::vec4(-0.5, -0.25, 0.5, 0.25), 1e-6);
}

TEST_CASE("the middle of a texture runs straight along a trail that tapers") {
    Image halves(4, 256, {0, 0, 255, 255});
    std::fill_n(halves.data(), 4 * 128, Image::Pixel(255, 0, 0, 255));
    EffectDef definition =
        emitterOf("start: {size: 0}, trail: {mode: ribbon, width: [[0, 3], [1, 0]], color: '#fff'}").definition();
    std::get<EmitterDef>(definition.emitters.front()).trail.value().texture = halves;
    Rig rig(Effect::create(definition).value());
    for (const float x : {-1.0F, -0.3F, 0.4F, 1.0F})
        rig.world.emit(rig.handle, std::array{ParticleDef{.position = glm::vec3(x, 0, 0)}});
    Canvas canvas;
    canvas.draw(rig.world);
    const glm::vec3 above = canvas.color(40, 20);
    const glm::vec3 below = canvas.color(40, 44);
    CHECK_NEAR(above + below, glm::vec3(1, 0, 1), step);
    for (int x = 4; x < side; x++) {
        CHECK_NEAR(canvas.color(x, side / 2 - 1), above, step);
        CHECK_NEAR(canvas.color(x, side / 2), below, step);
    }
}

TEST_CASE("uv_scroll moves a trail's texture") {
    Image halves(16, 4, {0, 0, 255, 255});
    for (int n = 0; n < 32; n++) halves.at(n % 8, n / 8) = {255, 0, 0, 255};
    Canvas canvas;
    const auto reds = [&](const std::string& scroll) {
        EffectDef definition =
            oneParticle("size: 0, velocity: [2, 0, 0]", "",
                        "offset: [-1, 0, 0], trail: {lifetime: 1, width: 1, color: '#fff'}, render: {uv_scroll: " +
                            scroll + "}")
                .definition();
        std::get<EmitterDef>(definition.emitters.front()).trail.value().texture = halves;
        canvas.draw(Rig(Effect::create(definition).value()).play(1).world);
        return glm::vec4(canvas.color(56).r, canvas.color(40).r, canvas.color(24).r, canvas.color(8).r);
    };
    CHECK_NEAR(reds("[0, 0]"), glm::vec4(1, 1, 0, 0), step);
    CHECK_NEAR(reds("[0.25, 0]"), glm::vec4(0, 1, 1, 0), step);
}

TEST_CASE("trails and quads that cover each other in turn are drawn in their order, in few calls") {
    // Each pair is a see-through red trail with a green quad in front of it, and is a little to the right of the last.
    const Effect pair = oneParticle(
        "size: 0.5, color: '#00ff0080', velocity: [0, 6, 0]", "",
        "offset: [0, -0.6, 0], render: {texture: 'builtin:square'}, trail: {width: 0.5, texture: 'builtin:square'}");
    const Effect other = oneParticle(
        "size: 0.5, color: '#ff000080', velocity: [0, 6, 0]", "",
        "offset: [0, -0.6, 0], render: {texture: 'builtin:square'}, trail: {width: 0.5, texture: 'builtin:square'}");
    Canvas together;
    Canvas inTurn;
    inTurn.clear();
    World world;
    for (int i = 0; i < 50; i++) {
        const glm::mat4 place = at({i / 30.0 - 0.8, 0, i / 20.0});
        world.spawn(i % 2 == 0 ? pair : other, place);
        inTurn.add(Rig(i % 2 == 0 ? pair : other, place).play(0.1).world);
    }
    world.step(6);
    DrawList list;
    list.build(world, frontView());
    CHECK_EQ(list.batches().size(), 100);
    CHECK_EQ(together.draw(world).stats.drawCalls, 2);
    CHECK_EQ(together.stats.particles, 50);
    CHECK_NEAR(together.covered(), glm::vec4(-1, -0.6, 1, 0.25), 0.03);
    CHECK_EQ(differenceOf(together.picture, inTurn.picture), 0);
}
