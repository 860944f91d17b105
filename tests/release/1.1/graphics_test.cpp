// Mote::gl, Mote::engine, and what GLSL may use.
#include <mote/input.h>
#include <mote/model.h>
#include <mote/model_node.h>
#include <mote/node_animation.h>
#include <mote/particle_nodes.h>
#include <mote/particle_renderer.h>
#include <mote/scene_file.h>
#include <mote/window.h>

#include "release.h"

namespace release11::graphics {

using namespace mote;
using doctest::Approx;
using glm::vec3;

const WindowSettings hidden{.title = "1.1", .size = {32, 32}, .headless = true};

TEST_CASE("1.1: the renderer's settings and options, and GLSL's new names") {
    const Window window(hidden);
    const std::unique_ptr<ParticleRenderer> renderer =
        ParticleRenderer::create(
            {.onWarning = fail, .restoresState = false, .usesDualSourceBlending = false, .trimsQuads = false})
            .value();
    const Effect effect = loadEffect(pathOf("glsl.effect.yaml")).value();
    renderer->expectShadows(true);
    renderer->preload(effect);
    World world({.onWarning = fail});
    renderer->simulate(world);
    world.spawn(effect);
    world.step(2);
    renderer->finish(world);

    const std::array lights{Light{.position = vec3(0, 0, 1),
                                  .spotDirection = vec3(0, 0, -1),
                                  .spotAngle = 90,
                                  .spotSoftness = 0.5F,
                                  .castsShadows = true}};
    const View view{.lights = lights, .shadowMap = ShadowMap{.texture = 0, .transform = glm::mat4(1)}};
    const DrawStats stats =
        renderer->draw(world, view, {.target = 1, .usesDepth = false, .pixelSnap = 1, .easesBrightColors = true});
    CHECK_EQ(stats.particles, 1);
    CHECK_GT(stats.drawCalls, 0);
    CHECK_EQ(renderer->draw(world, view, {.opaqueOnly = true}).drawCalls, 0);
}

/// Notes which of the new calls it has got.
struct Noting : DrawnSystem {
    struct Pass : RenderPass {
        int calls = 0;

        void prepare(const SceneSystem& /*system*/, const View& /*view*/, std::vector<Light>& /*lights*/) override {}
        void expectShadows() override { calls += 100; }
        void drawShadowCasters(const SceneSystem& /*system*/, const View& /*lightView*/) override { calls += 10; }
        void draw(bool /*linear*/, RenderStats& stats) override { stats.particleDrawCalls += calls; }
        void contextLost() override {}
    };
    bool hasRewound = false;
    bool hasSought = false;
    double unscaled = 0;

