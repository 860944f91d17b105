#include <fmt/format.h>

#include "support/canvas.h"

using namespace test;

namespace {

/// Grey, from black at the left to white at the right.
Image greyRamp() {
    Image image(256, 4);
    for (int n = 0; n < 1024; n++) image.data()[n] = {n % 256, n % 256, n % 256, 255};
    return image;
}

/// The U of the middle of this column of pixels, on a quad that fills the view.
float uOf(int column) { return (static_cast<float>(column) + 0.5F) / side; }

/// A quad that fills the view, on black. Each of its layers has the texture `layer`.
struct Surface : Canvas {
    Surface() { background = glm::vec3(0); }

    Surface& show(const std::string& render, const Image& layer = greyRamp(),
                  const Asset<Image>& texture = "builtin:square", double seconds = 0.1) {
        EffectDef definition = quadOf("size: 2, lifetime: 2", render, texture).definition();
        for (TextureLayer& each : std::get<EmitterDef>(definition.emitters[0]).render.layers) each.texture = layer;
        draw(Rig(Effect::create(definition).value()).play(seconds).world);
        return *this;
    }

    void checkRow(const std::function<float(float u)>& red, double tolerance = 0.01) const {
        for (int column = 2; column < side; column += 5) CHECK_NEAR(color(column).r, red(uOf(column)), tolerance);
    }
};

}  // namespace

TEST_CASE("a layer multiplies the colour or masks the alpha, by its amount") {
    Surface surface;
    const Image orange(4, 4, {255, 102, 0, 255});
    CHECK_NEAR(surface.show("layers: [{use: multiply}]", orange).color(), glm::vec3(1, 0.4, 0), step);
    CHECK_NEAR(surface.show("layers: [{amount: 0.5}, {amount: 0.5}]", orange).color(), glm::vec3(1, 0.49, 0.25), step);
    surface.background = backdrop;
    const Image grey(4, 4, {102, 102, 102, 255});
    CHECK_NEAR(surface.show("layers: [{use: mask}]", grey).color(), glm::mix(backdrop, glm::vec3(1), 0.4F), step);
    CHECK_NEAR(surface.show("layers: [{use: mask, amount: [[0, 0], [1, 1]]}]", grey, "builtin:square", 1).color(),
               glm::mix(backdrop, glm::vec3(1), 0.7F), step);
}

TEST_CASE("a layer adds to the colour, and uv_offset moves the texture") {
    Surface surface;
    const Image ramp = greyRamp();
    surface.show("layers: [{use: add, amount: 0.5}]", ramp, Image(2, 2, {51, 0, 0, 255})).checkRow([](float u) {
        return 0.2F + u / 2;
    });
    surface.show("uv_offset: [0.25, 0]", ramp, ramp).checkRow([](float u) { return glm::fract(u - 0.25F); });
    surface.show("uv_offset: [0.125, 0], uv_scroll: [0.25, 0]", ramp, ramp, 0.5).checkRow([](float u) {
        return glm::fract(u - 0.25F);
    });
}

TEST_CASE("a layer tiles, shifts, scrolls and wraps") {
    Surface surface;
    surface.show("layers: [{tiling: [2, 1]}]").checkRow([](float u) { return glm::fract(2 * u); }, 0.02);
    surface.show("layers: [{tiling: [2, 1], wrap: clamp}]")
        .checkRow([](float u) { return std::min(2 * u, 1.0F); }, 0.02);
    surface.show("layers: [{tiling: [2, 1], wrap: mirror}]")
        .checkRow([](float u) { return 1 - std::abs(2 * u - 1); }, 0.02);
    surface.show("layers: [{offset: [0.25, 0]}]").checkRow([](float u) { return glm::fract(u - 0.25F); });
    surface.show("layers: [{scroll: [0.5, 0]}]", greyRamp(), "builtin:square", 0.5).checkRow([](float u) {
        return glm::fract(u - 0.25F);
    });
}

