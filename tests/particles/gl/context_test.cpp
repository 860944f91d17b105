#include <mote/particle_nodes.h>

#include "support/canvas.h"

using namespace test;

namespace {

/// Something of everything that a renderer keeps on the card.
Effect busyEffect() {
    const std::string sparks =
        "emission: {bursts: [{count: 20}]}, shape: {type: sphere, radius: 0.5}, start: {size: 0.3, speed: 1, lifetime: "
        "9}, ";
    return effectOf("{" + sparks + "render: {texture: 'builtin:star', soft: 0.1}, trail: {}}, {" + sparks +
                    "render: {mesh: 'builtin:rock', blend: opaque}}, {" + sparks + "render: {distortion: 0.1}}, {" +
                    sparks +
                    "render: {material: {uniforms: {map: 'builtin:ring'}, fragment: 'uniform sampler2D map; void "
                    "fragment(Particle p, inout Fragment f) { f.color = texture(map, f.uv); }'}}}");
}

const WindowSettings hidden{.size = {16, 16}, .headless = true};

struct BackToSharedContext {
    BackToSharedContext() { needContext(); }
    BackToSharedContext(const BackToSharedContext&) = delete;
    BackToSharedContext& operator=(const BackToSharedContext&) = delete;
    ~BackToSharedContext() { needContext().makeCurrent(); }
};

}  // namespace

TEST_CASE(
    "after a lost context the renderer is rebuilt, deletes nothing of the new one, and effects go on without "
    "replaying") {
    const BackToSharedContext restore;
    Scene scene;
    scene.root().add<MeshNode>("builtin:cone").setPosition({0, 0, -2});
    auto& effect = scene.root().add<EffectNode>(busyEffect());
    effect.play();
    scene.update(0.2);

    std::optional<Window> window(hidden);
    SceneRenderer renderer;
    renderer.render(scene, frontView(), {side, side});
    const Image before = renderer.capture();
    window.emplace(hidden);
    // The host makes its own objects first, and they get the names that the renderer's had.
    std::array<GLuint, 32> textures{};
    glGenTextures(textures.size(), textures.data());
    for (const GLuint texture : textures) glBindTexture(GL_TEXTURE_2D, texture);

    renderer.contextLost();
    CHECK_EQ(renderer.render(scene, frontView(), {side, side}).particles, 80);
    CHECK_EQ(differenceOf(renderer.capture(), before), 0);
    CHECK(std::all_of(textures.begin(), textures.end(), glIsTexture));
    CHECK_EQ(glGetError(), GL_NO_ERROR);
    scene.update(0.2);
    CHECK_EQ(effect.counts().spawned, 80);
}

TEST_CASE("two windows show one world, each with a renderer and a camera of its own") {
    const BackToSharedContext restore;
    Scene scene;
    scene.root().add<EffectNode>(busyEffect()).play();
    scene.update(0.2);
    const std::uint64_t hash = scene.system<ParticleSystem>().world().hash();

    Window first(hidden);
    std::optional<SceneRenderer> left(std::in_place);
    Window second(hidden);
    SceneRenderer right;
    const auto shown = [&scene](Window& window, SceneRenderer& renderer, const View& view) {
        window.makeCurrent();
        renderer.render(scene, view, {side, side});
        CHECK_EQ(glGetError(), GL_NO_ERROR);
        return renderer.capture();
    };
    const Image front = shown(first, *left, frontView());
    CHECK_GT(differenceOf(shown(second, right, viewFrom({2, 1, 0})), front), 100);
    CHECK_EQ(differenceOf(shown(second, right, frontView()), front), 0);
    CHECK_EQ(differenceOf(shown(first, *left, frontView()), front), 0);
    CHECK_EQ(scene.system<ParticleSystem>().world().hash(), hash);
    left.reset();
    second.makeCurrent();
}

TEST_CASE("drawing every kind of particle leaves the host's framebuffers, units and winding as they were") {
    Canvas canvas;
    Rig playing(busyEffect());
    const Image plain = canvas.draw(playing.effect).picture;
    canvas.clear();
    const gl::Texture texture(canvas.context);
    const gl::Sampler sampler(canvas.context);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas.resolved.framebuffer());
    glFrontFace(GL_CW);
    glEnable(GL_PRIMITIVE_RESTART);
    for (GLuint unit = 0; unit < 16; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, texture);
        glBindSampler(unit, sampler);
    }
    const auto state = [] {
        std::vector<GLint> values{gl::integerOf(GL_READ_FRAMEBUFFER_BINDING),
                                  gl::integerOf(GL_DRAW_FRAMEBUFFER_BINDING), gl::integerOf(GL_FRONT_FACE),
                                  gl::integerOf(GL_PRIMITIVE_RESTART), gl::integerOf(GL_ACTIVE_TEXTURE)};
        for (GLuint unit = 0; unit < 16; unit++) {
            glActiveTexture(GL_TEXTURE0 + unit);
            values.insert(values.end(), {gl::integerOf(GL_TEXTURE_BINDING_2D), gl::integerOf(GL_SAMPLER_BINDING),
                                         gl::integerOf(GL_TEXTURE_BINDING_BUFFER)});
        }
        return values;
    };
    const std::vector<GLint> before = state();
    canvas.renderer.draw(playing.play(0.1).world, frontView());
    CHECK(state() == before);
    CHECK_EQ(differenceOf(canvas.target.read(), plain), 0);
    glFrontFace(GL_CCW);
    glDisable(GL_PRIMITIVE_RESTART);
    glActiveTexture(GL_TEXTURE0);
}
