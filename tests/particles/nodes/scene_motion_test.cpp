#include <mote/particle_nodes.h>
#include <mote/scene_file.h>

#include "support/gltf_builder.h"

using namespace test;

namespace {

/// A scene beside the skinned square, as `model.gltf`, and some effects.
struct Level {
    explicit Level(const std::string& nodes = "") {
        gltf.addSkinnedSquare();
        gltf.save();
        save("puff.effect.yaml",
             "parameters: {target: [0, 0, 0], size: 1}\nemitters: [{emission: {bursts: [{count: 1}]}, start: "
             "{lifetime: 99, size: $size}}]");
        save("stream.effect.yaml",
             "emitters: [{emission: {rate: 60}, shape: {type: sphere}, start: {lifetime: 99, speed: 1}}]");
        save("skin.effect.yaml",
             "emitters: [{emission: {rate: 6000}, shape: {type: mesh, from: surface}, start: {lifetime: 0.02}}]");
        if (!nodes.empty()) CHECK_EQ(load(nodes), "");
    }

    std::filesystem::path save(const std::string& name, const std::string& text) {
        std::filesystem::path path = gltf.folder.write(name, text);
        last_write_time(path, last_write_time(path) + std::chrono::seconds(++saves));
        return path;
    }
    std::filesystem::path saveNodes(const std::string& nodes) { return save("a.scene.yaml", "nodes: [" + nodes + "]"); }
    std::string load(const std::string& nodes) { return loadScene(scene, saveNodes(nodes)).message(); }

    template <class Kind = EffectNode>
    Kind& node(std::string_view name = "e") {
        auto* found = dynamic_cast<Kind*>(scene.root().find(name));
        REQUIRE(found != nullptr);
        return *found;
    }
    World& world() { return scene.system<ParticleSystem>().world(); }
    ParameterValue parameter(std::size_t index) {
        return world().info(node().handle()).value_or(InstanceInfo()).parameters.at(index).value;
    }
    void play(double seconds) {
        for (long frame = 0; frame < std::lround(seconds * 60); frame++) scene.update(1.0 / 60);
    }

    Gltf gltf;
    Scene scene;
    int saves = 0;
};

const std::string walker = "animate: {duration: 4, loop: true, position: [[0, [-2, 0, 0]], [1, [2, 0, 0]]]}";

const std::string busyNodes =
    "{type: model, name: m, file: model.gltf, clip: lift, speed: 1.5, scale: 2, " + walker + R"(, children: [
      {type: effect, name: e, file: puff.effect.yaml, bone: tip, cues: [{clip: lift, time: 0.3}], parameters: {target: {node: mark}}},
      {type: effect, file: stream.effect.yaml, bone: tip}, {type: effect, file: skin.effect.yaml},
      {type: collider, collider: {type: mesh}}]},
    {type: effect, file: skin.effect.yaml, emit_from: m, unscaled_time: true},
    {type: emitter, effect: {emission: {rate: 90}, shape: {type: sphere}, start: {speed: 4}, affectors: [{type: collision, scene: true}]}},
    {type: light, kind: spot, name: mark, angle: 20, softness: 1, position: [1, 2, 3]})";

}  // namespace

TEST_CASE("an effect on a bone plays at its cues, where the bone is then") {
    Level level(
        "{type: model, name: m, file: model.gltf, clip: slide, children: [{type: effect, name: e, file: "
        "puff.effect.yaml, bone: tip, "
        "cues: [{clip: slide, time: 0.5}, {clip: slide, time: 1.5}, {clip: lift, time: 0}]}]}");
    level.play(0.45);
    CHECK_EQ(level.node().counts().spawned, 0);
    level.play(2.2);
    const std::vector<Particle> puffs = level.node().particles();
    REQUIRE_EQ(puffs.size(), 3);
    for (std::size_t i = 0; i < puffs.size(); i++) CHECK_NEAR(puffs[i].position, glm::vec3(i == 1 ? 3 : 1, 1, 0), 0.04);
    level.node<ModelNode>("m").play("lift");
    level.play(0.1);
    CHECK_EQ(level.node().counts().spawned, 4);
}

