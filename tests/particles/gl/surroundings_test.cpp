#include <fmt/format.h>

#include "support/canvas.h"

using namespace test;

namespace {

/// A world with one square.
struct Card : Rig {
    Card(const std::string& start, const std::string& render, glm::vec3 place = glm::vec3(0),
         const Asset<Image>& texture = "builtin:square")
        : Rig(quadOf(start, render, texture), at(place)) {
        play(0.1);
    }
};

const glm::vec3 white(1);

}  // namespace

TEST_CASE("a soft particle fades by its distance to what is solid, in any kind of target and projection") {
    for (const int samples : {1, 4}) {
        Canvas canvas({}, samples > 1 ? GL_RGBA16F : GL_RGBA8, samples);
        for (const View& view : {frontView(), viewFrom({0, 0, 3})}) {
            const auto inFront = [&](float z) {
                return canvas.draw(Card("size: 9, color: '#000'", "blend: opaque").world, view)
                    .add(Card("size: 1", "soft: 0.8", {0, 0, z}).world, view)
                    .color();
            };
            CHECK_NEAR(inFront(0.2F), white * 0.25F, step);
            CHECK_NEAR(inFront(0.6F), white * 0.75F, step);
            CHECK_NEAR(inFront(1), white, step);
            CHECK_NEAR(canvas.draw(Card("size: 1", "soft: 0.8").world, view).color(), white, step);
        }
    }
}

TEST_CASE(
    "soft particles take the host's depth texture, or copy one with a stencil, and are hard with no depth at all") {
    Canvas canvas;
    canvas.background = glm::vec3(0);
    const gl::Texture depth(canvas.context);
    glBindTexture(GL_TEXTURE_2D, depth);
    // The front view runs from 0.1 to 2000, so this is 0.2 behind the origin.
    const std::vector<std::uint32_t> wall(std::size_t{side} * side, static_cast<std::uint32_t>(5.1 / 1999.9 * 0x1p24)
                                                                        << 8U);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, side, side, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                 wall.data());
    const Card card("size: 1", "soft: 0.8");
    View view = frontView();
    view.depthTexture = depth;
    CHECK_NEAR(canvas.draw(card.world, view).color(), white * 0.25F, step);

    canvas.clear();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, depth, 0);
    CHECK_NEAR(canvas.add(card.world).color(), white * 0.25F, step);
    canvas.target.bind();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, 0, 0);
    CHECK_NEAR(canvas.draw(card.world).color(), white, step);
}

TEST_CASE("near_fade fades a particle by its depth in front of the camera") {
    Canvas canvas;
    for (const float depth : {0.5F, 1.5F, 3.0F})
        CHECK_NEAR(canvas.draw(Card("size: 1", "near_fade: 2").world, viewFrom({0, 0, depth})).color(),
                   glm::mix(backdrop, white, std::min(depth / 2, 1.0F)), step);
}

TEST_CASE("a lit quad takes the ambient light and half of each light, and more on the side towards it") {
    Canvas canvas;
    std::vector<Light> lights{{.position = {0, 0, -1}, .color = {0.6F, 0, 0}, .isDirectional = true},
                              {.position = {0, 0, 2}, .color = {0, 3.4F, 0}}};
    View view = frontView();
    view.ambient = {0, 0, 0.3F};
    view.lights = lights;
    // Its own radius of 0.5 counts in the distance.
    CHECK_NEAR(canvas.draw(Card("size: 1", "lit: true").world, view).color(), glm::vec3(0.3, 0.5 * 3.4 / 4.25, 0.3),
               step);
    CHECK_NEAR(canvas.draw(Card("size: 1", "").world, view).color(), white, step);
    lights[0].position = {1, 0, 0};
    canvas.draw(Card("size: 1", "lit: true").world, view);
    CHECK_GT(canvas.colorAt({0.45, 0}).r, canvas.colorAt({-0.45, 0}).r + 0.3F);
}

TEST_CASE("a lit mesh is lit by the cosine, and by the light of other particles") {
    Canvas canvas;
    const std::array sun{Light{.position = {std::sqrt(3.0F), 0, 1}, .isDirectional = true}};
    View view = frontView();
    view.ambient = glm::vec3(0);
    view.lights = sun;
    Card cube("size: 0.1", "lit: true, mesh: 'builtin:cube'", {0, 0, -0.05F});
    CHECK_NEAR(canvas.draw(cube.world, view).color(), white * 0.5F, step);
    cube.world.spawn(oneParticle("size: 0, color: '#f00', alpha: 0.5", "", "render: {light: 20}"), at({0, 0, 10}));
    CHECK_NEAR(canvas.draw(cube.play(0.1).world, view).color(), glm::vec3(0.6, 0.5, 0.5), step);
}

