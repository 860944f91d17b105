#include <glm/gtc/matrix_transform.hpp>
#include <thread>

#include "support/canvas.h"
#include "support/conventions.h"

namespace test {
namespace {

/// A lit mesh, a textured quad that is turned, a beam and a trail, none of them symmetrical.
Effect lopsided() {
    return effectOf(R"(
        {name: a, offset: [-0.4, 0.3, 0.2], emission: {bursts: [{count: 1}]}, start: {size: 0.5, rotation: [20, 30, 40]},
         render: {mesh: "builtin:cone", blend: opaque, lit: true}},
        {name: b, offset: [0.3, -0.2, -0.3], emission: {bursts: [{count: 1}]}, start: {size: 0.9, rotation: 30, color: "#ff8000"},
         render: {texture: "builtin:slash"}},
        {name: far, offset: [-1.2, 1, -1.6], emission: {bursts: [{count: 1}]}},
        {name: c, emission: {bursts: [{count: 1}]}, start: {size: 0.1, velocity: [3, 4, 1]}, trail: {lifetime: 1},
         render: {beam: {to: [-0.6, -0.7, 0]}}})");
}

TEST_CASE("each 3D convention gives the usual picture, through the cameras that such hosts have") {
    const Effect effect = lopsided();
    const glm::vec3 eye(1.5F, -1.2F, 2);
    Canvas canvas;
    for (const Convention& convention : conventions()) {
        for (const bool isOrthographic : {false, true}) {
            if (convention.settings.pixelsPerMetre > 0) continue;
            INFO(convention.name, ", orthographic: ", isOrthographic);
            const auto pictureOf = [&](const Convention& own) {
                const float metre = own.factors.x;
                const bool isLeft = own.settings.isLeftHanded;
                const Light lamp{own.point({2, 2, 2}), glm::vec3(9), 0.5F * metre};
                const glm::vec3 up = own.point(own.settings.up == Up::Z ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0));
                const auto lookAt = isLeft ? glm::lookAtLH<float, glm::defaultp> : glm::lookAtRH<float, glm::defaultp>;
                const auto perspective = isLeft ? glm::perspectiveLH<float> : glm::perspectiveRH<float>;
                const auto ortho = isLeft ? glm::orthoLH<float> : glm::orthoRH<float>;
                const View view{.view = lookAt(own.point(eye), glm::vec3(0), up),
                                .projection = isOrthographic ? ortho(-metre, metre, -metre, metre, 0, 9 * metre)
                                                             : perspective(0.8F, 1, 0.1F * metre, 9 * metre),
                                .ambient = glm::vec3(0.1F),
                                .lights = {&lamp, 1},
                                .fog = {{0, 0, 0}, 6 * metre}};
                Rig rig(effect, glm::mat4(1), own.settings);
                return canvas.draw(rig.play(0.1).world, view, {.farthest = 3.3F * metre}).picture;
            };
            checkAlike(pictureOf(convention), pictureOf({"", convention.usualSettings(), glm::vec3(1)}));
        }
    }
}

TEST_CASE(
    "a view matrix that zooms, and a left-handed camera in the usual world, show what the same usual camera does") {
    Canvas canvas;
    const View plain = viewFrom({0, 0, 3});
    const Image expected = canvas.draw(lopsided(), {plain.view, plain.projection * scaled({1.5F, 1.5F, 1})}).picture;
    checkAlike(canvas.draw(lopsided(), {scaled({1.5F, 1.5F, 1}) * plain.view, plain.projection}).picture, expected);
    const glm::mat4 mirror = scaled({1, 1, -1});
    checkAlike(canvas.draw(lopsided(), {mirror * plain.view, plain.projection * scaled({1.5F, 1.5F, -1})}).picture,
               expected);
}

struct InPixels {
    Canvas canvas;
    World world{{.pixelsPerMetre = 32}};
    View view = view2d({side, side});

    void place(const Effect& effect, glm::vec2 pixel) { world.spawn(effect, at({pixel, 0})); }
    Canvas& draw(const DrawOptions& options = {}) {
        world.update(0.1);
        return canvas.draw(world, view, options);
    }
};

TEST_CASE_FIXTURE(InPixels,
                  "a world in pixels shows the usual picture from the front, with its own zoom and scroll too") {
    const Effect effect =
        effectOf(R"({emission: {bursts: [{count: 1}]}, start: {size: 0.9, rotation: 30, velocity: [2, 3, 4]},
                                       render: {texture: "builtin:slash"}, trail: {lifetime: 1, width: 0.1}})");
    Rig usual(effect);
    const Image expected = canvas.draw(usual.play(0.1).world).picture;
    place(effect, {132, 232});
    view = view2d({side, side}, {100, 200});
    view.tilt = 0;
    checkAlike(draw().picture, expected);
    view.view = scaled({2, 2, 1}) * view.view;
    view.projection = glm::ortho(0.0F, 2.0F * side, 2.0F * side, 0.0F, 0.0F, 1.0F);
    checkAlike(canvas.draw(world, view).picture, expected);
}