TEST_CASE("a cue with an end stops its effect there, or when the clip changes") {
    Level level(
        "{type: model, name: m, file: model.gltf, clip: lift, children: [{type: effect, name: e, file: "
        "stream.effect.yaml, "
        "cues: [{clip: lift, time: 0.25, until: 0.75}]}]}");
    level.play(1.5);
    CHECK_NEAR(level.node().counts().spawned, 30 + 15, 2);
    level.node<ModelNode>("m").play("slide");
    level.play(1);
    CHECK_NEAR(level.node().counts().spawned, 30 + 15, 2);
}

TEST_CASE("a parameter follows a node, and stays where that was last") {
    Level level(
        "{type: effect, name: e, file: puff.effect.yaml, position: [9, 9, 9], parameters: {size: 3, target: {node: "
        "dummy}}},"
        "{type: group, position: [0, 5, 0], children: [{type: group, name: dummy, " +
        walker + "}]}");
    CHECK((level.parameter(0) == ParameterValue(glm::vec3(-2, 5, 0)) && level.parameter(1) == ParameterValue(3)));
    level.scene.update(3);
    level.node<Node>("dummy").remove();
    level.scene.update(0.5);
    CHECK(level.parameter(0) == ParameterValue(glm::vec3(1, 5, 0)));
    CHECK_FALSE(level.node().followNode("size", &level.scene.root()));
}

TEST_CASE("an emitter with a mesh shape and no file emits from the skin of a model, as it is posed") {
    Level level(
        "{type: model, name: m, file: model.gltf, clip: lift, loop: false, position: [10, 0, 0], children: ["
        "{type: effect, name: below, file: skin.effect.yaml, position: [0, 7, 7], scale: 3}]},"
        "{type: effect, name: beside, file: skin.effect.yaml, rotation: [0, 90, 0], emit_from: m}");
    level.play(1.5);
    for (const std::string name : {"below", "beside"}) {
        const std::vector<Particle> born = level.node(name).particles();
        CHECK_EQ(shareOf(born,
                         [](const Particle& p) {
                             return glm::all(glm::lessThan(glm::abs(p.position - glm::vec3(10, 1, 0)),
                                                           glm::vec3(1.001, 2.001, 0.001)));
                         }),
                 1);
        CHECK_NEAR(shareOf(born, [](const Particle& p) { return p.position.y > 1; }), 0.5, 0.15);
    }
}

TEST_CASE("a scene that seeks, forwards or back, is as if it had played that long, and tells nobody") {
    Level played(busyNodes);
    played.play(1.5);
    Level sought(busyNodes);
    int events = 0;
    sought.scene.root().forEach<EffectNode>([&events](EffectNode& node) {
        node.setEvents({.deaths = true});
        node.onEvent = [&events](const Event&) { events++; };
    });
    sought.world().setEventHandler([&events](const Event&) { events++; });
    for (const double before : {0.0, 0.71, 4.0}) {
        sought.scene.seek(before);
        sought.scene.seek(1.5);
        CHECK_NEAR(sought.scene.time(), 1.5, 1e-9);
        CHECK_EQ(sought.node().counts().alive, 2);
        CHECK(sought.node().worldTransform() == played.node().worldTransform());
        CHECK_EQ(sought.world().hash(), played.world().hash());
    }
    CHECK_EQ(events, 0);
    sought.play(0.1);
    CHECK_GT(events, 0);
}

TEST_CASE("a pause holds effects, released ones too, but not those on unscaled time") {
    Level level(
        "{type: effect, name: e, file: stream.effect.yaml}, {type: effect, name: gone, file: stream.effect.yaml},"
        "{type: group, name: hud, unscaled_time: true, children: [{type: effect, name: sign, file: stream.effect.yaml, "
        "time_scale: 2}]}");
    level.play(1);
    const EffectHandle released = level.node("gone").handle();
    level.node("gone").remove();
    for (const float scale : {0.0F, 0.5F}) {
        level.scene.timeScale = scale;
        level.play(1);
    }
    CHECK((level.node().counts().spawned == 90 && level.node("sign").counts().spawned == 360));
    CHECK_NEAR(level.world().particles(released).at(0).age, 1.5, 0.02);
    level.node("sign").setParent(level.scene.root());
    level.play(1);
    CHECK_EQ(level.node("sign").counts().spawned, 420);
}

