#include <fmt/format.h>

#include "support/canvas.h"

using namespace test;

namespace {

/// The middle of the pixel that holds this point of the front view.
glm::vec2 pixelMiddle(glm::vec2 point) { return (glm::floor(point * 32.0F) + 0.5F) / 32.0F; }

/// Shows white as 1, and the background as 0.
struct DarkCanvas : Canvas {
    DarkCanvas() { background = glm::vec3(0); }

    /// Checks each pixel's red against the formula, unless that gives nothing, as it should near a hard edge.
    void checkAgainst(const std::function<std::optional<float>(glm::vec2)>& formula, double tolerance = 0.01) const {
        double worst = 0;
        int lit = 0;
        for (int n = 0; n < side * side; n++) {
            const glm::vec2 point = (glm::vec2(n % side, n / side) + 0.5F) / 32.0F - 1.0F;
            const std::optional<float> expected = formula(point);
            if (expected) worst = std::max(worst, double{std::abs(colorAt(point).r - *expected)});
            lit += expected > 0.0F ? 1 : 0;
        }
        CHECK_LE(worst, tolerance);
        CHECK_GT(lit, 30);
    }
};

/// `inside` within the shape and 0 outside it. `margin` is how far within it the point is.
std::optional<float> clearOfEdge(float margin, float inside = 1) {
    return std::abs(margin) < 0.02F ? std::nullopt : std::optional(margin > 0 ? inside : 0);
}

float turnsOf(glm::vec2 point) { return glm::fract(std::atan2(point.y, point.x) / glm::radians(360.0F)); }

/// Its left half is red, and its top half green.
Image redLeftGreenTop() {
    Image image(32, 32);
    for (int n = 0; n < 1024; n++) image.data()[n] = {n % 32 < 16 ? 255 : 0, n < 512 ? 255 : 0, 0, 255};
    return image;
}

Effect beamOf(const std::string& keys, const std::string& size = "0.25",
              const Asset<Image>& texture = "builtin:square") {
    return quadOf("size: " + size, "beam: {to: [1.5, 0, 0], " + keys + "}", texture, "offset: [-0.75, 0, 0]");
}

}  // namespace

TEST_CASE("a ring lies between its radii times the size, and its arc runs counter-clockwise from +X") {
    DarkCanvas canvas;
    canvas.draw(quadOf("size: 2", "ring: {inner: 0.2, outer: 0.45}"));
    canvas.checkAgainst([](glm::vec2 p) { return clearOfEdge(0.25F - std::abs(glm::length(p) - 0.65F)); });
    canvas.draw(quadOf("size: 1", "ring: {inner: 0, outer: 0.9, arc: 90}"));
    canvas.checkAgainst([](glm::vec2 p) { return clearOfEdge(std::min({p.x, p.y, 0.9F - glm::length(p)})); });
    canvas.draw(quadOf("size: 1, rotation: 90", "ring: {inner: 0, outer: 0.9, arc: 90}"));
    canvas.checkAgainst([](glm::vec2 p) { return clearOfEdge(std::min({-p.x, p.y, 0.9F - glm::length(p)})); });
    canvas.draw(quadOf("size: 1", "ring: {inner: 0, outer: 0.9, segments: 4}"));
    canvas.checkAgainst([](glm::vec2 p) { return clearOfEdge(0.9F - std::abs(p.x) - std::abs(p.y)); });
}

TEST_CASE("a ring's heights make a tube or a cone, which a third factor stretches") {
    DarkCanvas canvas;
    const std::string tube = "facing: fixed, ring: {inner: 0.5, outer: 0.5, inner_height: -0.25, outer_height: 0.25}";
    CHECK_NEAR(canvas.draw(quadOf("size: 1", tube)).covered(), glm::vec4(-0.5, -0.25, 0.5, 0.25), 1e-6);
    CHECK_NEAR(canvas.draw(quadOf("size: 1, stretch: [0.5, 1, 3]", tube)).covered(),
               glm::vec4(-0.25, -0.75, 0.25, 0.75), 1e-6);
    CHECK_NEAR(canvas.draw(oneParticle("size: 1", "{type: scale_over_life, value: 1, z: 2}", "render: {" + tube + "}"))
                   .covered(),
               glm::vec4(-0.5, -0.5, 0.5, 0.5), 1e-6);
    canvas.draw(quadOf("size: 1", "facing: fixed, ring: {inner: 0, outer: 0.75, outer_height: 0.75}"));
    canvas.checkAgainst([](glm::vec2 p) { return clearOfEdge(std::min(p.y - std::abs(p.x), 0.75F - p.y)); });
}