TEST_CASE("fog takes paint towards its own colour, and added light away") {
    Canvas canvas;
    View view = frontView();
    view.fog = {{0, 1, 0}, 5};
    CHECK_NEAR(canvas.draw(Card("size: 1, color: '#f00'", "").world, view).color(), glm::vec3(0.5, 0.5, 0), step);
    CHECK_NEAR(canvas.draw(Card("size: 1, color: '#f00'", "glow: true").world, view).color(),
               backdrop + glm::vec3(0.5, 0, 0), step);
}

TEST_CASE("distortion shifts what is behind it up the slope of its alpha, and shows nothing of its own") {
    Image slope(64, 64);
    for (int n = 0; n < 4096; n++) slope.data()[n] = {255, 255, 255, std::lround((n % 64 + 0.5) / 64 * 255)};
    for (const int samples : {1, 4}) {
        Canvas canvas({}, GL_RGBA8, samples);
        Card scene("size: 0.5, color: '#f00'", "");
        // Its alpha rises by a half over half its width, so the picture is taken from 0.25 m to the right.
        scene.world.spawn(quadOf("size: 2", "distortion: 0.5", slope), at({0, 0, 1}));
        canvas.draw(scene.play(0.1).world);
        CHECK_NEAR(canvas.covered(), glm::vec4(-0.5, -0.25, 0, 0.25), 2.0 / 32);
        CHECK_NEAR(canvas.colorAt({-0.25, 0}), glm::vec3(1, 0, 0), step);
        CHECK_EQ(canvas.stats.drawCalls, 2);
    }

    Canvas canvas;
    const gl::Target copy(canvas.context, {side, side}, GL_RGBA8, false);
    canvas.draw(Card("size: 0.5, color: '#f00'", "").world).target.copyTo(copy.framebuffer());
    View view = frontView();
    view.colorTexture = copy.texture();
    CHECK_NEAR(canvas.draw(Card("size: 2", "distortion: -0.5", glm::vec3(0), slope).world, view).colorAt({0.4, 0}),
               glm::vec3(1, 0, 0), step);
}

TEST_CASE("a host's pane of glass is in front of the particles behind it, and behind those in front") {
    Rig rig(emitterOf("start: {size: 3}, render: {texture: 'builtin:square'}"));
    // The nearer one is so far to the side that it is further from the eye than the pane's middle is.
    rig.world.emit(rig.handle, std::array<ParticleDef, 2>{
                                   {{.position = glm::vec3(0, -0.1F, -1), .color = Color{1, 0, 0}},
                                    {.position = glm::vec3(1.4F, 0.1F, 0.1F), .color = Color{0, 0, 1, 0.4F}}}});
    const Card glass("size: 9, color: [0, 1, 0, 0.6]", "");
    const View view = viewFrom({0, 0, 3});
    const glm::vec3 expected = glm::vec3(0.4, 0.6, 0) * 0.6F + glm::vec3(0, 0, 0.4);
    Canvas canvas;
    CHECK_NEAR(canvas.draw(rig.world, view, {.nearest = 3})
                   .add(glass.world, view)
                   .add(rig.world, view, {.farthest = 3})
                   .color(),
               expected, step);

    // Water: depth counts down from y = 0.
    const glm::vec4 surface(0, -1, 0, 0);
    canvas.draw(rig.world, view, {.nearest = 0, .depthPlane = surface}).add(glass.world, view);
    CHECK_NEAR(canvas.add(rig.world, view, {.farthest = 0, .depthPlane = surface}).color(), expected, step);
}

TEST_CASE("each view draws the instances that its mask has a bit of, into its own viewport") {
    Card red("size: 1, color: '#f00'", "");
    red.world.setMask(red.world.spawn(quadOf("size: 1, color: '#0f0'", "")), 2);
    Canvas canvas;
    canvas.clear();
    View view = frontView();
    for (const int half : {0, 1}) {
        view.mask = 1U << static_cast<unsigned>(half);
        glViewport(half * side / 2, 0, side / 2, side);
        CHECK_EQ(canvas.renderer.draw(red.world, view).particles, 1);
    }
    canvas.picture = canvas.target.read();
    CHECK_NEAR(canvas.color(16), glm::vec3(1, 0, 0), step);
    CHECK_NEAR(canvas.color(48), glm::vec3(0, 1, 0), step);
}

