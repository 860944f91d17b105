#include "support/support.h"

using namespace test;

namespace {

void look(Rig& rig, glm::vec3 eye, glm::vec3 target) { rig.world.setViewers(std::array{viewFrom(eye, target)}); }

void lookAway(Rig& rig) { look(rig, {0, 0, 50}, {0, 0, 100}); }

}  // namespace

TEST_CASE("the budget is 65,536 by default, holds, and can be changed") {
    Rig rig(emitterOf("max_particles: 200000, emission: {bursts: [{count: 100000}]}, start: {lifetime: 9}"),
            glm::mat4(1), {});
    CHECK_EQ(rig.play(0.1).counts(), Counts{65536, 65536, 0, 34464});
    // Thinned evenly, not cut off at the end.
    CHECK_NEAR(shareOf(rig.particles(), [](const Particle& p) { return p.id >= 75000; }), 0.25, 1e-3);
    CHECK_EQ(rig.world.burst(rig.handle, 10), 0);
    rig.world.setBudget(65540);
    CHECK_EQ(rig.world.burst(rig.handle, 10), 4);
}

TEST_CASE("over budget, steady emitters are thinned in proportion and without gaps") {
    Rig rig(effectOf("{name: a, emission: {rate: 1500}, start: {lifetime: 2}}, {name: b, emission: {rate: 500}, start: "
                     "{lifetime: 2}}"),
            glm::mat4(1), {.budget = 1000});
    rig.play(10, 60, [&rig](double) { REQUIRE_LE(rig.world.liveParticles(), 1000); });
    CHECK_NEAR(rig.counts("a").alive, 750, 25);
    CHECK_NEAR(rig.counts("b").alive, 250, 15);
    for (const float from : {0.0F, 0.5F, 1.0F, 1.5F}) {
        CHECK_NEAR(shareOf(rig.particles(), [from](const Particle& p) { return p.age >= from && p.age < from + 0.5F; }),
                   0.25, 0.03);
    }
}

TEST_CASE("high priority keeps spawning when the budget is tight") {
    Rig rig(effectOf("{name: low, emission: {rate: 5000}}, {name: high, priority: 1, emission: {rate: 600}}"),
            glm::mat4(1), {.budget = 1000});
    const std::uint64_t dropped = rig.play(3).counts("high").dropped;
    CHECK_EQ(rig.play(3).counts("high").dropped, dropped);
    CHECK_NEAR(rig.counts("high").alive, 600, 2);
    CHECK_NEAR(rig.counts("low").alive, 400, 25);
}

TEST_CASE("what fits the budget isn't thinned") {
    Rig rig(emitterOf("emission: {rate: 900}"), glm::mat4(1), {.budget = 1000});
    CHECK_EQ(rig.play(5).counts().dropped, 0);
}

TEST_CASE("births fall off with the distance to the nearest viewer") {
    const Effect effect = emitterOf("emission: {rate: 1000}, lod: {near: 10, far: 50, share: 0.2}");
    for (const auto& [distance, births] : {std::pair(5, 1000), std::pair(30, 600), std::pair(400, 200)}) {
        Rig rig(effect);
        rig.world.setViewers(std::array{viewFrom({0, 0, 900}), viewFrom({0, 0, distance})});
        const Counts counts = rig.play(1).counts();
        CHECK(std::abs(static_cast<int>(counts.spawned) - births) <= 1);
        CHECK_EQ(counts.dropped, 0);
    }
}

TEST_CASE("after looking away for 10 s, a continuous effect is as if it had been watched") {
    for (const std::string policy : {"simulate", "sleep"}) {
        const Effect effect = emitterOf("emission: {rate: 100}, start: {speed: [1, 2]}, offscreen: " + policy);
        Rig rig(effect);
        lookAway(rig);
        const std::uint64_t asleep = rig.play(5).world.hash();
        CHECK_EQ(rig.play(5).world.hash() == asleep, policy == "sleep");
        look(rig, {0, 0, 50}, {0, 0, 0});
        rig.world.step();
        Rig watched(effect);
        watched.world.step(601);
        CHECK_EQ(rig.counts(), watched.counts());
        CHECK_EQ(rig.world.hash(), watched.world.hash());
    }
}