TEST_CASE("a ring's colour runs from inner to outer, its ends fade, and U goes around it") {
    DarkCanvas canvas;
    const std::string disc = "ring: {inner: 0.3, outer: 0.9, segments: 128, ";
    const auto marginOf = [](glm::vec2 p) { return 0.3F - std::abs(glm::length(p) - 0.6F); };
    canvas.draw(quadOf("size: 1", disc + "color: [[0, '#000'], [1, '#fff']]}"));
    canvas.checkAgainst([&](glm::vec2 p) { return clearOfEdge(marginOf(p), (glm::length(p) - 0.3F) / 0.6F); });
    canvas.draw(quadOf("size: 1", disc + "fade: [0.25, 0.5]}"));
    canvas.checkAgainst(
        [&](glm::vec2 p) {
            return clearOfEdge(marginOf(p), std::min({turnsOf(p) * 4, 1.0F, 2 - turnsOf(p) * 2}));
        },
        0.02);
    canvas.draw(quadOf("size: 1", disc + "}", redLeftGreenTop()));
    CHECK_NEAR(canvas.colorAt({0, 0.8F}), glm::vec3(1, 1, 0), step);
    CHECK_NEAR(canvas.colorAt({0, -0.4F}), glm::vec3(0, 0, 0), step);
    CHECK_NEAR(canvas.colorAt({0, -0.8F}), glm::vec3(0, 1, 0), step);
}

TEST_CASE("a ring's numbers vary over life") {
    DarkCanvas canvas;
    Rig rig(quadOf("size: 1, lifetime: 1", "ring: {inner: 0, outer: [[0, 0.25], [1, 1.25]], arc: [[0, 0], [1, 360]]}"));
    CHECK_NEAR(canvas.draw(rig.play(0.25).world).covered(), glm::vec4(0, 0, 0.5, 0.5), 1e-6);
    CHECK_NEAR(canvas.draw(rig.play(0.25).world).covered(), glm::vec4(-0.75, 0, 0.75, 0.75), 1e-6);
}

TEST_CASE("a beam is as wide as the size, from the particle to its target, from any side") {
    DarkCanvas canvas;
    for (const glm::vec3 eye : {glm::vec3(0, 0, 5), {0, 4, 3}, {0, -5, 0.1F}})
        CHECK_NEAR(canvas.draw(beamOf(""), flatViewFrom(eye)).covered(), glm::vec4(-0.75, -0.125, 0.75, 0.125), 1e-6);
    canvas.draw(beamOf("", "1", redLeftGreenTop()));
    CHECK_NEAR(canvas.colorAt({-0.5F, 0}).r, 1, step);
    CHECK_NEAR(canvas.colorAt({0.5F, 0}).r, 0, step);
}

TEST_CASE("a beam's target is measured in the emitter, the effect or the world") {
    DarkCanvas canvas;
    const auto endIn = [&](const std::string& space) {
        Rig rig(quadOf("size: 0.25", "beam: {to: [0.75, 0, 0], space: " + space + "}", "builtin:square",
                       "offset: [-0.5, 0, 0]"),
                at({-0.25F, 0, 0}));
        return canvas.draw(rig.play(0.1).world).covered().z;
    };
    CHECK_NEAR(glm::vec3(endIn("local"), endIn("effect"), endIn("world")), glm::vec3(0, 0.5, 0.75), 1e-6);
}