TEST_CASE("nodes that hold still keep their places in the world when a snapshot is restored") {
    Level level("{type: effect, name: e, file: stream.effect.yaml}");
    const Snapshot snapshot = level.world().snapshot();
    level.node().setPosition({5, 0, 0});
    level.play(0.1);
    level.world().restore(snapshot);
    level.play(0.1);
    CHECK(level.world().info(level.node().handle()).value_or(InstanceInfo()).transform == at({5, 0, 0}));
}

TEST_CASE("models, bones, keyframes, cues and links come back from a saved scene") {
    Level first(busyNodes);
    saveScene(first.scene, first.gltf.folder / "saved.scene.yaml").check();
    Level second;
    CHECK_EQ(loadScene(second.scene, first.gltf.folder / "saved.scene.yaml").message(), "");
    saveScene(second.scene, first.gltf.folder / "again.scene.yaml").check();
    CHECK_EQ(contentsOf(first.gltf.folder / "again.scene.yaml"), contentsOf(first.gltf.folder / "saved.scene.yaml"));
    for (const std::string key :
         {"unscaled_time: true", "target: {node: mark}", "emit_from: m", "angle: 20", "scale: 2"})
        checkContains(contentsOf(first.gltf.folder / "saved.scene.yaml"), key);
    first.play(1);
    second.play(1);
    CHECK((first.world().hash() == second.world().hash() && first.world().liveParticles() > 100));
    first.node<Node>("mark").name = "";
    checkContains(saveScene(first.scene, first.gltf.folder / "saved.scene.yaml").message(), "needs a name of its own");
}

TEST_CASE("a mistake in a scene's models, keyframes or links is reported at its place") {
    const std::string onModel = "{type: model, file: model.gltf, children: [{type: effect, file: puff.effect.yaml, ";
    const std::string follows = "{type: group, name: a}, {type: effect, file: puff.effect.yaml, parameters: ";
    for (const auto& [nodes, message] : std::vector<std::pair<std::string, std::string>>{
             {"{type: model, file: model.gltf, clip: lfit}",
              "1:47: error: the model has no clip 'lfit'; did you mean 'lift'?"},
             {"{type: model, file: gone.glb}", "gone.glb"},
             {"{type: group, bone: tip}", "must be among the 'children' of a model"},
             {onModel + "bone: tipp}]}", "the model has no bone 'tipp'; did you mean 'tip'?"},
             {onModel + "cues: [{clip: run}]}]}", "the model has no clip 'run'"},
             {onModel + "cues: [{clip: lift, time: 2}]}]}", "warning: the clip ends at 1 s"},
             {onModel + "cues: [{clip: lift, time: 0.5, until: 0.2}]}]}", "'until' must be after 'time'"},
             {"{type: effect, file: puff.effect.yaml, cues: [{clip: lift}]}", "must be below a model"},
             {follows + "{target: {node: b}}}", "no node is called 'b'"},
             {"{type: group, name: a}, " + follows + "{target: {node: a}}}", "2 nodes are called 'a'"},
             {follows + "{size: {node: a}}}", "'size'"},
             {follows + "{target: {node: a, bone: b}}}", "unknown key 'bone'"},
             {"{type: group, name: a}, {type: effect, file: skin.effect.yaml, emit_from: a}",
              "'a' is no model or mesh"},
             {"{type: effect, file: puff.effect.yaml, emit_from: a}", "warning: 'emit_from' has no effect"},
             {"{type: collider, collider: {type: mesh}}", "a mesh collider needs a 'file'"},
             {"{type: group, animate: {position: $a}}", "a node takes a curve"},
             {"{type: group, animate: {scale: [[0, 1], [4, 2]]}}", "keys must rise from 0 to 1"},
             {"{type: light, shadows: true}", "warning: only a directional light has shadows"},
             {"{type: light, angle: 20}", "warning: 'angle' has no effect"},
             {"{type: mesh, mesh: 'builtin:cube', texture: gone.png}", "it is drawn white"}}) {
        const std::string said = Level().load(nodes);
        checkContains(said, message);
        checkContains(said, "a.scene.yaml:1:");
    }
}