    void update(Scene& scene, double /*seconds*/) override {
        hasSought = hasSought || scene.isSeeking();
        unscaled = scene.unscaledSeconds();
    }
    void rewindScene(Scene& /*scene*/) override { hasRewound = true; }
    [[nodiscard]] std::unique_ptr<RenderPass> makePass(const WarningHandler& /*onWarning*/) const override {
        return std::make_unique<Pass>();
    }
};

TEST_CASE("1.1: textured meshes, spot lights, shadows and a scene's time") {
    const Window window(hidden);
    Scene scene;
    const Noting& noting = scene.system<Noting>();
    auto& camera = scene.root().add<Camera>();
    camera.setPosition({0, 0, 3});
    auto& crate = scene.root().add<MeshNode>(Mesh::cube());
    crate.texture = Image(1, 1);
    crate.tiling = {2, 2};
    crate.castsShadows = true;
    auto& sun = scene.root().add<LightNode>(LightNode::Type::Directional);
    sun.castsShadows = true;
    sun.shadowDistance = 10;
    auto& spot = scene.root().add<LightNode>(LightNode::Type::Spot);
    spot.spotAngle = 20;
    spot.spotSoftness = 0.5F;
    CHECK((isNear(spot.light().spotDirection, {0, 0, -1}) && spot.light().spotAngle == 20));

    scene.seek(1);
    scene.timeScale = 0.5F;
    scene.update(0.2);
    CHECK((scene.time() == Approx(1.1) && noting.hasRewound && noting.hasSought && noting.unscaled == Approx(0.2)));
    const std::unique_ptr<SceneRenderer> renderer = SceneRenderer::create(fail).value();
    renderer->settings.shadowMapSize = 64;
    renderer->preload(scene);
    const RenderStats stats = renderer->render(scene, camera.view(), {32, 32});
    CHECK((stats.meshes == 1 && stats.meshDrawCalls == 2 && stats.particleDrawCalls == 110));
    renderer->showIn(0, {0, 0});
}

TEST_CASE("1.1: models, bones, keyframes and the effects on them") {
    // In the clip, which lasts a second, the hand goes from 0, 1, 0 to 1, 1, 0.
    const Model figure = loadModel({pathOf("figure.gltf")}, Files()).value();
    CHECK((figure.bones() == std::vector<std::string_view>{"body", "hand"} && figure.clips().at(0) == "wave"));
    CHECK((figure.clipLength("wave") == 1.0F && figure.file().path.ends_with("figure.gltf") && figure != Model()));
    Scene scene;
    auto& model = scene.root().add<ModelNode>(Model());
    model.setModel(figure);
    model.color = model.glow;
    CHECK((model.visible && model.castsShadows && model.mask == 1 && model.model() == figure));
    const ClipOptions once{.fade = 0, .loop = false, .speed = 2};
    CHECK((model.play("wave", once) && model.clip() == "wave" && model.clipOptions() == once));

    Node& mark = scene.root().add();
    CHECK(mark.setAnimation(NodeAnimation{.duration = 0.5F,
                                          .loop = true,
                                          .delay = 0,
                                          .position = Curve<vec3>{{{0, vec3(0)}, {1, vec3(4, 0, 0)}}},
                                          .rotation = vec3(0),
                                          .scale = PerAxis(1)})
              .ok());
    mark.setUnscaledTime(true);
    CHECK((mark.hasUnscaledTime() && mark.animation()->loop));
    auto& effect = model.add<EffectNode>(oneParticle("shape: {type: mesh}"));
    CHECK((effect.setBone("hand") && effect.bone() == "hand" && effect.followNode("aim", &mark) &&
           effect.emitFromNode(&model)));
    CHECK(effect.setFlipbook(Image(2, 1), {.grid = glm::vec2(2, 1)}, "dot"));
    effect.setEvents({.deaths = true});
    effect.setCues({ClipCue{.clip = "wave", .time = 0.25F, .until = 0.75F}});

    scene.update(0.25);
    CHECK((model.clipTime() == Approx(0.5) && model.hasJustPassed("wave", 0.25F) && !model.isClipFinished()));
    CHECK(
        (isNear(model.boneTransform("hand").value()[3], {0.5F, 1, 0}) && isNear(effect.worldPosition(), {0.5F, 1, 0})));
    CHECK((isNear(mark.position(), {2, 0, 0}) && effect.counts().spawned == 1));
    model.seekClip(1);
    CHECK(model.isClipFinished());
}

TEST_CASE("1.1: a scene with every new key, kept live") {
    Scene scene;
    LiveScene level(scene, pathOf("every_new_key.scene.yaml"), LibrarySettings{});
    CHECK((level.status().message().empty() && !level.reload()));
    const auto& sun = dynamic_cast<const LightNode&>(*scene.root().children()[0]);
    const auto& spot = dynamic_cast<const LightNode&>(*scene.root().children()[1]);
    const auto& floor = dynamic_cast<const MeshNode&>(*scene.root().children()[2]);
    const auto& figure = dynamic_cast<const ModelNode&>(*scene.root().find("figure"));
    CHECK((sun.castsShadows && sun.shadowDistance == 20 && spot.spotAngle == 30 && spot.spotSoftness == 0.5F));
    CHECK((floor.texture.path.ends_with("green.png") && floor.tiling.x == 2 && !floor.castsShadows));
    CHECK((figure.clip() == "wave" && figure.children()[1]->bone() == "hand" &&
           scene.root().find("mark")->hasUnscaledTime()));
    scene.seek(1.5);
    CHECK((isNear(scene.root().find("mark")->position(), {1, 0, 0}) &&
           scene.system<ParticleSystem>().world().liveParticles() > 0));
}

TEST_CASE("1.1: keys without a character, and a gamepad") {
    using enum KeyCode;
    const std::array codes{Left,         Right,
                           Up,           Down,
                           Home,         End,
                           PageUp,       PageDown,
                           Insert,       Delete,
                           LeftShift,    RightShift,
                           LeftControl,  RightControl,
                           LeftAlt,      RightAlt,
                           LeftMeta,     RightMeta,
                           CapsLock,     Menu,
                           PrintScreen,  ScrollLock,
                           Pause,        F1,
                           F2,           F3,
                           F4,           F5,
                           F6,           F7,
                           F8,           F9,
                           F10,          F11,
                           F12,          NumLock,
                           KeypadDivide, KeypadMultiply,
                           KeypadMinus,  KeypadPlus,
                           KeypadEnter,  Keypad1,
                           Keypad2,      Keypad3,
                           Keypad4,      Keypad5,
                           Keypad6,      Keypad7,
                           Keypad8,      Keypad9,
                           Keypad0,      KeypadPeriod};
    for (const KeyCode code : codes) {
        Input input{.codesHeld = {}, .codesPressed = {}, .gamepad = {}};
        input.codesHeld.set(static_cast<std::size_t>(code));
        CHECK((input.isHeld(code) && !input.wasPressed(code)));
    }
    using Button = Gamepad::Button;
    for (const Button button : {Button::South, Button::East, Button::West, Button::North, Button::Back, Button::Guide,
                                Button::Start, Button::LeftStick, Button::RightStick, Button::LeftShoulder,
                                Button::RightShoulder, Button::Up, Button::Down, Button::Left, Button::Right}) {
        Gamepad pad{.isConnected = true,
                    .leftStick = {},
                    .rightStick = {},
                    .leftTrigger = 0,
                    .rightTrigger = 0,
                    .buttonsHeld = {},
                    .buttonsPressed = {}};
        pad.buttonsPressed.set(static_cast<std::size_t>(button));
        CHECK((pad.wasPressed(button) && !pad.isHeld(button)));
    }
}

}  // namespace release11::graphics