TEST_CASE("a beam tapers in a straight line, and bows in a parabola") {
    DarkCanvas canvas;
    for (const float way : {1.0F, -1.0F}) {
        canvas.draw(beamOf(fmt::format("taper: {}", way), "1"));
        canvas.checkAgainst([way](glm::vec2 p) {
            return clearOfEdge(std::min(0.75F - std::abs(p.x), (0.75F - p.x * way) / 3 - std::abs(p.y)));
        });
    }
    canvas.draw(beamOf("bow: 0.5", "0.1"));
    for (const float x : {-0.6F, -0.3F, 0.0F, 0.45F}) {
        const float y = 0.5F * (1 - x * x / (0.75F * 0.75F));
        CHECK_EQ(canvas.colorAt({x, y}).r, 1);
        CHECK_EQ(canvas.colorAt({x, y - 0.15F}).r + canvas.colorAt({x, y + 0.15F}).r, 0);
    }
}

TEST_CASE("a beam strays no further than its jitter, keeps its ends, and changes shape at its rate") {
    DarkCanvas canvas;
    Rig rig(beamOf("jitter: 0.3, jitter_rate: 2", "0.125"));
    rig.play(0.1);
    float furthest = 0;
    for (int shape = 0; shape < 8; shape++) {
        const Image early = canvas.draw(rig.world).picture;
        for (const float x : {-0.72F, 0.72F})
            CHECK_GT(canvas.colorAt({x, 0.04F}).r + canvas.colorAt({x, 0}).r + canvas.colorAt({x, -0.04F}).r, 0);
        CHECK_NEAR(glm::vec2(canvas.covered().x, canvas.covered().z), glm::vec2(-0.75F, 0.75F), 0.09);
        furthest = std::max({furthest, canvas.covered().w, -canvas.covered().y});
        CHECK(canvas.draw(rig.play(0.3).world).picture == early);
        CHECK_GT(pixelsUnlike(canvas.draw(rig.play(0.2).world).picture, early), 20);
    }
    CHECK_GT(furthest, 0.2);
    CHECK_LE(furthest, 0.3 + 0.0625 + 1.0 / 64);
}

TEST_CASE("branches fork off a beam, and leave its trunk as it is") {
    DarkCanvas canvas;
    canvas.draw(beamOf("branches: 6", "0.125"));
    canvas.checkAgainst([](glm::vec2 p) {
        return std::abs(p.x) < 0.74F && std::abs(p.y) < 0.06F ? std::optional(1.0F) : std::nullopt;
    });
    CHECK_GT(canvas.covered().w - canvas.covered().y, 0.2);
    CHECK_NEAR(canvas.covered().x, -0.75, 1e-6);
}

TEST_CASE("a decal lies on the solids within its depth, fades over the last quarter, and is nowhere else") {
    DarkCanvas canvas;
    World world;
    // Four black strips side by side, at different depths, and nothing behind the top quarter.
    const std::array depths{0.6F, -0.3F, -0.875F, 1.1F};
    for (std::size_t i = 0; i < depths.size(); i++) {
        world.spawn(quadOf("size: 0.5, stretch: [1, 3], color: '#000'", "blend: opaque"),
                    at({0.5F * static_cast<float>(i) - 0.75F, -0.25F, depths[i]}));
    }
    world.spawn(quadOf("size: 1.75", "decal: {depth: 1}"));
    world.update(0.1);
    canvas.draw(world);
    canvas.checkAgainst([](glm::vec2 p) {
        const float strength = p.x < 0 ? 1 : (p.x < 0.5F ? 0.5F : 0);
        return clearOfEdge(std::min({0.875F - std::abs(p.x), p.y + 0.875F, 0.5F - p.y}), strength);
    });
}

TEST_CASE("a decal's texture stays in its place on the solid, from any side") {
    DarkCanvas canvas;
    const auto pictureOf = [&](const std::string& render, float z) {
        World world;
        world.spawn(quadOf("size: 9, rotation: [90, 0, 0], color: '#000'", "blend: opaque, facing: fixed"));
        world.spawn(
            quadOf("size: 1.5, rotation: [90, 0, 0]", "facing: fixed, filter: nearest, " + render, redLeftGreenTop()),
            at({0, 0, z}));
        world.update(0.1);
        return canvas.draw(world, viewFrom({1.5F, 0.7F, 2})).picture;
    };
    const Image painted = pictureOf("depth_test: false", 0);
    checkAlike(pictureOf("decal: {depth: 1}", 0.5F), painted);
    CHECK_GT(pixelsUnlike(pictureOf("", 0.5F), painted), 100);
}

