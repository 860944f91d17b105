#include "support/support.h"

using namespace test;

namespace {

std::vector<float> xOf(const auto& things) {
    std::vector<float> xs;
    xs.reserve(things.size());
    for (const auto& thing : things) xs.push_back(thing.position.x);
    return xs;
}

void drive(Rig& rig, float speed, double seconds, double fps) {
    rig.world.teleport(rig.handle, at({0, 0, 0}));
    rig.play(seconds, fps, [&](double time) { rig.world.setTransform(rig.handle, at({speed * time, 0, 0})); });
}

}  // namespace

TEST_CASE("an emitter at 200 m/s and 2,000 a second leaves particles 0.1 m apart") {
    for (const double fps : {15, 60, 144, 240}) {
        for (const std::string tickRate : {"30", "60", "240"}) {
            Rig rig(emitterOf("emission: {rate: 2000}, start: {lifetime: 2}, tick_rate: " + tickRate));
            drive(rig, 200, 1, fps);
            CHECK_EQ(rig.counts().alive, 2000);
            CHECK_NEAR(gapsBetween(xOf(rig.particles())), glm::vec2(0.1F), 2e-3);
        }
    }
}

TEST_CASE("exhaust is drawn touching its emitter, and local particles follow this frame's transform") {
    for (int frames = 20; frames < 32; frames++) {
        const double x = 200.0 * frames / 144;
        Rig exhaust(emitterOf("emission: {rate: 2000}"));
        drive(exhaust, 200, frames / 144.0, 144);
        const std::vector<float> xs = xOf(exhaust.drawn());
        CHECK_NEAR(*std::max_element(xs.begin(), xs.end()), x - 0.05, 0.052);
        CHECK_NEAR(gapsBetween(xs), glm::vec2(0.1F), 2e-3);

        Rig glow(oneParticle("", "", "space: local"));
        drive(glow, 200, frames / 144.0, 144);
        CHECK_NEAR(glow.drawn().at(0).position.x, x, 1e-4);
    }
}

TEST_CASE("rate over distance spaces particles by metres, and gives none at rest") {
    for (const double fps : {15, 144}) {
        Rig rig(emitterOf("emission: {rate_over_distance: 4}, start: {lifetime: 9}"));
        CHECK_EQ(rig.play(1).counts().spawned, 0);
        drive(rig, 9.9F, 1, fps);
        CHECK_EQ(rig.counts().spawned, 40);
        CHECK_NEAR(gapsBetween(xOf(rig.particles())), glm::vec2(0.25F), 1e-4);
    }
}

TEST_CASE("particles inherit their share of the emitter's velocity") {
    Rig rig(emitterOf("emission: {rate: 100}, start: {inherit_velocity: 0.25}"));
    drive(rig, 8, 0.5, 144);
    CHECK_EQ(shareOf(rig.particles(), [](const Particle& p) { return std::abs(p.velocity.x - 2) < 1e-3F; }), 1);
}

TEST_CASE("after a teleport nothing is born on the way, and no velocity is inherited") {
    Rig rig(emitterOf("emission: {rate: 1000, rate_over_distance: 1}, start: {inherit_velocity: 1}"));
    rig.play(0.1, 140).world.teleport(rig.handle, at({100, 0, 0}));
    CHECK_EQ(rig.play(0.1, 140).counts().spawned, 200);
    CHECK_EQ(shareOf(rig.particles(), [](const Particle& p) { return p.position.x == 0 || p.position.x == 100; }), 1);
}

TEST_CASE("an effect that is moved before its first update has its first births there") {
    Rig rig(emitterOf("emission: {rate: 1000}, prewarm: 0.2"));
    rig.world.setTransform(rig.handle, at({50, 0, 0}));
    CHECK_EQ(shareOf(rig.play(0.1).particles(), [](const Particle& p) { return p.position.x == 50; }), 1);
}

TEST_CASE("bursts by hand happen where the instance is at each call") {
    Rig rig(emitterOf("name: hits"));
    rig.play(0.1);
    for (const float x : {1.0F, 2.0F, 3.0F}) {
        rig.world.setTransform(rig.handle, at({x, 0, 0}));
        rig.world.burst(rig.handle, 1);
    }
    CHECK_EQ(xOf(rig.play(0.1).particles()), std::vector<float>{1, 2, 3});
}

TEST_CASE("uneven scale shapes births and velocities, while sizes and forces take the smallest axis") {
    for (const std::string space : {"world", "local"}) {
        const Effect effect = oneParticle("velocity: [1, 1, 1], size: 1", "{type: acceleration, value: [0, -2, 0]}",
                                          "shape: {type: line, start: [1, 1, 1], end: [1, 1, 1]}, space: " + space);
        Rig rig(effect, scaled({10, 3, 2}));
        CHECK_NEAR(rig.play(1).only().position, glm::vec3(20, 6 - 2, 4), 1e-4);
        CHECK_NEAR(rig.drawn().at(0).size, glm::vec2(2), 1e-6);
        Rig flat(effect, scaled({4, 4, 0}));
        CHECK_NEAR(flat.play(1).only().position, glm::vec3(8, 8 - 4, 0), 1e-4);
        CHECK_EQ(flat.only().size, 4);
    }
}

