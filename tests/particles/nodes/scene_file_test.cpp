#include <mote/particle_nodes.h>
#include <mote/scene_file.h>

#include "support/support.h"

using namespace test;

namespace {

const std::string everything = R"(version: 1
background: "#102030"
ambient: "#405060"
fog_distance: 12
nodes:
  - {type: camera, name: side}
  - {type: camera, name: eye, main: true, position: [0, 3, 4], look_at: [0, 0, 0], projection: orthographic, height: 4, near: -1, far: 50, mask: 6}
  - {type: light, name: sun, kind: directional, rotation: [-90, 30, 0], color: "#ffeedd", intensity: 0.5}
  - type: group
    position: [10, 0, 0]
    rotation: [10, 20, 30]
    scale: [2, 2, 2]
    children:
      - {type: mesh, name: stone, mesh: meshes/stone.obj, color: "#888888", glow: "#110000", visible: false, mask: 4}
      - {type: effect, name: smoke, file: smoke.effect.yaml, seed: 5, parameters: {wind: [0, 0, 3]}, tint: "#ff0000", time_scale: 0.5}
  - {type: collider, name: floor, position: [0, -1, 0], collider: {type: box, size: [9, 1, 9]}}
  - {type: force_field, name: wind, field: {type: push, strength: 3}}
  - type: emitter
    name: drip
    effect:
      emission: {rate: 10}
      start: {lifetime: 9}
      affectors: [{type: acceleration}, {type: world_forces}, {type: collision, scene: true, bounce: 0}]
  - {type: effect, name: idle, file: smoke.effect.yaml, play: false}
)";

struct Project {
    Project() {
        folder.write("smoke.effect.yaml",
                     "parameters: {wind: [0, 0, 0]}\nemitters: [{emission: {rate: 10}, affectors: [{type: "
                     "acceleration, value: $wind}]}]");
        folder.write("meshes/stone.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    }
    Status load(Scene& scene, const std::string& text) const {
        return loadScene(scene, folder.write("a.scene.yaml", text));
    }

    TempFolder folder;
};

template <class Kind>
Kind& nodeOf(Scene& scene, std::string_view name) {
    auto* node = dynamic_cast<Kind*>(scene.root().find(name));
    REQUIRE(node != nullptr);
    return *node;
}

void checkEverything(Scene& scene) {
    CHECK(
        (scene.background == Color::hex(0x102030) && scene.ambient == Color::hex(0x405060) && scene.fogDistance == 12));
    const Camera& eye = nodeOf<Camera>(scene, "eye");
    CHECK((scene.camera == &eye && eye.view().isOrthographic() && eye.view().mask == 6 && eye.height == 4 &&
           eye.nearPlane == -1 && eye.farPlane == 50));
    CHECK_NEAR(glm::vec3(eye.view().view * glm::vec4(0, 0, 0, 1)), glm::vec3(0, 0, -5), 1e-4);
    const Light sun = nodeOf<LightNode>(scene, "sun").light();
    CHECK_NEAR(sun.position, glm::vec3(0, 1, 0), 1e-5);
    CHECK(sun.isDirectional);
    CHECK_NEAR(sun.color.r, 0.5, 1e-5);
    const MeshNode& stone = nodeOf<MeshNode>(scene, "stone");
    CHECK((stone.mesh.data->indices.size() == 3 && !stone.visible && stone.mask == 4 &&
           stone.glow == Color::hex(0x110000)));
    CHECK_NEAR(stone.worldTransform()[0],
               (turned(20, {0, 1, 0}) * turned(10, {1, 0, 0}) * turned(30, {0, 0, 1}))[0] * 2.0F, 1e-4);

    for (int frame = 0; frame < 60; frame++) scene.update(1.0 / 60);
    const Particle puff = nodeOf<EffectNode>(scene, "smoke").particles().at(0);
    CHECK_NEAR(puff.age, 0.5, 1e-4);
    CHECK_NEAR(puff.velocity.z, 3, 1e-3);
    CHECK((puff.color.g == 0 && puff.position.x == 10));
    const Particle drop = nodeOf<ParticleNode>(scene, "drip").particles().at(0);
    CHECK_NEAR(drop.position.y, -0.5, 1e-2);
    CHECK_GT(drop.position.x, 0.1);
    CHECK(nodeOf<EffectNode>(scene, "idle").state() == PlayState::Stopped);
}

}  // namespace

TEST_CASE("a scene file loads every kind of node, and saves so that it loads the same from another folder") {
    const Project project;
    Scene scene;
    const Status loaded = project.load(scene, everything);
    REQUIRE_EQ(loaded.message(), "");
    checkEverything(scene);

    const auto copy = project.folder.write("elsewhere/copy.scene.yaml", "");
    saveScene(scene, copy).check();
    const std::string text = contentsOf(copy);
    checkContains(text, "file: ../smoke.effect.yaml");
    checkContains(text, "rotation: [10, 20, 30]");
    Scene again;
    loadScene(again, copy).check();
    checkEverything(again);
    CHECK_EQ(again.system<ParticleSystem>().world().hash(), scene.system<ParticleSystem>().world().hash());
    saveScene(again, copy).check();
    CHECK_EQ(contentsOf(copy), text);
}

TEST_CASE("a scene that is made in code is saved with its edits, unless a mesh has no name") {
    const Project project;
    Scene scene;
    scene.root().add<MeshNode>(Mesh::sphere());
    auto& smoke = scene.root().add<EffectNode>(loadEffect(project.folder / "smoke.effect.yaml").value());
    smoke.name = "smoke";
    smoke.edit([](EffectDef& effect) { effect.name = "Edited"; }).check();
    const auto file = project.folder / "made.scene.yaml";
    saveScene(scene, file).check();
    const std::string text = contentsOf(file);
    checkContains(text, "builtin:sphere");
    Scene again;
    loadScene(again, file).check();
    CHECK(nodeOf<EffectNode>(again, "smoke").effect().definition() == smoke.effect().definition());

    scene.root().add<MeshNode>(Mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}});
    checkContains(saveScene(scene, file).message(), "made in code");
    CHECK_EQ(contentsOf(file), text);
}