TEST_CASE("a fixed quad turns about all three axes, and a mesh stretches along all three") {
    DarkCanvas canvas;
    CHECK_NEAR(canvas.draw(quadOf("size: 1, rotation: [30, 0, 0]", "facing: fixed")).covered(),
               glm::vec4(-0.5, -0.25, 0.5, 0.25), 1e-6);
    Rig spun(quadOf("size: 1, spin: [90, 0, 0]", "facing: fixed"));
    CHECK_NEAR(canvas.draw(spun.play(1).world).covered(), glm::vec4(-0.5, -0.5, 0.5, 0.5), 1e-6);
    const Effect brick = quadOf("size: 0.5, stretch: [1, 2, 3]", "mesh: 'builtin:cube'");
    CHECK_NEAR(canvas.draw(brick).covered(), glm::vec4(-0.25, -0.5, 0.25, 0.5), 1e-6);
    CHECK_NEAR(canvas.draw(brick, flatViewFrom({5, 0, 0})).covered(), glm::vec4(-0.75, -0.5, 0.75, 0.5), 1e-6);
}

TEST_CASE("a mesh's vertex colours multiply the particle's") {
    const TempFolder folder;
    const auto file =
        folder.write("card.obj", "v -1 -1 0 1 0 1\nv 1 -1 0 0 1 1\nv 1 1 0 0 1 1\nv -1 1 0 1 0 1\nf 1 2 3 4\n");
    DarkCanvas canvas;
    canvas.draw(quadOf("size: 1, color: [1, 1, 0.4]", fmt::format("mesh: '{}'", file.string())));
    const float share = pixelMiddle({0.5F, 0}).x / 2 + 0.5F;
    CHECK_NEAR(canvas.colorAt({0.5F, 0}), glm::vec3(1 - share, share, 0.4F), step);
}

TEST_CASE("a smoothed trail bulges towards the circle that its points lie on") {
    DarkCanvas canvas;
    const auto drawWith = [&](int smoothing) {
        Rig rig(
            emitterOf(fmt::format("start: {{size: 0}}, trail: {{mode: ribbon, width: 0.1, texture: 'builtin:square', "
                                  "color: '#fff', smoothing: {}}}",
                                  smoothing)));
        for (const glm::vec2 point : {glm::vec2(0, -1), {1, 0}, {0, 1}, {-1, 0}})
            rig.world.emit(rig.handle, std::array{ParticleDef{.position = glm::vec3(point * 0.8F, 0)}});
        canvas.draw(rig.world);
        return glm::vec2(canvas.colorAt({0.4F, 0.4F}).r, canvas.colorAt({0.55F, 0.55F}).r);
    };
    CHECK_NEAR(drawWith(0), glm::vec2(1, 0), 0);
    CHECK_NEAR(drawWith(7), glm::vec2(0, 1), 0);
}

TEST_CASE("a trail that outlives its particle runs out towards the place of its death") {
    DarkCanvas canvas;
    const auto cometThat = [](const std::string& outlives) {
        return oneParticle("lifetime: 1, size: 0.75, velocity: [1, 0, 0]", "",
                           "offset: [-0.5, 0, 0], render: {texture: 'builtin:square'}, trail: {lifetime: 1, width: "
                           "0.25, color: '#fff', texture: 'builtin:square', outlives: " +
                               outlives + "}");
    };
    Rig rig(cometThat("true"));
    CHECK_NEAR(canvas.draw(rig.play(1.5).world).covered(), glm::vec4(0, -0.125, 0.5, 0.125), 1.0 / 32);
    CHECK_EQ(rig.play(0.6).counts().alive, 0);
    CHECK_NEAR(canvas.draw(Rig(cometThat("false")).play(1.5).world).covered(), glm::vec4(0), 0);
}