TEST_CASE("a layer that erodes is what dissolve goes by, and the edge colours the rim") {
    Surface surface;
    surface.show("dissolve: 0.5, layers: [{use: erode}]")
        .checkRow([](float u) { return glm::clamp((u - 0.5F) / 0.125F, 0.0F, 1.0F); }, 0.03);
    surface.show(
        "dissolve: 0.25, layers: [{use: erode}], dissolve_edge: {width: 0.4, color: [0.25, 0, 0], intensity: 2}");
    CHECK_NEAR(surface.color(14), glm::vec3(0), step);
    CHECK_NEAR(surface.color(28), glm::vec3(0.5, 0, 0), step);
    CHECK_NEAR(surface.color(44), glm::vec3(1), step);
}

TEST_CASE("a layer that warps shifts the texture by its red and green") {
    Surface surface;
    surface.show("wrap: clamp, layers: [{use: warp, amount: 0.25}]", Image(4, 4, {255, 128, 0, 255}), greyRamp())
        .checkRow([](float u) { return std::min(u + 0.25F, 1.0F); });
    surface.show("wrap: clamp, layers: [{use: warp, amount: 0.25}]", Image(4, 4, {0, 128, 0, 255}), greyRamp())
        .checkRow([](float u) { return std::max(u - 0.25F, 0.0F); });
}

TEST_CASE("the first texture tiles and wraps") {
    Surface surface;
    const Image ramp = greyRamp();
    surface.show("uv_tiling: [2, 1]", ramp, ramp).checkRow([](float u) { return glm::fract(2 * u); }, 0.02);
    surface.show("uv_tiling: [2, 1], wrap: clamp", ramp, ramp)
        .checkRow([](float u) { return std::min(2 * u, 1.0F); }, 0.02);
    surface.show("uv_tiling: [2, 1], wrap: mirror", ramp, ramp)
        .checkRow([](float u) { return 1 - std::abs(2 * u - 1); }, 0.02);
}

TEST_CASE("nearest filtering keeps texels square") {
    Image pair(2, 1, {0, 0, 0, 255});
    pair.at(1, 0) = Image::Pixel(255);
    Surface surface;
    CHECK_NEAR(surface.show("filter: linear", pair, pair).color(31).r, 0.5, 0.03);
    surface.show("filter: nearest", pair, pair);
    CHECK_NEAR(glm::vec2(surface.color(31).r, surface.color(32).r), glm::vec2(0, 1), 0);
}

TEST_CASE("subtracting takes the source times its alpha away, and stops at zero") {
    for (const GLenum format : std::array<GLenum, 2>{GL_RGBA8, GL_RGBA16F}) {
        Canvas canvas({}, format);
        World world;
        world.spawn(quadOf("size: 1, color: [1, 0.5, 0.2, 0.5]", "blend: subtract"));
        world.update(0.1);
        CHECK_NEAR(canvas.draw(world).color(), glm::vec3(0, 0.15, 0.5), step);
        // What is added afterwards starts from zero, not from below it.
        CHECK_NEAR(canvas.add(Rig(quadOf("size: 1, color: [0.4, 0, 0]", "blend: additive")).play(0.1).world).color(),
                   glm::vec3(0.4, 0.15, 0.5), step);
    }
}

TEST_CASE("without the depth test, a particle shows through solids") {
    Canvas canvas;
    for (const bool tests : {true, false}) {
        World world;
        world.spawn(quadOf("size: 1, color: '#f00'", "blend: opaque"), at({0, 0, 1}));
        world.spawn(quadOf("size: 1, color: '#0f0'", fmt::format("depth_test: {}", tests)));
        world.update(0.1);
        CHECK_NEAR(canvas.draw(world).color(), glm::vec3(tests, !tests, 0), step);
    }
}

TEST_CASE("fresnel goes by the angle to the eye, and takes a beam for a tube") {
    Surface surface;
    const std::string fresnel = "fresnel: {center: '#f00', edge: '#00f', power: 2}";
    CHECK_NEAR(surface.draw(quadOf("size: 1, rotation: [30, 0, 0]", "facing: fixed, " + fresnel)).color(),
               glm::vec3(0.75, 0, 0.25), step);
    surface.draw(quadOf("size: 2", "beam: {to: [0, 2, 0]}, " + fresnel, "builtin:square", "offset: [0, -1, 0]"));
    surface.checkRow([](float u) { return 1 - std::pow(1 - std::sqrt(4 * u * (1 - u)), 2.0F); });
}