TEST_CASE("an evenly scaled effect is the same, only bigger") {
    const Effect effect = projectEffect("assets/effects/campfire.effect.yaml");
    const std::vector<Particle> small = Rig(effect).play(1).particles();
    const std::vector<Particle> large = Rig(effect, scaled(glm::vec3(4))).play(1).particles();
    REQUIRE_EQ(large.size(), small.size());
    for (std::size_t i = 0; i < small.size(); i++)
        CHECK_NEAR(glm::vec4(large[i].position, large[i].size), glm::vec4(small[i].position, small[i].size) * 4.0F,
                   1e-3);
}

TEST_CASE("local particles follow turns and scale, world particles stay, and gravity stays down for both") {
    Rig local(oneParticle("velocity: [1, 0, 0], size: 1", "{type: drag, value: 0}", "space: local"));
    Rig world(oneParticle("velocity: [1, 0, 0], size: 1"));
    for (Rig* rig : {&local, &world})
        rig->play(1).world.teleport(rig->handle, at({0, 5, 0}) * turned(90, {0, 1, 0}) * scaled({3, 2, 2}));
    CHECK_NEAR(local.play(1).only().position, glm::vec3(0, 5, -6), 1e-4);
    CHECK_NEAR(local.only().size, 2, 1e-5);
    CHECK_NEAR(world.play(1).only().position, glm::vec3(2, 0, 0), 1e-4);

    Rig tilted(oneParticle("", "{type: acceleration}", "space: local"), turned(70, {1, 0, 1}));
    CHECK_NEAR(tilted.play(1).only().position, glm::vec3(0, -4.905, 0), 1e-3);
}

TEST_CASE("a local emitter that is scaled to nothing and back has its particles where they were") {
    Rig rig(oneParticle("", "", "space: local, shape: {type: line, start: [1, 2, 3], end: [1, 2, 3]}"));
    rig.play(0.1).world.setTransform(rig.handle, scaled(glm::vec3(0)));
    CHECK(rig.play(0.1).drawn().empty());
    rig.world.setTransform(rig.handle, glm::mat4(1));
    CHECK_NEAR(rig.play(0.1).only().position, glm::vec3(1, 2, 3), 1e-5);
}

TEST_CASE("an emitter's offset, rotation and scale place it, turning about z, then x, then y") {
    Rig rig(oneParticle("velocity: [1, 0, 0]", "", "offset: [0, 0, 5], rotation: [90, 90, 90], scale: 2"));
    CHECK_NEAR(rig.play(1).only().position, glm::vec3(2, 0, 5), 1e-5);
}

TEST_CASE("after the origin shifts by 10 km, everything goes on as it would have") {
    const Effect effect = effectOf(
        "{emission: {rate: 20}, shape: {type: cone}, start: {speed: 2, lifetime: 9}, affectors: [{type: acceleration}, "
        "{type: turbulence},"
        " {type: collision, bounce: 0, scene: true, colliders: [{type: plane, point: [9999, 0, 0], normal: [1, 0, "
        "0]}]}]},"
        "{space: local, emission: {rate: 5}, start: {speed: 1}}");
    const glm::vec3 far(10000, 0, 0);
    Rig still(effect, at(far));
    Rig shifted(effect, at(far));
    for (Rig* rig : {&still, &shifted}) {
        rig->world.add(Collider::box({0, -2, 0}, {20, 2, 20}), at(far));
        rig->play(1);
    }
    shifted.world.shiftOrigin(far);
    for (const double tolerance : {1e-3, 0.05}) {
        const std::vector<Particle> before = still.particles();
        const std::vector<Particle> after = shifted.particles();
        REQUIRE_EQ(before.size(), after.size());
        for (std::size_t i = 0; i < before.size(); i++)
            CHECK_NEAR(after[i].position, before[i].position - far, tolerance);
        still.play(0.5);
        shifted.play(0.5);
    }
    CHECK_EQ(shareOf(shifted.particles(),
                     [](const Particle& p) { return p.position.y > -1.001F && p.position.x > -1.001F; }),
             1);
}

TEST_CASE("the least rate over distance gives one particle, where the way began") {
    Rig rig(emitterOf("emission: {rate_over_distance: 1e-30}"));
    rig.world.setRateScale(rig.handle, 1e-10F);
    rig.world.step();
    rig.world.setTransform(rig.handle, at({1e-3, 0, 0}));
    CHECK_NEAR(rig.play(0.5).only().age, 0.5, 1e-5);
}

TEST_CASE("a local emitter that is sheared flat and back has its particles where they were") {
    Rig rig(emitterOf("space: local, emission: {bursts: [{count: 1}]}, shape: {type: box}, start: {lifetime: 9}"));
    const glm::vec3 place = rig.play(0.1).only().position;
    for (const glm::mat3 flat :
         {glm::mat3(1, 1e8, 0, 1e8, 1e8, 0, 1e8, 1e8, 1), glm::mat3(3, 4, 0, 3e8, 4e8, 0, 0, 0, 1)}) {
        rig.world.teleport(rig.handle, glm::mat4(flat));
        rig.play(0.1).world.teleport(rig.handle, glm::mat4(1));
        CHECK_NEAR(rig.play(0.1).only().position, place, 1e-4);
    }
}
