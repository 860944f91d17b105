#include "support/support.h"

using namespace test;

TEST_CASE("100 a second for 10 s is 1,000 births at any frame rate") {
    for (const double fps : {15, 60, 240}) {
        Rig rig(emitterOf("duration: 10, emission: {rate: 100}"));
        CHECK_EQ(rig.play(12, fps).counts(), Counts{0, 1000, 1000, 0});
    }
}

TEST_CASE("rates and times that no float holds exactly still give exact counts") {
    CHECK_EQ(Rig(emitterOf("duration: 10, emission: {rate: 0.1}")).play(11).counts().spawned, 1);
    CHECK_EQ(Rig(emitterOf("duration: 10, emission: {rate: 33.7}")).play(11).counts().spawned, 337);
    CHECK_EQ(Rig(emitterOf("duration: 0.3, delay: 0.01, emission: {rate: 1000}")).play(1).counts().spawned, 300);
}

TEST_CASE("the first particle is born at once, and one is dead when its lifetime is up") {
    Rig rig(emitterOf("emission: {rate: 0.5}, start: {lifetime: 1}"));
    rig.world.step();
    CHECK_NEAR(rig.only().age, 1.0 / 60, 1e-7);
    rig.world.step(58);
    CHECK_EQ(rig.counts().alive, 1);
    rig.world.step();
    CHECK_EQ(rig.counts().alive, 0);
}

TEST_CASE("speed 10 with drag 2 is 1.353 after 1 s at any tick rate") {
    for (const int rate : {10, 30, 50, 60, 120, 240}) {
        Rig rig(oneParticle("speed: 10", "{type: drag, value: 2}", "tick_rate: " + std::to_string(rate)));
        CHECK_NEAR(rig.play(1).only().velocity.y, 10 * std::exp(-2.0), 1e-4);
    }
}

TEST_CASE("4,000 a second at 15 m/s lie 3.75 mm apart") {
    std::vector<float> heights;
    for (const Particle& particle : Rig(emitterOf("emission: {rate: 4000}, start: {speed: 15}")).play(0.5).particles())
        heights.push_back(particle.position.y);
    CHECK_EQ(heights.size(), 2000);
    CHECK_NEAR(gapsBetween(heights), glm::vec2(0.00375F), 3e-5);
}

TEST_CASE("drawn between ticks, a particle at constant speed moves the same distance every frame") {
    for (const std::string tickRate : {"60", "20", "240"}) {
        for (const float timeScale : {1.0F, 0.1F}) {
            Rig rig(oneParticle("speed: 6", "", "tick_rate: " + tickRate));
            rig.world.setTimeScale(rig.handle, timeScale);
            for (int frame = 1; frame <= 144; frame++) {
                rig.world.update(1.0 / 144);
                CHECK_NEAR(rig.drawn().at(0).position.y, 6.0 * timeScale * frame / 144, 1e-4);
            }
        }
    }
}

TEST_CASE("a burst shows in the frame in which it is fired, even a frame shorter than a tick") {
    Rig rig(emitterOf("emission: {bursts: [{count: 20}, {time: 0.105, count: 5}]}"));
    CHECK_EQ(rig.drawn().size(), 20);
    rig.world.update(0.001);
    CHECK_EQ(rig.world.time(), 0);
    CHECK_EQ(rig.drawn().size(), 20);
    rig.world.update(0.103);
    CHECK_EQ(rig.drawn().size(), 20);
    rig.world.update(0.002);
    CHECK_EQ(rig.drawn().size(), 25);
    rig.world.burst(rig.handle, 7);
    rig.world.update(0.001);
    CHECK_EQ(rig.drawn().size(), 32);
}

TEST_CASE("what is drawn ahead of a tick is what that tick gives birth to") {
    const Effect effect = emitterOf("emission: {rate: 6000}, shape: {type: sphere}, start: {size: [0.1, 1]}");
    Rig early(effect);
    early.world.update(1.0 / 60 - 1e-5);
    const std::vector<Billboard> promised = early.drawn();
    const std::vector<Billboard> born = Rig(effect).play(1.0 / 60).drawn();
    REQUIRE_EQ(promised.size(), 100);
    REQUIRE_EQ(born.size(), 100);
    for (std::size_t i = 0; i < born.size(); i++)
        CHECK((promised[i].position == born[i].position && promised[i].size == born[i].size));
}