TEST_CASE("a broken scene names each mistake's line, and changes nothing") {
    const Project project;
    Scene scene;
    const Status status = project.load(scene, R"(background: "#fff"
nodes:
  - {type: lihgt}
  - {type: mesh, mesh: gone.obj}
  - {type: camera, far: 0.01}
  - {type: effect, file: gone.effect.yaml}
  - {type: effect, file: smoke.effect.yaml, parameters: {wnd: [1, 0, 0]}}
  - {type: effect}
  - {type: group, children: [{type: emitter, effect: {emitters: [{}, {}]}}]}
  - {type: effect, effect: {emission: {rat: 1}}}
  - 7
)");
    CHECK_FALSE(status.ok());
    for (const std::string part :
         {"yaml:3:12: error: unknown node 'lihgt'; did you mean 'light'?",
          "yaml:4:24: error:", "yaml:5:25: error: 'far' must be above",
          "yaml:6:26: error:", "yaml:7:63: error: unknown parameter 'wnd'", "yaml:8:5: error: this node needs either",
          "yaml:9:37: error: an 'emitter' node", "yaml:10:40: error: unknown key 'rat'", "yaml:11:5: error:"})
        checkContains(status.message(), part);
    CHECK((scene.root().children().empty() && scene.background == Scene::usualBackground));
    checkContains(project.load(scene, "nodes: [{type: mesh}]").message(), "needs a 'mesh'");
    checkContains(project.load(scene, "version: 2").message(), "use a newer Mote");
    checkContains(loadEffect(project.folder / "a.scene.yaml").message(), "this is a scene");
}

TEST_CASE("a scene's other cameras keep effects awake, and an origin shift leaves the overlay alone") {
    Scene scene;
    scene.root().add<Camera>().setPosition({0, 0, -5});
    auto& mirror = scene.root().add<Camera>();
    mirror.setPosition({0, 0, 5});
    scene.otherCameras = {&mirror};
    auto& fire = scene.root().add<EffectNode>(
        emitterOf("offscreen: stop, bounds: {}, emission: {rate: 10}, start: {lifetime: 99}"));
    auto& label = scene.root().add<EffectNode>(emitterOf("channel: overlay"));
    fire.play();
    label.setPosition({40, 30, 0});
    scene.shiftOrigin({7, 0, 0});
    CHECK((label.position().x == 40 && fire.position().x == -7));
    for (int frame = 0; frame < 5; frame++) scene.update(0.2);
    CHECK_EQ(fire.counts().alive, 10);
    mirror.remove();
    for (int frame = 0; frame < 5; frame++) scene.update(0.2);
    CHECK_EQ(fire.counts().alive, 10);
}