TEST_CASE("the overlay is in pixels from the top left, upright, over everything, and the same for any camera") {
    Image arrow(8, 8, {0, 0, 255, 255});
    std::fill_n(arrow.data(), 32, Image::Pixel(0, 255, 0, 255));
    Card wall("size: 99, color: '#000'", "blend: opaque, layer: 9");
    wall.world.spawn(
        quadOf("size: 16, velocity: [0, 80, 0]", "near_fade: 5, soft: 5", arrow, "channel: overlay, offscreen: stop"),
        at({16, 8, 0}));
    wall.play(0.1);
    Canvas canvas;
    canvas.background = glm::vec3(0);
    for (const View& view : {frontView(), viewFrom({1, 2, -0.5F})}) {
        CHECK_NEAR(canvas.draw(wall.world, view).covered(), glm::vec4(-0.75, 0.25, -0.25, 0.75), 1e-6);
        CHECK_NEAR(canvas.color(16, 10), glm::vec3(0, 1, 0), step);
    }
    CHECK_NEAR(canvas.draw(wall.world, frontView(), {.overlay = false}).covered(), glm::vec4(0), 0);
    CHECK_NEAR(canvas.draw(wall.world, frontView(), {.nearest = 1}).covered(), glm::vec4(0), 0);
    wall.world.shiftOrigin({1000, 0, 0});
    CHECK_NEAR(canvas.draw(wall.world, frontView(), {.world = false}).covered(), glm::vec4(-0.75, 0.25, -0.25, 0.75),
               1e-6);
}

TEST_CASE("distortion with the host's colour texture wipes out no particle") {
    Canvas canvas;
    const gl::Target copy(canvas.context, {side, side}, GL_RGBA8, false);
    canvas.clear();
    canvas.target.copyTo(copy.framebuffer());
    View view = frontView();
    view.colorTexture = copy.texture();
    for (const std::string blend : {"opaque", "alpha"}) {
        Card card("size: 3, color: '#f00'", "blend: " + blend);
        card.world.spawn(quadOf("size: 2", "distortion: 0.2", {}), at({0, 0, 1}));
        card.play(0.1);
        CHECK_NEAR(canvas.draw(card.world, view).color(44), glm::vec3(1, 0, 0), step);
        CHECK_NEAR(canvas.draw(card.world, view, {.nearest = 4.5F}).add(card.world, view, {.farthest = 4.5F}).color(44),
                   glm::vec3(1, 0, 0), step);
    }
}

TEST_CASE("a camera that mirrors shows a solid's near side too") {
    const std::array lamp{Light{.position = {0, 0, 1}, .isDirectional = true}};
    View view = frontView();
    view.ambient = glm::vec3(0);
    view.lights = lamp;
    view.projection[1][1] *= -1;
    CHECK_NEAR(Canvas().draw(Card("size: 1", "lit: true, blend: opaque, mesh: 'builtin:cube'").world, view).color(),
               white, step);
}

TEST_CASE("a framebuffer with two draw buffers gets particles in its first, and keeps both") {
    Canvas canvas;
    canvas.clear();
    const std::array<GLenum, 2> buffers{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    glFramebufferTexture2D(GL_FRAMEBUFFER, buffers[1], GL_TEXTURE_2D, canvas.resolved.texture(), 0);
    glDrawBuffers(2, buffers.data());
    CHECK_NEAR(canvas.add(Card("size: 1", "").world).color(), white, step);
    canvas.target.bind();
    CHECK_EQ(gl::nameOf(GL_DRAW_BUFFER1), buffers[1]);
}

TEST_CASE("with several samples, no edge of a tiny lit mesh is brighter than its light") {
    Canvas canvas({}, GL_RGBA16F, 4);
    canvas.background = glm::vec3(0);
    const std::array lights{Light{.position = {0.6F, 0, 0.8F}, .color = glm::vec3(0.2F), .isDirectional = true}};
    View view = frontView();
    view.ambient = glm::vec3(0);
    view.lights = lights;
    canvas.draw(
        emitterOf("emission: {bursts: [{count: 1500}]}, shape: {type: box, size: [2, 2, 0]}, start: {size: 0.08, "
                  "rotation: {min: [0, 0, 0], max: [360, 360, 360]}}, render: {mesh: 'builtin:sphere', blend: opaque, "
                  "lit: true}"),
        view, {.linear = true});
    int brightest = 0;
    for (const Image::Pixel pixel : canvas.picture.pixels()) brightest = std::max<int>(brightest, pixel.r);
    CHECK_NEAR(brightest, 0.2 * 255, 3);
}

TEST_CASE("distortion reaches outside the host's scissor box, and copies a texture that is being drawn to") {
    Image slope(64, 64);
    for (int n = 0; n < 4096; n++) slope.data()[n] = {255, 255, 255, std::lround((n % 64 + 0.5) / 64 * 255)};
    const Card haze("size: 2", "distortion: 0.5", glm::vec3(0), slope);
    for (const bool namesTarget : {false, true}) {
        Canvas canvas;
        canvas.draw(Card("size: 0.5, color: '#f00'", "").world);
        View view = frontView();
        view.colorTexture = namesTarget ? canvas.target.texture() : 0;
        canvas.target.bind();
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, 0, 23, side);
        canvas.renderer.draw(haze.world, view);
        CHECK(glIsEnabled(GL_SCISSOR_TEST));
        glDisable(GL_SCISSOR_TEST);
        CHECK_NEAR(canvas.add(World()).colorAt({-0.4, 0}), glm::vec3(1, 0, 0), step);
    }
}
