// Mote::gl, Mote::engine, and what GLSL may use.
#include <mote/blocks.h>
#include <mote/camera_controls.h>
#include <mote/effect_file.h>
#include <mote/particle_nodes.h>
#include <mote/particle_renderer.h>
#include <mote/scene_file.h>

#include "release.h"

namespace release1::graphics {

using namespace mote;
using doctest::Approx;
using glm::vec3;

const WindowSettings hidden{.title = "1.0", .size = {32, 32}, .headless = true};
const WarningHandler fail = [](const Diagnostic& said) { FAIL_CHECK(said.toString()); };

struct Twin {
    static constexpr std::string_view type = "twin";
    Value<float> lift = 2;
    std::optional<float> extra{};

    void describe(Fields& fields) { fields.add("lift", lift), fields.add("extra", extra); }
    [[nodiscard]] std::vector<std::string> channels() const { return {"heat"}; }
    void apply(ParticleBlock& /*particles*/) const {}
    void steer(ParticleBlock& /*particles*/) const {}
    void constrain(ParticleBlock& /*particles*/) const {}
    void shade(AppearanceBlock& /*looks*/) const {}
    void constants(const ParticleBlock& /*particles*/, std::vector<glm::vec4>& list) const { list.emplace_back(3); }
    [[nodiscard]] Glsl glsl() const {
        return {.functions = "float twinHalf(float x) { return x / 2.0; }",
                .init = "channel(\"heat\") = twinHalf(constant(constantCount() - 1).x);",
                .apply = "p.velocity += direction(vec3(0, self.lift, 0), spaceWorld) * dt * (has.extra ? 0.0 : 1.0);",
                .steer = "motion.x += channel(\"heat\") + point(vec3(0), spaceLocal).x;",
                .constrain = "if (sweepFrom.y < 0.0) killOnSweep(0.5);",
                .shade = "look.size *= 2.0 * look.stretch.x * look.color.a; look.rotation = look.rotation;"};
    }
};

struct Ledge {
    static constexpr std::string_view type = "ledge";
    void describe(Fields& /*fields*/) {}
    void place(ShapeBlock& /*block*/) const {}
    [[nodiscard]] Glsl glsl() const {
        return {.place =
                    "if (birth.from == fromVolume && birth.from != fromSurface && birth.from != fromEdge && "
                    "!birth.isFlat && !birth.wantsOutward)"
                    " birth.position = birth.direction * birth.arc;"};
    }
};

TEST_CASE("1.0: the renderer, and types of one's own on the GPU") {
    const Window window(hidden);
    ParticleRenderer renderer(RendererSettings{.onWarning = fail, .atlasMegabytes = 16, .measuresTime = false});
    const GpuInfo& gpu = renderer.gpu();
    CHECK((gpu.isAvailable && (gpu.isHardware || !gpu.name.empty())));
    EmitterDef emitter;
    emitter.emission.bursts = {{.count = 1}};
    emitter.start.lifetime = 9;
    emitter.shape = Ledge{};
    emitter.affectors = {Twin{}};
    const Effect effect = Effect::create(emitter).value();
    renderer.preload(effect, Backend::Gpu);
    World world({.backend = Backend::Gpu});
    const EffectHandle handle = world.spawn(effect);
    renderer.simulate(world);
    world.step(60);
    renderer.finish(world);
    renderer.capture(world);
    CHECK_LT(glm::distance(world.particles(handle).at(0).position, {1.5, 2, 0}), 1e-3);

    const std::array lights{Light{.position = vec3(1), .color = vec3(1), .radius = 0, .isDirectional = true}};
    const View view{.ambient = vec3(1),
                    .lights = lights,
                    .fog = Fog{.color = vec3(0), .distance = 0},
                    .depthTexture = 0,
                    .colorTexture = 0};
    const DrawStats stats = renderer.draw(world, view);
    CHECK((stats.particles == 1 && stats.drawCalls == 1));
    DrawList list;
    list.build(world, view);
    CHECK_EQ(renderer
                 .draw(list, DrawOptions{.linear = true,
                                         .world = false,
                                         .overlay = true,
                                         .nearest = 0,
                                         .farthest = 9,
                                         .depthPlane = glm::vec4(1)})
                 .drawCalls,
             0);
    const GpuTimes times = renderer.times();
    CHECK_EQ(times.simulate + times.sort + times.draw, 0);
    renderer.contextLost();
}

/// Draws nothing, and counts its calls.
struct Counting : DrawnSystem {
    struct Pass : RenderPass {
        void prepare(const SceneSystem& /*system*/, const View& /*view*/, std::vector<Light>& /*lights*/) override {}
        void draw(bool /*linear*/, RenderStats& stats) override { stats.meshes += 10; }
        void drawOverlay(RenderStats& stats) override { stats.meshes += 100; }
        void preload(const SceneSystem& /*system*/) override {}
        void finish(const SceneSystem& /*system*/) override {}
        void contextLost() override {}
    };
    int calls = 0;

