#include <fmt/format.h>

#include "support/support.h"

using namespace test;

namespace {

Effect libraryEffect(const std::string& name) { return projectEffect("assets/effects/" + name + ".effect.yaml"); }

Effect burstOf(int count, int priority) {
    return emitterOf(
        fmt::format("priority: {}, emission: {{bursts: [{{count: {}}}]}}, start: {{lifetime: 9}}", priority, count));
}

}  // namespace

TEST_CASE("under a tight budget, a world that rolled back goes on as one that never did") {
    const Effect rain = libraryEffect("rain");
    const auto hashOf = [&rain](bool rollsBack) {
        World world({.budget = 4000});
        world.spawn(rain);
        world.step(10);
        if (rollsBack) {
            const Snapshot snapshot = world.snapshot();
            world.spawn(rain);
            world.step(3);
            world.restore(snapshot);
        }
        const EffectHandle second = world.spawn(rain);
        world.step(20);
        CHECK_GT(world.counts(second).dropped, 0);
        CHECK_GT(world.liveParticles(), 3000);
        return world.hash();
    };
    CHECK_EQ(hashOf(true), hashOf(false));
}

TEST_CASE("listening for deaths changes no birth under a tight budget") {
    const Effect effect = emitterOf("emission: {rate: 1000}, start: {lifetime: [0.2, 1]}");
    Rig deaf(effect, glm::mat4(1), {.budget = 500});
    Rig listening(effect, glm::mat4(1), {.budget = 500}, {.seed = 1, .events = {.deaths = true}});
    CHECK_EQ(deaf.play(2).counts().spawned, listening.play(2).counts().spawned);
    CHECK_GT(deaf.counts().dropped, 0);
    CHECK_GT(listening.events.size(), 1000);
    CHECK_EQ(deaf.world.hash(), listening.world.hash());
}

TEST_CASE("a tight budget thins the many before the few") {
    // Without the priorities that the library's has.
    Rig rig(projectEffect("bench/busy_scene/effects/explosion.effect.yaml"), glm::mat4(1), {.budget = 100});
    rig.world.step(2);
    for (const char* lone : {"flash", "firelight", "shockwave", "lens", "scorch"}) CHECK_EQ(rig.counts(lone).alive, 1);
    CHECK_GT(rig.counts("sparks").alive, 10);
    CHECK_LT(rig.counts("sparks").alive, 40);
    CHECK_LE(rig.world.liveParticles(), 100);
}

TEST_CASE("an endless parent isn't lost to a full budget") {
    const Effect sword = projectEffect("bench/busy_scene/effects/sword_ribbon.effect.yaml");
    for (const int priority : {0, 100}) {
        INFO("against priority ", priority);
        Rig rig(burstOf(1000, priority), glm::mat4(1), {.budget = 1000});
        rig.play(0.1);
        std::vector<EffectHandle> swords(40);
        for (EffectHandle& handle : swords) handle = rig.world.spawn(sword);
        rig.play(0.5);
        CHECK_LE(rig.world.liveParticles(), 1000);
        if (priority == 0) {
            for (const EffectHandle handle : swords) CHECK_EQ(rig.world.counts(handle, "blade").alive, 1);
        }
        rig.world.setBudget(noBudget);
        rig.play(0.5);
        for (const EffectHandle handle : swords) {
            CHECK_EQ(rig.world.counts(handle, "blade").alive, 1);
            CHECK_GT(rig.world.counts(handle, "arc").alive, 10);
        }
    }
}

