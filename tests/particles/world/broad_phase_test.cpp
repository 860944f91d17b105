#include "support/dice.h"
#include "support/support.h"

using namespace test;

namespace {

const std::string spray =
    "emission: {rate: 300}, shape: {type: sphere}, start: {lifetime: 1, speed: [1, 12]}, affectors: [{type: "
    "world_forces}, "
    "{type: collision, scene: true, radius: 0.05}]";

}  // namespace

TEST_CASE("colliders and fields that no particle reaches change nothing") {
    const auto particlesAmong = [](int farOnes) {
        Rig rig(emitterOf(spray));
        Dice dice(1);
        for (int i = 0; i < farOnes; i++) {
            const glm::mat4 place = at({dice.between(40, 400), dice.between(-50, 50), dice.between(-400, 400)});
            rig.world.add(Collider::sphere(glm::vec3(0), 2), place);
            rig.world.add(ForceField{.type = ForceField::Type::Attractor, .strength = 50, .radius = 4}, place);
        }
        rig.world.add(Collider::box({3, 0, 0}, {1, 9, 9}));
        rig.world.add(ForceField{.type = ForceField::Type::Push, .strength = 5, .radius = 6});
        return rig.play(1.5).particles();
    };
    const std::vector<Particle> alone = particlesAmong(0);
    CHECK_NEAR(alone.size(), 300, 1);
    CHECK(areSame(alone, particlesAmong(1000)));
}

TEST_CASE("among a thousand colliders, each stops what comes its way, wherever it has moved") {
    Rig rig(emitterOf("start: {lifetime: 9}, affectors: [{type: collision, scene: true, bounce: 0}]"));
    std::vector<ColliderHandle> colliders;
    std::vector<ParticleDef> drops;
    for (int i = 0; i < 1000; i++) {
        const glm::vec3 place(i % 32 * 5, 0, i / 32 * 5);
        const Collider solid =
            i % 2 == 0 ? Collider::sphere(glm::vec3(0), 1) : Collider::box(glm::vec3(0), glm::vec3(2));
        colliders.push_back(rig.world.add(solid, at(i % 3 == 0 ? place + glm::vec3(900) : place)));
        drops.push_back({.position = place + glm::vec3(0, 30, 0), .velocity = glm::vec3(0, -600, 0)});
    }
    rig.world.step();
    for (std::size_t i = 0; i < colliders.size(); i += 3)
        rig.world.teleport(colliders[i], at(drops[i].position.value() - glm::vec3(0, 30, 0)));
    for (std::size_t i = 0; i < colliders.size(); i += 7) rig.world.destroy(colliders[i]);
    rig.world.emit(rig.handle, drops);
    const std::vector<Particle> fallen = rig.play(0.1).particles();
    REQUIRE_EQ(fallen.size(), 1000);
    for (std::size_t i = 0; i < fallen.size(); i++) CHECK_NEAR(fallen[i].position.y, i % 7 == 0 ? -30 : 1, 0.01);
}

TEST_CASE("a collider that sweeps in from far away within one tick pushes what is in its way") {
    Rig rig(oneParticle("", "{type: collision, scene: true, bounce: 0}"));
    const ColliderHandle wall = rig.world.add(Collider::box(glm::vec3(0), glm::vec3(2)), at({-100, 0, 0}));
    rig.world.step(2);
    rig.world.setTransform(wall, at({100, 0, 0}));
    rig.world.step();
    CHECK_GT(rig.only().position.x, 100);
}

TEST_CASE("a field reaches as far as its radius at its own scale, and an endless one everywhere") {
    const auto speedAt = [](float distance, float radius) {
        Rig rig(oneParticle("", "{type: world_forces}"), at({0, distance, 0}));
        for (int i = 0; i < 100; i++) rig.world.add(ForceField{.radius = 1}, at({1000 + 9 * i, 0, 0}));
        rig.world.add(ForceField{.type = ForceField::Type::Push, .strength = 1, .radius = radius},
                      scaled(glm::vec3(10)));
        return rig.play(0.1).only().velocity.x;
    };
    const float whole = speedAt(5000, forever);
    CHECK_GT(whole, 0.09);
    CHECK_NEAR(speedAt(15, 2), whole / 4, 1e-3);
    CHECK_EQ(speedAt(21, 2), 0);
}
