#include "support/support.h"

using namespace test;

namespace {

Effect bouncer(const std::string& start, const std::string& keys, bool falls = false, const std::string& more = "") {
    return oneParticle(start, std::string(falls ? "{type: acceleration}, " : "") + "{type: collision, " + keys + "}",
                       more);
}

const std::string ground = "colliders: [{type: plane}]";

}  // namespace

TEST_CASE("a particle at 100 m/s doesn't pass through a slab 1 cm thick") {
    for (const std::string space : {"world", "local"}) {
        Rig rig(bouncer("velocity: [100, 0, 0]",
                        "bounce: 1, colliders: [{type: box, center: [7.005, 0, 0], size: [0.01, 5, 5]}]", false,
                        "space: " + space),
                at({1, 0, 0}));
        CHECK_NEAR(rig.play(0.2).only().position, glm::vec3(7 - 14, 0, 0), 1e-3);
    }
}

TEST_CASE("a splash from the plane y = 0 starts within 1 mm of it, along its normal") {
    Rig rig(
        effectOf("{offset: [0, 3, 0], emission: {rate: 500}, shape: {type: sphere}, start: {lifetime: 9, speed: [0, "
                 "9]}, affectors: [{type: acceleration}, {type: collision, kill: true, " +
                 ground +
                 "}], sub_emitters: [{when: collision, emitter: mark, count: 1}, {when: collision, emitter: jet, "
                 "count: 1, inherit_direction: true}]},"
                 "{name: mark, start: {lifetime: 9}}, {name: jet, rotation: [90, 0, 0], start: {speed: 1}}"));
    CHECK_EQ(shareOf(rig.play(2).particles("mark"), [](const Particle& p) { return std::abs(p.position.y) < 1e-3F; }),
             1);
    CHECK_EQ(shareOf(rig.particles("jet"), [](const Particle& p) { return p.velocity.y > 0.9999F; }), 1);
    CHECK_EQ(rig.counts("mark").spawned, rig.counts("emitter").died);
}

TEST_CASE("dropped from 1 m with a bounce of 0.5, a particle rises to 0.25 m and ends at rest") {
    for (const std::string tickRate : {"30", "60", "240"}) {
        Rig rig(bouncer("", "bounce: 0.5, " + ground, true, "tick_rate: " + tickRate), at({0, 1, 0}));
        float highest = 0;
        rig.play(0.5).play(1, 240, [&](double) { highest = std::max(highest, rig.only().position.y); });
        CHECK_NEAR(highest, 0.25, 0.01);
        CHECK_NEAR(glm::vec2(rig.play(3).only().position.y, rig.only().velocity.y), glm::vec2(0), 1e-3);
    }
}

TEST_CASE("each collider reflects about its normal, at the particle's radius") {
    const auto velocityOff = [](const std::string& collider, glm::vec3 from) {
        return Rig(bouncer("velocity: [0, -10, 0]", "bounce: 1, radius: 0.5, colliders: [" + collider + "]"), at(from))
            .play(1)
            .only()
            .velocity;
    };
    const float slant = 2 / std::sqrt(2.0F);  // Where a ball of radius 2 slopes by 45 degrees.
    CHECK_NEAR(velocityOff("{type: plane, normal: [1, 1, 0]}", {0, 5, 0}), glm::vec3(10, 0, 0), 1e-3);
    CHECK_NEAR(velocityOff("{type: sphere, radius: 1.5}", {slant, 5, 0}), glm::vec3(10, 0, 0), 1e-3);
    const std::string capsule = "{type: capsule, start: [-3, 0, 0], end: [3, 0, 0], radius: 1.5}";
    CHECK_NEAR(velocityOff(capsule, {1, 5, slant}), glm::vec3(0, 0, 10), 1e-3);
    CHECK_NEAR(velocityOff(capsule, {-3 - slant, 5, 0}), glm::vec3(-10, 0, 0), 1e-3);
    CHECK(velocityOff(capsule, {5.1, 5, 0}) == glm::vec3(0, -10, 0));
    CHECK_NEAR(velocityOff("{type: box, size: [2, 2, 2]}", {1.4, 5, 0}), glm::vec3(0, 10, 0), 1e-3);
    CHECK(velocityOff("{type: box, size: [2, 2, 2]}", {1.6, 5, 0}) == glm::vec3(0, -10, 0));
}

TEST_CASE("sliding stops after v² / 2μg, at any tick rate") {
    for (const std::string tickRate : {"30", "240"}) {
        Rig rig(bouncer("velocity: [4, 0, 0]", "friction: 0.5, " + ground, true, "tick_rate: " + tickRate));
        CHECK_NEAR(rig.play(2).only().position.x, 16 / 9.81, 0.01);
        CHECK_NEAR(rig.only().velocity, glm::vec3(0), 1e-4);
    }
}

