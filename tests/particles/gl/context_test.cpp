#include <mote/particle_nodes.h>

#include "support/canvas.h"

using namespace test;

namespace {

const WindowSettings hidden{.size = {16, 16}, .headless = true};

}  // namespace

TEST_CASE(
    "after a lost context the renderer is rebuilt, deletes nothing of the new one, and effects go on without "
    "replaying") {
    needContext();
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
    CHECK_EQ(renderer.render(scene, frontView(), {side, side}).particles, 100);
    CHECK_EQ(differenceOf(renderer.capture(), before), 0);
    CHECK(std::all_of(textures.begin(), textures.end(), glIsTexture));
    CHECK_EQ(glGetError(), GL_NO_ERROR);
    scene.update(0.2);
    CHECK_EQ(effect.counts().spawned, 100);
}

TEST_CASE("a test can draw after another has closed its own window") {
    needContext();
    { const Window closed(hidden); }
    REQUIRE_EQ(glGetString(GL_VERSION), nullptr);
    CHECK_NOTHROW(Canvas{});
}

TEST_CASE("two windows show one world, each with a renderer and a camera of its own") {
    needContext();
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