TEST_CASE("a ring starts at its angle, and its middle moves the texture's and the gradient's") {
    DarkCanvas canvas;
    canvas.draw(quadOf("size: 1", "ring: {inner: 0, outer: 0.9, start: 90, arc: 90}"));
    canvas.checkAgainst([](glm::vec2 p) { return clearOfEdge(std::min({-p.x, p.y, 0.9F - glm::length(p)})); });
    canvas.draw(quadOf(
        "size: 1", "ring: {inner: 0.1, outer: 0.9, middle: 0.75, segments: 128, color: [[0, '#000'], [1, '#fff']]}"));
    canvas.checkAgainst([](glm::vec2 p) {
        const float radius = glm::length(p);
        return clearOfEdge(0.4F - std::abs(radius - 0.5F), 0.5F + (radius - 0.7F) / (radius < 0.7F ? 1.2F : 0.4F));
    });
}

TEST_CASE("a quad that swivels keeps its own y axis, and is seen at its full width from any side of that") {
    DarkCanvas canvas;
    const std::string start = "size: 0.5, stretch: [1, 3], rotation: 90";
    const Effect blade = quadOf(start, "facing: fixed, normal: [0, 0, 1], swivel: true");
    for (const glm::vec3 eye : {glm::vec3(0, 0, 5), {0, 4, 3}, {0, -5, 0.1F}})
        CHECK_NEAR(canvas.draw(blade, flatViewFrom(eye)).covered(), glm::vec4(-0.75, -0.25, 0.75, 0.25), 1e-6);
    const View sixtyDegreesRound = flatViewFrom({std::sqrt(3.0F), 0, 1});
    CHECK_NEAR(canvas.draw(blade, sixtyDegreesRound).covered(), glm::vec4(-0.375, -0.25, 0.375, 0.25), 1e-6);
}

TEST_CASE("sides says which faces of a mesh show") {
    const TempFolder folder;
    const auto card = folder.write("card.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
    DarkCanvas canvas;
    const auto frontAndBack = [&](const std::string& sides) {
        const Effect effect = quadOf("size: 1", fmt::format("mesh: '{}', sides: {}", card.string(), sides));
        const float front = canvas.draw(effect).color().r;
        return glm::vec2(front, canvas.draw(effect, flatViewFrom({0, 0, -5})).color().r);
    };
    CHECK_NEAR(frontAndBack("auto"), glm::vec2(1, 1), 0);
    CHECK_NEAR(frontAndBack("front"), glm::vec2(1, 0), 0);
    CHECK_NEAR(frontAndBack("back"), glm::vec2(0, 1), 0);
    const Effect glass = quadOf("size: 1, alpha: 0.5", "mesh: 'builtin:cube', sides: both");
    CHECK_NEAR(canvas.draw(glass).color(20, 30).r, 0.75, step);
}

TEST_CASE("a ribbon that isn't split joins the children of all parents, and one that swivels turns about its axis") {
    DarkCanvas canvas;
    const auto drawn = [&](const std::string& keys, glm::vec3 eye) {
        Rig rig(
            effectOf("{emission: {rate: 4}, duration: 0.4, start: {alpha: 0}, shape: {type: line, start: [-0.5, 0, 0], "
                     "end: [0.5, 0, 0], steps: 2}, "
                     "sub_emitters: [{when: birth, emitter: point, count: 1}]}, "
                     "{name: point, start: {size: 0}, trail: {mode: ribbon, width: 0.5, color: '#fff', texture: "
                     "'builtin:square', " +
                     keys + "}}"));
        return canvas.draw(rig.play(0.5).world, flatViewFrom(eye)).covered();
    };
    const glm::vec4 band(-0.5, -0.25, 0.5, 0.25);
    CHECK_NEAR(drawn("", {0, 0, 5}), glm::vec4(0), 0);
    CHECK_NEAR(drawn("split: false", {0, 0, 5}), band, 1e-6);
    CHECK_NEAR(drawn("split: false, across: [1, 0, 0], swivel: true", {0, 4, 3}), band, 1e-6);
    // About y, its width lies along its length.
    CHECK_NEAR(drawn("split: false, across: [0, 1, 0], swivel: true", {0, 0, 5}), glm::vec4(0), 0);
}