TEST_CASE("a live scene takes what its files have changed, and keeps the rest as the game has it") {
    Level level;
    const std::string hero =
        "{type: model, name: m, file: model.gltf, clip: lift, children: [{type: effect, name: e, file: "
        "stream.effect.yaml, bone: tip}], ";
    Diagnostics said;
    LiveScene live(level.scene,
                   level.saveNodes(hero + "scale: 1}, {type: camera, name: old}, {type: group, name: killed}"),
                   {.onWarning = [&said](const Diagnostic& each) { said.push_back(each); }, .pollSeconds = 0});
    const auto reload = [&live] { return !live.reload() && live.reload(); };
    auto& model = level.node<ModelNode>("m");
    model.setPosition({7, 0, 0});
    model.play("slide", {.fade = 0});
    level.node<Node>("killed").remove();
    model.add().name = "the game's";
    level.play(1);
    CHECK_FALSE(reload());

    level.saveNodes("{type: camera, name: new}, {type: group, name: killed}, " + hero + "scale: 2}");
    CHECK(reload());
    CHECK((&level.node<ModelNode>("m") == &model && model.position().x == 7 && model.scale().x == 2 &&
           model.clip() == "slide"));
    CHECK((level.scene.root().children().size() == 2 && level.scene.camera == &level.node<Camera>("new") &&
           model.children().size() == 2));

    level.save("stream.effect.yaml", "emitters: [{emission: {rate: 120}, start: {lifetime: 99}}]");
    level.gltf.set("/nodes/0/translation", "[0, 0, 3]");
    level.gltf.save();
    CHECK(reload());
    level.play(0.5);
    CHECK_EQ(level.node().counts().alive, 120);
    CHECK_NEAR(level.node().worldPosition(), glm::vec3(7 + 6, 2, 6), 1e-4);

    level.saveNodes("{type: model");
    CHECK((!reload() && !live.status().ok() && said.size() == 1 && level.scene.root().children().size() == 2));
    level.saveNodes(hero + "scale: 2, position: [1, 0, 0]}");
    CHECK((reload() && model.position().x == 1 && level.scene.camera == nullptr));
}

TEST_CASE("a live scene takes a mesh's new texture, and a collider its parent's new mesh") {
    Level level;
    savePng(Image(1, 1), level.gltf.folder / "crate.png").check();
    level.save("floor.obj", "v -9 0 -9\nv 9 0 -9\nv 0 0 9\nf 1 2 3");
    LiveScene live(level.scene,
                   level.saveNodes("{type: mesh, name: m, mesh: floor.obj, texture: crate.png, children: [{type: "
                                   "collider, collider: {type: mesh}}]},"
                                   "{type: emitter, name: e, position: [0, 3, 0], effect: {emission: {bursts: [{count: "
                                   "1}]}, start: {lifetime: 99},"
                                   "affectors: [{type: acceleration}, {type: collision, scene: true, bounce: 0}]}}"),
                   {.pollSeconds = 0});
    level.play(2);
    CHECK_NEAR(level.node().particles().at(0).position.y, 0, 0.002);
    savePng(fourColors(), level.gltf.folder / "crate.png").check();
    level.save("floor.obj", "v -9 -1 -9\nv 9 -1 -9\nv 0 -1 9\nf 1 2 3");
    CHECK((!live.reload() && live.reload()));
    level.play(2);
    CHECK_NEAR(level.node().particles().at(0).position.y, -1, 0.002);
    CHECK((*level.node<MeshNode>("m").texture.data == fourColors() &&
           level.node<MeshNode>("m").mesh.data->positions[0].y == -1));
}

TEST_CASE("a library reloads the effects that a scene has placed, even while saves keep coming") {
    Level level("{type: effect, name: e, file: stream.effect.yaml}");
    EffectLibrary library(level.gltf.folder / "", {.pollSeconds = 0});
    CHECK_EQ(library.reload(level.world()), 0);
    std::size_t reloads = 0;
    for (int save = 0; save < 4; save++) {
        level.save("stream.effect.yaml", "emitters: [{emission: {rate: 120}, start: {lifetime: 99}}]");
        reloads += library.reload(level.world());
    }
    level.play(1);
    CHECK((reloads == 1 && level.node().counts().alive == 120));
    CHECK_EQ(&library.get("stream").definition(), &level.node().effect().definition());
}