    void update(Scene& /*scene*/, double /*seconds*/) override { calls++; }
    void shiftOrigin(vec3 /*newOrigin*/) override { calls++; }
    [[nodiscard]] std::unique_ptr<RenderPass> makePass(const WarningHandler& /*onWarning*/) const override {
        return std::make_unique<Pass>();
    }
};

TEST_CASE("1.0: a window, a scene renderer, a material and a shader") {
    Window window(hidden);
    window.setTitle("Released");
    window.makeCurrent();
    CHECK((window.isHeadless() && window.size() == glm::ivec2(32) && window.nextFrame() &&
           !window.input().isHeld('w') && !window.input().wasPressed('w')));
    Scene scene;
    scene.system<ParticleSystem>(WorldSettings{.onWarning = fail});
    auto& camera = scene.root().add<Camera>();
    camera.aspect = 1;
    camera.setPosition({0, 0, 3});
    auto& node = scene.root().add<EffectNode>(loadEffect(pathOf("glsl.effect.yaml")).value());
    node.play();
    CHECK(node.setUniform("red", 1));
    const Counting& counting = scene.system<Counting>();
    SceneRenderer renderer(fail);
    renderer.settings = PictureSettings{.plain = true, .exposure = 1, .bloom = 0, .samples = 1};
    renderer.preload(scene);
    scene.shiftOrigin(vec3(0));
    scene.update(0.1);
    renderer.finish(scene);
    const RenderStats stats = renderer.render(scene, camera.view(), {32, 32});
    CHECK((stats.meshes == 110 && stats.particles == 1 && stats.particleDrawCalls == 1 && counting.calls == 2 &&
           scene.systems().size() == 2));
    CHECK(renderer.capture().at(30, 16) == Image::Pixel(255, 255, 0, 255));
    renderer.show({0, 0});
    window.present();
    renderer.contextLost();

    Input input{.seconds = 1,
                .mouseMotion = {},
                .mousePosition = {},
                .wheel = 0,
                .leftButton = false,
                .middleButton = false,
                .rightButton = false,
                .shift = false,
                .keysHeld = {},
                .keysPressed = {}};
    OrbitControl{.target = vec3(0)}.update(camera, input);
    input.keysHeld['w'] = true;
    FlyControl{.speed = 2}.update(camera, input);
    CHECK_LT(glm::distance(camera.position(), {0, 0, 1}), 1e-3);
}

template <class T>
T& named(Scene& scene, std::string_view name) {
    return dynamic_cast<T&>(*scene.root().find(name));
}

void checkEveryKey(Scene& scene) {
    CHECK((scene.background == Color{0, 0, 1} && scene.ambient == Color{0, 1, 0} && scene.fogDistance == 50 &&
           scene.root().children().size() == 12));
    const Camera& camera = *scene.camera;
    CHECK((camera.name == "camera" && camera.projection == Camera::Projection::Perspective &&
           camera.fieldOfView == 60 && camera.nearPlane == 0.5F && camera.farPlane == 500));
    const auto& other = named<Camera>(scene, "other");
    CHECK((other.projection == Camera::Projection::Orthographic && other.height == 4 && other.mask == 2 &&
           scene.otherCameras.empty()));
    const auto& mesh = named<MeshNode>(scene, "mesh");
    CHECK((mesh.mesh.data->indices.size() == 3 && mesh.color == Color{1, 0, 0} && mesh.glow == Color{0, 1, 0} &&
           !mesh.visible && mesh.mask == 4));
    CHECK_LT(glm::distance(mesh.worldPosition(), {1, 2, 1}), 1e-4);
    const auto& sun = named<LightNode>(scene, "sun");
    CHECK((sun.type == LightNode::Type::Directional && sun.color == Color{1, 0, 0} && sun.intensity == 3 &&
           sun.light().isDirectional));
    CHECK_EQ(named<ColliderNode>(scene, "collider").get().radius, 2);
    const ForceField& field = named<ForceFieldNode>(scene, "field").get();
    CHECK((field.type == ForceField::Type::Vortex && field.direction == vec3(0, 1, 0) && field.strength == 2 &&
           field.radius == 3));
    CHECK((named<ParticleNode>(scene, "emitter").emitter().emission.rate == Value<float>(5) &&
           named<ParticleNode>(scene, "emitter").state() == PlayState::Stopped));
    scene.update(0.25);
    const auto& effect = named<EffectNode>(scene, "effect");
    CHECK((effect.seed() == 9U && effect.counts().alive == 15 && effect.particles()[0].size == 3 &&
           effect.particles()[0].color == Color{1, 0, 0}));
}

TEST_CASE("1.0: a scene with every key, as loaded and as saved") {
    Scene scene;
    CHECK((scene.background == Scene::usualBackground && scene.ambient == Scene::usualAmbient));
    CHECK_EQ(loadScene(scene, pathOf("every_key.scene.yaml"), Registry(), Files()).message(), "");
    checkEveryKey(scene);
    const std::filesystem::path path = scratch(".scene.yaml");
    saveScene(scene, path).check();
    Scene again;
    loadScene(again, path).check();
    remove(path);
    checkEveryKey(again);
}

struct Walker : Node {
    void onAttach(Scene& /*scene*/) override { name = "walker"; }
    void onUpdate(double seconds) override { setPosition(position() + vec3(seconds, 0, 0)); }
};

TEST_CASE("1.0: nodes") {
    Scene scene;
    Node& walker = scene.root().add<Walker>();
    auto& node = scene.root().add<ParticleNode>(EmitterDef(), 1U);
    node.setEulerAngles({0, 90, 0});
    node.setRotation(node.rotation());
    node.lookAt({0, 0, -1}, {0, 1, 0});
    node.setScale(node.scale());
    CHECK((node.setParent(walker, true) && node.parent() == scene.root().find("walker") && node.scene() == &scene));
    auto& solid = walker.add<SurroundingNode<Collider>>();
    solid.set(Collider::sphere(vec3(0), 1));
    walker.add<LightNode>(LightNode::Type::Point, Color{}, 1.0F).remove();
    walker.add<MeshNode>(Mesh::cube(), Color{});
    int inWorld = 0;
    scene.root().forEach<WorldNode>(
        [&](WorldNode& each) { inWorld += &each.world() == &scene.system<ParticleSystem>().world() ? 1 : 0; });
    CHECK((inWorld == 2 && solid.handle().serial != 0));

    CHECK(node.edit([](EmitterDef& emitter) { emitter.start.lifetime = 0.1; }).ok());
    CHECK(static_cast<EffectNode&>(node).edit([](EffectDef& effect) { effect.parameters = {{"a"}}; }).ok());
    CHECK((node.setParameter("a", 1.0F) && node.setTexture(Image(1, 1)) && node.setBackend(Backend::Cpu) &&
           node.backend().backend == Backend::Cpu));
    node.setTint({});
    node.setMask(1);
    node.setTimeScale(1);
    node.setRateScale(1);
    node.setEvents({.deaths = true}, 0);
    node.restart();
    node.seek(0);
    node.pause();
    node.stop({});
    node.clear();
    node.teleport();
    CHECK_EQ(node.burst(2) + node.fire("none") + node.emit(std::array{ParticleDef{}}), 3);
    CHECK((node.world().counts(node.handle()).alive == 3 && node.effect().definition().parameters.size() == 1));
    int calls = 0;
    node.onEvent = [&calls](const Event&) { calls++; };
    node.onFinished = [&calls] { calls += 10; };
    node.removeWhenFinished = true;
    scene.update(0.25);
    CHECK((calls == 13 && walker.children().size() == 2 && walker.worldTransform()[3].x == 0.25F));
}

}  // namespace release1::graphics