TEST_CASE("an emitter stays awake while only its particles are in sight") {
    Rig rig(emitterOf("emission: {rate: 100}, start: {velocity: [40, 0, 0]}, offscreen: sleep"));
    look(rig, {35, 0, 5}, {35, 0, 0});
    CHECK_EQ(rig.play(10).counts().spawned, 1000);
}

TEST_CASE("out of sight, a sleeping one-shot still finishes, and `stop` ends emission") {
    const std::string bounds = "bounds: {min: [-1, -1, -1], max: [1, 1, 1]}, ";
    Rig sleeper(emitterOf(bounds + "duration: 2, emission: {rate: 100}, offscreen: sleep"));
    Rig quitter(emitterOf(bounds + "emission: {rate: 100}, offscreen: stop"));
    for (Rig* rig : {&sleeper, &quitter}) {
        rig->play(0.5);
        lookAway(*rig);
        CHECK_EQ(rig->play(6).world.state(rig->handle), PlayState::Finished);
        CHECK_EQ(rig->world.liveParticles(), 0);
    }
    CHECK_EQ(quitter.counts().spawned, 50);
}

TEST_CASE("the bounds hold every quad as it is drawn, stretched ones too") {
    for (const std::string keys : {"render: {facing: stretched, stretch_by_speed: 0.5}", "space: local"}) {
        Rig rig(emitterOf("emission: {rate: 300}, shape: {type: sphere}, start: {speed: [1, 9], size: [0.1, 2], "
                          "stretch: [1, 3], rotation: [0, 360]}, " +
                          keys),
                at({5, 0, 0}) * scaled(glm::vec3(2)));
        CHECK_FALSE(Rig(emitterOf("name: idle")).world.bounds(rig.handle));
        const Box box = rig.play(0.51, 100).world.bounds(rig.handle).value();
        for (const glm::vec3 eye : {glm::vec3(0, 0, 90), glm::vec3(60, 60, -20)}) {
            const View view = viewFrom(eye);
            const std::vector<Billboard> quads = rig.drawn(view);
            CHECK_GT(quads.size(), 150);
            for (const Billboard& quad : quads) {
                for (const glm::vec2 corner :
                     {glm::vec2(-1, -1), glm::vec2(1, -1), glm::vec2(-1, 1), glm::vec2(1, 1)}) {
                    const glm::vec3 point =
                        quad.position + glm::vec3(glm::transpose(view.view) * turned(quad.rotation, {0, 0, 1}) *
                                                  glm::vec4(corner * quad.size / 2.0F, 0, 0));
                    CHECK_NEAR(glm::clamp(point, box.min, box.max), point, 1e-4);
                }
            }
        }
    }
}

TEST_CASE("calls on a sleeping effect take effect now, not in the time that it slept through") {
    Rig rig(emitterOf("emission: {rate: 100}, start: {lifetime: 2}, offscreen: sleep"));
    lookAway(rig);
    rig.play(10).world.stop(rig.handle);
    rig.world.burst(rig.handle, 20);
    look(rig, {0, 0, 50}, {0, 0, 0});
    CHECK_NEAR(rig.play(0.5).counts().alive, 150 + 20, 1);
}

TEST_CASE("a released sleeper finishes, however long its particles may live") {
    Rig rig(
        emitterOf("emission: {rate: 10}, start: {lifetime: forever, speed: 1}, offscreen: sleep, affectors: [{type: "
                  "die_past_axis, above: 1}]"));
    lookAway(rig);
    rig.play(10).world.release(rig.handle);
    CHECK_FALSE(rig.play(2).world.contains(rig.handle));
}

TEST_CASE("a sleeper that was brought near catches up at the near rate") {
    Rig rig(emitterOf("emission: {rate: 100}, offscreen: sleep, lod: {near: 60, far: 100}"), at({0, 0, -900}));
    lookAway(rig);
    rig.play(5).world.setTransform(rig.handle, glm::mat4(1));
    rig.play(0.1);
    look(rig, {0, 0, 50}, {0, 0, 0});
    CHECK_NEAR(rig.play(1.0 / 60).counts().alive, 100, 1);
}
