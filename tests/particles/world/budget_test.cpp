#include <fmt/format.h>

#include <set>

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

TEST_CASE("particles that would never be replaced keep their places") {
    for (const bool isByHand : {false, true}) {
        Rig rig(emitterOf(isByHand ? "" : "emission: {bursts: [{count: 900}]}, start: {lifetime: forever}"),
                glm::mat4(1), {.budget = 1000});
        if (isByHand) rig.world.emit(rig.handle, std::vector(900, ParticleDef{.lifetime = forever}));
        rig.world.step();
        for (const int priority : {0, 1}) {
            const EffectHandle burst = rig.world.spawn(burstOf(1000, priority));
            CHECK_EQ(rig.play(0.1).counts().alive, 900);
            CHECK_EQ(rig.world.counts(burst).alive, 100);
        }
    }
}

TEST_CASE("endless particles that had to wait are thinned once, and a one-shot's debris doesn't come late") {
    Rig rig(burstOf(1000, 1), glm::mat4(1), {.budget = 1000});
    rig.world.step();
    rig.world.setQuality(0.5F);
    const std::string endless = "emission: {bursts: [{count: 800}]}, start: {lifetime: forever}";
    const EffectHandle stars = rig.world.spawn(emitterOf(endless));
    const EffectHandle brief = rig.world.spawn(emitterOf(endless + ", duration: 0.1"));
    const EffectHandle mortal = rig.world.spawn(emitterOf(endless + ", affectors: [{type: die_past_axis, below: -9}]"));
    CHECK_EQ(rig.play(1).world.counts(stars).alive, 0);
    rig.world.setBudget(noBudget);
    CHECK_EQ(rig.play(0.1).world.counts(stars).alive, 400);
    for (const EffectHandle handle : {brief, mortal}) {
        CHECK_EQ(rig.world.counts(handle).spawned, 0);
        CHECK_EQ(rig.world.counts(handle).dropped, 400);
    }
}

TEST_CASE("a seek evicts only for particles that may last to its end") {
    const Effect flash = emitterOf("priority: 1, emission: {bursts: [{count: 1000}]}, start: {lifetime: 0.2}");
    for (const double seconds : {5.0, 0.1}) {
        Rig rig(burstOf(900, 0), glm::mat4(1), {.budget = 1000});
        const EffectHandle sought = rig.play(0.1).world.spawn(flash);
        rig.world.seek(sought, seconds);
        CHECK_EQ(rig.world.counts(sought).alive, seconds > 0.2 ? 0 : 1000);
        CHECK_EQ(rig.counts().alive, seconds > 0.2 ? 900 : 0);
    }
}

TEST_CASE("the game hears of each death, also of a particle that lost its place") {
    Rig rig(emitterOf("emission: {bursts: [{count: 1000}]}, start: {lifetime: 1, velocity: [1, 0, 0]}"), at({0, 5, 0}),
            {.budget = 1000}, {.events = {.deaths = true}});
    const EffectHandle urgent = rig.play(0.5).world.spawn(burstOf(200, 1));
    CHECK_EQ(rig.play(0.1).events.size(), 200);
    CHECK_NEAR(rig.events.at(0).particle.position, glm::vec3(0.5, 5, 0), 0.02);
    CHECK_EQ(rig.world.burst(urgent, 100), 100);
    CHECK_EQ(rig.play(0.1).events.size(), 300);
    std::set<std::uint32_t> dead;
    for (const Event& event : rig.play(1).events) {
        if (event.type == Event::Type::Death) CHECK(dead.insert(event.particle.id).second);
    }
    CHECK_EQ(dead.size(), 1000);
}

TEST_CASE("among thousands of small emitters, all give a little to a large burst") {
    World world({.budget = 65000});
    const Effect small = burstOf(13, 0);
    for (int i = 0; i < 5000; i++) world.spawn(small);
    world.step();
    const EffectHandle large =
        world.spawn(emitterOf("priority: 1, max_particles: 20000, emission: {bursts: [{count: 20000}]}"));
    world.step();
    CHECK_EQ(world.counts(large).alive, 20000);
    CHECK_EQ(world.liveParticles(), 65000);
    for (const EffectHandle handle : world.instances()) CHECK_GE(world.counts(handle).alive, 6);
}

TEST_CASE("evictions between updates that pass maxEvents are counted, and warned of") {
    int warnings = 0;
    Rig rig(burstOf(1000, 0), glm::mat4(1),
            {.budget = 1000, .maxEvents = 50, .onWarning = [&warnings](const Diagnostic&) { warnings++; }},
            {.events = {.deaths = true}});
    const EffectHandle urgent = rig.play(0.1).world.spawn(burstOf(0, 1));
    CHECK_EQ(rig.world.burst(urgent, 200), 200);
    CHECK_EQ(rig.world.lostEvents(), 150);
    CHECK_EQ(warnings, 1);
}