TEST_CASE_FIXTURE(InPixels, "near_fade hides nothing in 2D, where the camera has no distance") {
    place(effectOf(R"({emission: {bursts: [{count: 1}]}, render: {texture: "builtin:square", near_fade: 5}})"),
          {side / 2, side / 2});
    CHECK_NEAR(draw().color(), glm::vec3(1), 0.01);
}

TEST_CASE_FIXTURE(InPixels, "the tilt shows what lies on the ground, decals too, and the depth buffer doesn't count") {
    for (const char* more : {"", ", decal: {depth: 0.2}"}) {
        const EffectHandle mark = world.spawn(quadOf("size: 1", std::string("facing: fixed") + more), at({32, 32, 0}));
        view.tilt = 0.5F;
        CHECK_NEAR(draw().covered(), glm::vec4(-0.5F, -0.25F, 0.5F, 0.25F), 0.04);
        canvas.clear();
        glClearDepth(0);
        glClear(GL_DEPTH_BUFFER_BIT);
        glClearDepth(1);
        CHECK_NEAR(canvas.add(world, view).color(), glm::vec3(1), step);
        world.destroy(mark);
    }
}

TEST_CASE_FIXTURE(InPixels, "effects are sorted by where they stand, and drawn by layer or by y between sprites") {
    const glm::vec3 red(1, 0, 0);
    const glm::vec3 green(0, 1, 0);
    // Red stands lower, though its particle has risen above green's.
    place(quadOf("size: 1, color: '#ff0000', velocity: [0, 4, 0]", ""), {32, 40});
    place(quadOf("size: 1, color: '#00ff00'", ""), {32, 32});
    place(quadOf("size: 2, color: '#000000'", "layer: -1"), {32, 50});
    CHECK_NEAR(draw().color(), green, step);
    view.sortsByY = true;
    CHECK_NEAR(canvas.draw(world, view).color(), red, step);
    view.yRange = {32, 40};
    CHECK_NEAR(canvas.draw(world, view).color(), green, step);
    CHECK_EQ(canvas.stats.particles, 1);
    view = view2d({side, side});
    view.layers = {-1, -1};
    CHECK_NEAR(canvas.draw(world, view).color(), glm::vec3(0), step);
}

TEST_CASE_FIXTURE(InPixels, "pixel snapping gives a quad whole cells of the grid") {
    place(quadOf("size: 0.35", ""), {29.3F, 34.6F});
    // 11.2 pixels become three cells of 4, from the corner (24, 28).
    CHECK_NEAR(draw({.pixelSnap = 4}).covered(), glm::vec4(-8, -8, 4, 4) / 32.0F, 1e-4);
}

TEST_CASE("without depth, a particle is drawn over a solid") {
    Canvas canvas;
    Rig rig(quadOf("size: 1", ""));
    rig.play(0.1);
    for (const bool usesDepth : {true, false}) {
        canvas.clear();
        glClearDepth(0);
        glClear(GL_DEPTH_BUFFER_BIT);
        glClearDepth(1);
        CHECK_NEAR(canvas.add(rig.world, frontView(), {.usesDepth = usesDepth}).color(),
                   usesDepth ? backdrop : glm::vec3(1), step);
    }
}

TEST_CASE("eased, bright orange stays orange where it would clip to yellow, with or without dual-source blending") {
    for (const bool isDualSource : {true, false}) {
        Canvas canvas({.usesDualSourceBlending = isDualSource});
        canvas.background = glm::vec3(0);
        const Effect fire = quadOf("size: 1, color: '#ff8020'", "blend: additive, intensity: 2");
        CHECK_NEAR(canvas.draw(fire).color(), glm::vec3(1, 1, 0.25F), step);
        const glm::vec3 eased = canvas.draw(fire, frontView(), {.easesBrightColors = true}).color();
        CHECK_NEAR(eased / eased.r, glm::vec3(1, 0.5F, 0.125F), 0.02);
        CHECK_GT(eased.r, 0.8F);
    }
}

TEST_CASE("a renderer can be made without an exception") {
    needContext();
    CHECK(ParticleRenderer::create().ok());
    std::thread([] { checkContains(ParticleRenderer::create().message(), "OpenGL"); }).join();
}

}  // namespace
}  // namespace test