TEST_CASE("a burst of a high priority takes the place of particles of a lower one, and never of a higher one") {
    const Effect snow = emitterOf("emission: {rate: 2000}, start: {lifetime: 5}");
    Rig rig(snow, glm::mat4(1), {.budget = 4000});
    CHECK_GT(rig.play(12).counts().alive, 3500);
    const EffectHandle urgent = rig.world.spawn(burstOf(1000, 100));
    rig.world.step();
    CHECK_EQ(rig.world.counts(urgent).alive, 1000);
    CHECK_EQ(rig.world.burst(urgent, 500), 500);
    CHECK_LE(rig.world.liveParticles(), 4000);
    CHECK_EQ(rig.counts().alive, rig.particles().size());
    // What is left of the snow is of all ages.
    CHECK_NEAR(shareOf(rig.particles(), [](const Particle& flake) { return flake.age < 2.5F; }), 0.5, 0.1);

    const std::size_t flakes = rig.counts().alive;
    const EffectHandle idle = rig.world.spawn(burstOf(3000, -1), glm::mat4(1), {.play = false});
    CHECK_LT(rig.world.burst(idle, 3000), 100);
    CHECK_EQ(rig.counts().alive, flakes);
    CHECK_EQ(rig.world.counts(urgent).alive, 1500);
}

TEST_CASE("quality scales rates and bursts, from the settings or later") {
    const Effect effect = effectOf(
        "{name: rate, emission: {rate: 1000}, start: {lifetime: 9}},"
        "{name: burst, emission: {bursts: [{count: 400}]}, start: {lifetime: 9}}");
    Rig rig(effect, glm::mat4(1), {.quality = 0.25F});
    CHECK_NEAR(rig.play(1).counts("rate").alive, 250, 1);
    CHECK_NEAR(rig.counts("burst").alive, 100, 1);
    CHECK_EQ(rig.counts().dropped, 0);
    rig.world.setQuality(0.5F);
    CHECK_NEAR(rig.play(1).counts("rate").alive, 750, 2);
    rig.world.setQuality(std::nanf(""));
    CHECK_EQ(rig.world.quality(), 0.5F);
    rig.world.setQuality(7);
    CHECK_EQ(rig.world.quality(), 1);
    CHECK_NEAR(rig.play(1).counts("rate").alive, 1750, 2);
}

TEST_CASE("quality thins a family once, and not at each level") {
    const Effect effect = effectOf(
        "{name: parent, emission: {bursts: [{count: 400}]}, start: {lifetime: 0.1}, sub_emitters: [{when: death, "
        "emitter: child, count: 20}]},"
        "{name: child, start: {lifetime: 9}}");
    CHECK_NEAR(Rig(effect, glm::mat4(1), {.quality = 0.5F}).play(0.5).counts("child").alive, 4000, 40);
}

TEST_CASE("quality thins a trail's points, and keeps its length") {
    const auto trailAt = [](float quality) {
        Rig rig(oneParticle("velocity: [10, 0, 0]", "", "trail: {lifetime: 0.8, min_distance: 0}"), glm::mat4(1),
                {.quality = quality});
        DrawList list;
        list.build(rig.play(2).world, flatViewFrom({0, 0, 50}, glm::vec3(0), 100));
        REQUIRE_GT(list.trailPoints().size(), 2);
        CHECK_NEAR(list.trailPoints().back().position.x, 12, 1e-3);
        return list.trailPoints().size();
    };
    CHECK_LT(trailAt(0.25F) * 3, trailAt(1));
    CHECK_LT(trailAt(0), 8);
}

TEST_CASE("at the lowest quality, every emitter of the library still shows, and lone ones and parents are whole") {
    for (const auto& file : std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/assets/effects")) {
        INFO(file.path().filename().string());
        const Effect effect = loadEffect(file.path()).value();
        Rig full(effect);
        Rig lowest(effect, glm::mat4(1), {.budget = noBudget, .quality = 0});
        full.play(4);
        lowest.play(4);
        CHECK_LT(lowest.counts().spawned, full.counts().spawned);
        for (std::size_t i = 0; i < effect.emitterCount(); i++) {
            const std::string name(effect.emitterName(i));
            INFO(name);
            CHECK_GE(lowest.counts(name).spawned, std::min<std::uint64_t>(full.counts(name).spawned, 1));
            if (name == "shell" || name == "blade" || name == "flash")
                CHECK_EQ(lowest.counts(name).spawned, full.counts(name).spawned);
        }
    }
}
