#include "support/support.h"

using namespace test;

TEST_CASE("a particle bounces off either side of a mesh as off a plane, at its radius") {
    for (const float side : {1.0F, -1.0F}) {
        Rig rig(oneParticle(side > 0 ? "velocity: [1, -100, 0]" : "velocity: [1, 100, 0]",
                            "{type: collision, scene: true, bounce: 0.5, radius: 0.25}"),
                at({0, 5.25F * side, 0}));
        rig.world.add(Collider::mesh(Mesh::plane()), scaled({3, 0, 3}));
        CHECK_NEAR(rig.play(0.1).only().position, glm::vec3(0.1, side * (0.25 + 2.5), 0), 1e-3);
    }
    Rig beside(
        oneParticle("velocity: [0, -10, 0]", "{type: collision, colliders: [{type: mesh, file: 'builtin:plane'}]}"),
        at({0.51F, 1, 0}));
    CHECK_NEAR(beside.play(0.2).only().position.y, -1, 1e-4);
    checkContains(parseEffect("affectors: [{type: collision, colliders: [{type: mesh}]}]", "a.emitter.yaml").message(),
                  "a mesh collider needs a 'file'");
}

TEST_CASE("no particle gets out of a closed mesh, or into one, through its edges and corners") {
    const auto insideAfterwards = [](const std::string& shape) {
        Rig rig(emitterOf(
            "max_particles: 3000, emission: {bursts: [{count: 3000}]}, shape: " + shape +
            ", start: {lifetime: 9, speed: [1, 80]},"
            "affectors: [{type: acceleration}, {type: collision, scene: true, bounce: 0.7, radius: [0, 0.05]}]"));
        rig.world.add(Collider::mesh(Mesh::sphere()), turned(20, {0, 0, 1}) * scaled({4, 2, 4}));
        const glm::mat4 back = scaled({0.5F, 1, 0.5F}) * turned(-20, {0, 0, 1});
        const std::vector<Particle> all = rig.play(1).particles();
        const auto within = [&](float radius) {
            return shareOf(all, [&](const Particle& p) {
                return glm::length(glm::vec3(back * glm::vec4(p.position, 1))) < radius;
            });
        };
        return glm::dvec2(within(0.98F), within(1.0001F));
    };
    CHECK_EQ(insideAfterwards("{type: sphere, radius: 0.5}").y, 1);
    CHECK_EQ(insideAfterwards("{type: sphere, radius: 3, from: surface, direction: inward}").x, 0);
}

TEST_CASE("a moving mesh strikes a particle as a bat does") {
    Rig rig(oneParticle("", "{type: collision, scene: true, bounce: 1}"), at({0, 1, 0}));
    const ColliderHandle bat = rig.world.add(Collider::mesh(Mesh::plane()));
    rig.world.update(1.0 / 60);
    rig.play(0.5, 60, [&](double time) { rig.world.setTransform(bat, at({0, 7 * time, 0})); });
    CHECK_NEAR(rig.only().velocity, glm::vec3(0, 14, 0), 1e-2);
}