TEST_CASE("one update of 30 s runs a quarter of a second") {
    Rig rig(emitterOf("emission: {rate: 1000}"));
    rig.world.update(30);
    CHECK_EQ(rig.world.time(), 0.25);
    CHECK_EQ(rig.counts().spawned, 250);
}

TEST_CASE("no tick is lost to frame times that are floats") {
    for (const float fps : {15.0F, 60.0F, 144.0F, 240.0F}) {
        World world;
        for (int frame = 0; frame < static_cast<int>(fps) * 600; frame++) world.update(1 / fps);
        CHECK_EQ(world.time(), 600);
    }
}

TEST_CASE("time steps that make no sense pass no time") {
    Rig rig(emitterOf("emission: {rate: 100}"));
    for (const double seconds : {-1.0, std::nan(""), static_cast<double>(forever)}) rig.world.update(seconds);
    CHECK_EQ(rig.play(1).counts().spawned, 100);
}

TEST_CASE("delay comes once, and a loop repeats bursts") {
    Rig rig(emitterOf("delay: 0.5, duration: 1, loop: true, emission: {bursts: [{time: 0.25, count: 3}]}"));
    CHECK_EQ(rig.play(0.75).counts().spawned, 0);
    CHECK_EQ(rig.play(0.1).counts().spawned, 3);
    CHECK_EQ(rig.play(3).counts().spawned, 12);
}

TEST_CASE("bursts repeat by cycles, and go by their probability") {
    Rig rig(emitterOf("emission: {bursts: [{time: 0.1, count: 2, cycles: 3, interval: 0.205}]}, start: {lifetime: 9}"));
    const std::vector<Particle> particles = rig.play(1).particles();
    REQUIRE_EQ(particles.size(), 6);
    CHECK_NEAR(particles[2].age, 1 - 0.305, 1e-5);
    CHECK_NEAR(particles[5].age, 1 - 0.51, 1e-5);
    Rig chancy(emitterOf("emission: {bursts: [{count: 1, cycles: forever, interval: 0.001, probability: 0.3}]}"));
    CHECK_NEAR(chancy.play(10).counts().spawned, 3000, 200);
}

TEST_CASE("a named burst without a time waits to be fired") {
    Rig rig(emitterOf("emission: {bursts: [{name: hit, count: 8}]}"));
    CHECK_EQ(rig.play(0.5).counts().spawned, 0);
    CHECK_EQ(rig.world.fire(rig.handle, "hit"), 8);
    CHECK_EQ(rig.world.fire(rig.handle, "miss"), 0);
    CHECK_EQ(rig.counts().alive, 8);
}

TEST_CASE("a rate curve gives its integral, and a start curve goes by each moment of birth") {
    Rig rig(
        emitterOf("duration: 2, emission: {rate: [[0, 0], [1, 1000]]}, start: {lifetime: 9, size: [[0, 0], [1, 2]]}"));
    CHECK_NEAR(rig.play(1).counts().spawned, 250, 1);
    CHECK_NEAR(rig.play(1).counts().spawned, 1000, 1);
    CHECK_EQ(shareOf(rig.particles(), [](const Particle& p) { return std::abs(p.size - (2 - p.age)) < 1e-4; }), 1);
}

TEST_CASE("a range on the rate is drawn once per loop") {
    Rig rig(emitterOf("duration: 1, loop: true, emission: {rate: [600, 6000]}, start: {lifetime: 0.01}"));
    std::vector<float> perLoop;
    for (int loop = 0; loop < 4; loop++) {
        const auto start = static_cast<double>(rig.counts().spawned);
        const double firstHalf = static_cast<double>(rig.play(0.5).counts().spawned) - start;
        CHECK_NEAR(static_cast<double>(rig.play(0.5).counts().spawned) - start, 2 * firstHalf, 2);
        perLoop.push_back(static_cast<float>(firstHalf));
    }
    CHECK_GT(gapsBetween(perLoop).y, 50);
}

TEST_CASE("births beyond max_particles are dropped and use up their ids") {
    Rig rig(emitterOf("max_particles: 10, emission: {bursts: [{count: 25}, {time: 2, count: 1}]}"));
    CHECK_EQ(rig.play(0.5).counts(), Counts{10, 10, 0, 15});
    CHECK_EQ(rig.particles().back().id, 9);
    CHECK_EQ(rig.play(2).only().id, 25);
}
