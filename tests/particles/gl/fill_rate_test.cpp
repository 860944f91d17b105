#include <fmt/format.h>

#include "framing.h"
#include "support/canvas.h"

using namespace test;

namespace {

/// Draws, and counts the fragments that pass the depth test.
double fragmentsOf(Canvas& canvas, const World& world, const View& view, const DrawOptions& options = {}) {
    const gl::Object<gl::Kind::Query> query(canvas.context);
    canvas.clear();
    glBeginQuery(GL_SAMPLES_PASSED, query);
    canvas.renderer.draw(world, view, options);
    glEndQuery(GL_SAMPLES_PASSED);
    canvas.add(World());
    GLuint passed = 0;
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &passed);
    return passed;
}

/// Even smoke behind a slanted, solid black bar.
Effect smokeBehindBar(bool isHalved, const std::string& blend = "alpha") {
    const std::string one = "emission: {bursts: [{count: 1}]}";
    return effectOf(fmt::format(
        "{{{0}, start: {{size: 0.5, stretch: [1, 9], rotation: 20, color: '#000'}}, render: {{texture: "
        "'builtin:square', blend: opaque}}}}, {{{0}, offset: [0, 0, -1], start: {{size: 9, color: '#ffffff80'}}, "
        "render: {{texture: 'builtin:square', blend: {1}, half_resolution: {2}}}}}",
        one, blend, isHalved));
}

}  // namespace

TEST_CASE("trimming shades at least 30% fewer fragments over the library, with the same pictures") {
    constexpr int pixels = 720;
    Canvas whole({.trimsQuads = false}, GL_RGBA16F, 1, pixels);
    Canvas trimmed({}, GL_RGBA16F, 1, pixels);
    glm::dvec2 fragments(0);
    for (const auto& entry : std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/assets/effects")) {
        if (!entry.is_regular_file()) continue;
        INFO(entry.path().string());
        Rig rig(loadEffect(entry.path()).value());
        const Box box = rig.play(0.4).world.bounds(rig.handle).value_or(tools::emptyStage);
        Camera camera;
        camera.aspect = 1;
        const glm::vec3 middle = tools::middleOf(box);
        tools::aim(camera, box, tools::eyeToSee(box, camera, middle, glm::normalize(glm::vec3(0, 0.3F, 1))), middle);
        const glm::dvec2 own(fragmentsOf(whole, rig.world, camera.view()),
                             fragmentsOf(trimmed, rig.world, camera.view()));
        CHECK_GT(own.y, 0);
        fragments += own;
        // Each quad leaves out about half a step, and several may overlap. Vertices snap to fractions of a pixel, which
        // shows in a few pixels of the smallest and brightest quads.
        CHECK_LE(differenceOf(trimmed.picture, whole.picture), 12);
        CHECK_LE(pixelsUnlike(trimmed.picture, whole.picture), pixels * pixels / 10000);
    }
    CHECK_LE(fragments.y / fragments.x, 0.7);
}

TEST_CASE("at half resolution, smoke keeps the edges of what is before it, with samples too") {
    for (const int samples : {1, 4}) {
        Canvas canvas({}, GL_RGBA8, samples);
        for (const char* blend : {"alpha", "additive", "premultiplied"}) {
            INFO(std::string(blend), " with samples: ", samples);
            const Image full = canvas.draw(smokeBehindBar(false, blend)).picture;
            canvas.draw(smokeBehindBar(true, blend));
            CHECK_NEAR(canvas.color(), glm::vec3(0), step);
            CHECK_GT(canvas.color(2, side / 2).r, backdrop.r + 0.3F);
            // Where an edge leaves the picture, the texels for one of its sides may be missing.
            CHECK_LE(pixelsUnlike(canvas.picture, full), samples > 1 ? 2 : 0);
        }
    }
}

TEST_CASE("half resolution shades a quarter of the fragments, and then each pixel twice") {
    Canvas canvas;
    const auto layers = [](bool isHalved) {
        return emitterOf(
            fmt::format("emission: {{bursts: [{{count: 100}}]}}, start: {{size: 9, alpha: 0.01}}, render: "
                        "{{texture: 'builtin:square', half_resolution: {}}}",
                        isHalved));
    };
    CHECK_EQ(fragmentsOf(canvas, Rig(layers(false)).play(0.1).world, frontView()), 100 * side * side);
    const double halved = fragmentsOf(canvas, Rig(layers(true)).play(0.1).world, frontView());
    CHECK_GE(halved, 25 * side * side);
    CHECK_LE(halved, 27.25 * side * side);
}