TEST_CASE("intensity and uniforms follow their curves") {
    Surface surface;
    CHECK_NEAR(surface.show("intensity: [[0, 0], [1, 0.8]]", {}, "builtin:square", 1).color(), glm::vec3(0.4F), step);
    Rig rig(quadOf("size: 1",
                   "material: {uniforms: {level: {curve: [[0, 0], [1, 1]], over: emitter}}, fragment: "
                   "'uniform float level; void fragment(Particle p, inout Fragment f) { f.color.g = level; }'}",
                   "builtin:square", "duration: 4"));
    CHECK_NEAR(surface.draw(rig.play(1).world).color(), glm::vec3(1, 0.25, 1), step);
}

TEST_CASE("a vertex function knows where the camera is") {
    Surface surface;
    surface.draw(quadOf("size: 0.5",
                        "material: {vertex: 'void vertex(Particle p, inout Vertex v) { "
                        "v.position.x += moteCameraPosition().z / 5.0; v.position.y += moteToCamera.z * 0.5; }'}"));
    CHECK_NEAR(surface.covered(), glm::vec4(0.25, 0, 0.75, 0.5), 1e-6);
}

TEST_CASE("layers work on every kind of geometry, trails too") {
    Surface surface;
    const std::string halved =
        "layers: [{texture: 'builtin:square', use: multiply, amount: 1}, {texture: 'builtin:dot', "
        "use: mask, amount: 0.5, tiling: [0, 0]}]";
    for (const char* geometry :
         {"", "ring: {inner: 0}", "beam: {to: [0, 1, 0]}", "mesh: 'builtin:cube'", "decal: {}"}) {
        INFO(std::string(geometry));
        World world;
        world.spawn(quadOf("size: 2, color: '#000'", "blend: opaque"), at({0, 0, -0.3F}));
        world.spawn(quadOf("size: 0.5", fmt::format("{}, {}", halved, geometry)));
        world.update(0.1);
        CHECK_NEAR(surface.draw(world).colorAt({0.1F, 0.1F}), glm::vec3(0.5F), step);
    }
    for (const bool shares : {true, false}) {
        Rig rig(quadOf(
            "size: 0, velocity: [1, 0, 0]", halved, "builtin:square",
            fmt::format("trail: {{lifetime: 1, width: 0.5, color: '#fff', texture: 'builtin:square', surface: {}}}",
                        shares)));
        CHECK_NEAR(surface.draw(rig.play(1).world).colorAt({0.5F, 0}), glm::vec3(shares ? 0.5F : 1), step);
    }
}

TEST_CASE("trimming leaves out nothing that a surface makes visible") {
    Canvas whole({.trimsQuads = false});
    Canvas trimmed;
    for (const char* render :
         {"dissolve: 0.5, layers: [{use: erode}]", "layers: [{use: warp, amount: 0.4}]",
          "layers: [{use: add}], blend: one_one", "filter: nearest", "uv_tiling: [2, 2]",
          "layers: [{amount: -60}], blend: additive", "intensity: [[0, 900], [1, 1]], blend: additive",
          "dissolve: 0.4, layers: [{use: erode}], dissolve_edge: {intensity: 900, width: 1}",
          "dissolve: 0.4, layers: [{use: erode}], dissolve_edge: {width: 1}, blend: one_one"}) {
        INFO(std::string(render));
        const Effect effect = quadOf("size: 2, alpha: 0.2", render, "builtin:star");
        checkAlike(trimmed.draw(effect).picture, whole.draw(effect).picture);
    }
}

TEST_CASE("quads with any surface share one draw call with plain ones") {
    World world;
    for (const char* render : {"", "layers: [{}]", "filter: nearest", "uv_tiling: [2, 2]",
                               "dissolve: 0.5, dissolve_edge: {}", "depth_test: false", "intensity: [[0, 1], [1, 2]]"})
        world.spawn(quadOf("size: 1", render));
    world.update(0.1);
    CHECK_EQ(Canvas().draw(world).stats.drawCalls, 1);
}
