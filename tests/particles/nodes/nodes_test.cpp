#include <mote/particle_nodes.h>

#include "support/context.h"
#include "support/support.h"

using namespace test;

namespace {

void run(Scene& scene, double seconds) {
    for (int frame = 0; frame < std::lround(seconds * 60); frame++) scene.update(1.0 / 60);
}

}  // namespace

TEST_CASE("a node waits for play, then emits where it was moved to, exactly as a world would") {
    const Effect effect = projectEffect("tests/support/firework.effect.yaml");
    Scene scene;
    Node& parent = scene.root().add();
    auto& node = parent.add<EffectNode>(effect, 1U);
    run(scene, 0.5);
    CHECK_EQ(node.counts().spawned, 0);
    node.play();
    parent.setPosition({50, 0, 0});
    run(scene, 2);
    CHECK_EQ(node.world().hash(), Rig(effect, at({50, 0, 0})).play(2).world.hash());
}

TEST_CASE("a particle node made in code pauses, stops, bursts, clears, restarts and finishes once") {
    EmitterDef emitter;
    emitter.emission.rate = 100;
    Scene scene;
    auto& node = scene.root().add<ParticleNode>(emitter);
    int finishes = 0;
    node.onFinished = [&finishes] { finishes++; };
    node.play();
    run(scene, 0.5);
    node.pause();
    run(scene, 0.5);
    CHECK_EQ(node.counts().alive, 50);
    node.stop();
    CHECK_EQ(node.burst(5), 5);
    run(scene, 3);
    CHECK_EQ(finishes, 1);
    node.restart();
    run(scene, 0.1);
    node.clear();
    CHECK_EQ(node.counts(), Counts{0, 10, 10, 0});
    CHECK_THROWS_AS(scene.root().add<ParticleNode>(effectOf("{name: a}, {name: b}")), Error);
}

TEST_CASE("editing a node keeps its particles, leaves other nodes alone, and refuses mistakes") {
    const Effect effect = emitterOf("emission: {rate: 10}, start: {lifetime: 9}");
    Scene scene;
    auto& edited = scene.root().add<ParticleNode>(effect);
    auto& other = scene.root().add<ParticleNode>(effect);
    edited.play();
    other.play();
    run(scene, 1);
    CHECK(edited.edit([](EmitterDef& emitter) { emitter.emission.rate = 100; }).ok());
    CHECK_FALSE(edited.edit([](EmitterDef& emitter) { emitter.emission.rate = -1; }).ok());
    run(scene, 1);
    CHECK_EQ(edited.counts().alive, 110);
    CHECK_EQ(other.counts().alive, 20);
}

TEST_CASE("reparenting a stopped emitter keeps its live particles, and removing it lets them finish") {
    Scene scene;
    Node& elsewhere = scene.root().add();
    elsewhere.setPosition({9, 0, 0});
    auto& node = scene.root().add<EffectNode>(emitterOf("name: a"));
    node.burst(7);
    CHECK(node.setParent(elsewhere, false));
    run(scene, 0.25);
    CHECK_EQ(shareOf(node.particles(), [](const Particle& p) { return p.position.x == 0; }), 1);
    const World& world = node.world();
    elsewhere.remove();
    run(scene, 0.25);
    CHECK_EQ(world.liveParticles(), 7);
    run(scene, 1);
    CHECK_EQ(world.liveParticles(), 0);
}

TEST_CASE("a node may remove itself when it finishes, or in its own callback") {
    Scene scene;
    for (const bool byCallback : {false, true}) {
        auto& node = scene.root().add<EffectNode>(oneParticle("lifetime: 0.1"));
        node.removeWhenFinished = !byCallback;
        if (byCallback) node.onFinished = [&node] { node.remove(); };
        node.play();
    }
    run(scene, 0.5);
    CHECK(scene.root().children().empty());
}

TEST_CASE("collider and force field nodes act where they are, also after the origin shifts") {
    Scene scene;
    scene.root().add<ColliderNode>(Collider::plane({0, 0, 0}, {0, 1, 0})).setPosition({0, -2, 0});
    scene.root()
        .add<ForceFieldNode>(ForceField{.type = ForceField::Type::Push, .strength = 10})
        .setEulerAngles({0, 0, -90});
    auto& node = scene.root().add<EffectNode>(
        oneParticle("", "{type: world_forces}, {type: collision, scene: true, bounce: 0}"));
    std::vector<Event> hits;
    node.setEvents({.collisions = true}, 5);
    node.onEvent = [&hits](const Event& event) { hits.push_back(event); };
    node.play();
    run(scene, 0.25);
    scene.shiftOrigin({0, 100, 0});
    run(scene, 1);
    REQUIRE_EQ(hits.size(), 1);
    CHECK_NEAR(hits.front().time, std::sqrt(0.4), 1e-3);
    CHECK_NEAR(node.particles().at(0).position, glm::vec3(0, -102, 0), 1e-3);
}

TEST_CASE("particles are hidden by meshes in front of them, and cover those behind") {
    needContext();
    Scene scene;
    scene.ambient = {0, 0, 0};
    auto& wall = scene.root().add<MeshNode>(std::make_shared<Mesh>(Mesh::cube()));
    wall.glow = Color::hex(0x008000);
    scene.root()
        .add<EffectNode>(oneParticle("size: 9, color: '#800000'", "", "render: {texture: 'builtin:square'}"))
        .play();
    SceneRenderer renderer;
    for (const float z : {2.0F, -2.0F}) {
        wall.setPosition({0, 0, z});
        CHECK_EQ(renderer.render(scene, viewFrom({0, 0, 6}), {32, 32}).particleDrawCalls, 1);
        CHECK_NEAR(glm::vec3(renderer.capture().at(16, 16)), z > 0 ? glm::vec3(0, 128, 0) : glm::vec3(128, 0, 0), 1.5);
    }
}

TEST_CASE("a node that teleports away and comes back within a frame emits where it is") {
    Scene scene;
    auto& node = scene.root().add<EffectNode>(emitterOf("name: a"));
    node.setPosition({9, 0, 0});
    node.teleport();
    node.setPosition({0, 0, 0});
    node.burst(1);
    CHECK_EQ(node.particles().at(0).position.x, 0);
}