TEST_CASE("nothing escapes a closed room or ends up inside a solid") {
    Rig rig(
        emitterOf("emission: {bursts: [{count: 2000}]}, shape: {type: sphere, radius: 0.9}, start: {lifetime: 9, "
                  "speed: [0, 150]}, affectors: [{type: acceleration}, {type: collision, bounce: 0.9, colliders: ["
                  "{type: plane, point: [0, -1, 0]}, {type: plane, point: [0, 1, 0], normal: [0, -1, 0]}, {type: "
                  "plane, point: [-1, 0, 0], normal: [1, 0, 0]},"
                  "{type: plane, point: [1, 0, 0], normal: [-1, 0, 0]}, {type: plane, point: [0, 0, -1], normal: [0, "
                  "0, 1]}, {type: plane, point: [0, 0, 1], normal: [0, 0, -1]},"
                  "{type: sphere, radius: 0.4}]}]"));
    rig.play(0.05).play(1, 60, [&rig](double) {
        CHECK_EQ(shareOf(rig.particles(),
                         [](const Particle& p) {
                             return glm::all(glm::lessThan(glm::abs(p.position), glm::vec3(1.001F))) &&
                                    glm::length(p.position) > 0.399F;
                         }),
                 1);
    });
}

TEST_CASE("a moving collider pushes resting particles instead of swallowing them") {
    for (const Collider& collider : {Collider::box({0, 0, 0}, {0.01F, 4, 4}), Collider::sphere({0, 0, 0}, 0.005F),
                                     Collider::plane({0.005F, 0, 0}, {1, 0, 0})}) {
        for (const double fps : {15, 144}) {
            Rig rig(bouncer("", "scene: true, bounce: 0"));
            const ColliderHandle handle = rig.world.add(collider, at({-5, 0, 0}));
            rig.play(0.2).play(1, fps, [&](double time) {
                rig.world.setTransform(handle, at({-5 + 30 * time, 0, 0}));
            });
            CHECK_NEAR(rig.only().position.x, 25.005, 0.01);
            CHECK_NEAR(rig.only().velocity.x, 30, 0.05);
        }
    }
}

TEST_CASE("a turning collider bats particles with the speed of its surface") {
    Rig rig(bouncer("", "scene: true, bounce: 1"), at({2, 0, 0}));
    const ColliderHandle bat = rig.world.add(Collider::box({0, 0, 0}, {6, 0.01F, 1}), turned(-20, {0, 0, 1}));
    rig.play(0.1).play(0.5, 60, [&](double time) {
        rig.world.setTransform(bat, turned(static_cast<float>(-20 + 90 * time), {0, 0, 1}));
    });
    CHECK_NEAR(rig.only().velocity.y, 2 * glm::radians(90.0) * 2, 0.05);
}

TEST_CASE("the world's colliders count only with scene: true, and only until they are destroyed") {
    const auto fallsThrough = [](const std::string& keys, bool destroys) {
        Rig rig(bouncer("", keys, true), at({0, 1, 0}));
        const ColliderHandle handle = rig.world.add(Collider::box({0, 0, 0}, {1, 1, 1}), scaled({9, 0.2, 9}));
        if (destroys) rig.world.destroy(handle);
        return rig.play(2).only().position.y < 0.099F;
    };
    CHECK_FALSE(fallsThrough("scene: true", false));
    CHECK(fallsThrough("scene: true", true));
    CHECK(fallsThrough("colliders: [{type: sphere, center: [50, 0, 0]}]", false));
}

TEST_CASE("the host's ray caster is asked in batches, and acts like a collider") {
    const std::string keys =
        "offset: [0, 2, 0], emission: {bursts: [{count: 1000}]}, shape: {type: sphere}, start: {lifetime: 9}, "
        "affectors: [{type: acceleration}, {type: collision, ";
    Rig hosted(emitterOf(keys + "scene: true}]"));
    std::size_t largestBatch = 0;
    hosted.world.setRayCaster([&largestBatch](std::span<const Ray> rays, std::span<RayHit> hits) {
        largestBatch = std::max(largestBatch, rays.size());
        for (std::size_t i = 0; i < rays.size(); i++) {
            if (rays[i].to.y < 0) hits[i] = {rays[i].from.y / (rays[i].from.y - rays[i].to.y), {0, 1, 0}};
        }
    });
    const std::vector<Particle> expected = Rig(emitterOf(keys + ground + "}]")).play(1).particles();
    const std::vector<Particle> actual = hosted.play(1).particles();
    for (std::size_t i = 0; i < expected.size(); i++) CHECK_NEAR(actual.at(i).position, expected[i].position, 1e-4);
    CHECK_GT(largestBatch, 100);
}

TEST_CASE("a particle that dies just before it would hit doesn't hit") {
    Rig rig(bouncer("lifetime: 0.104, velocity: [0, -10, 0]", ground), at({0, 1.1, 0}), {},
            {.events = {.collisions = true}});
    REQUIRE_EQ(rig.play(1).events.size(), 1);
    CHECK_EQ(rig.events.front().type, Event::Type::Finished);
}

TEST_CASE("a bounce above 1 between two planes gains speed only up to a million metres a second") {
    Rig rig(oneParticle("speed: 10",
                        "{type: collision, bounce: 2, colliders: [{type: plane, point: [0, -1, 0]}, {type: plane, "
                        "point: [0, 1, 0], normal: [0, -1, 0]}]}"));
    CHECK_NEAR(std::abs(rig.play(5).only().velocity.y), 10 << 17, 100);
}
