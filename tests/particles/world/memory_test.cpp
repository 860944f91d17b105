#include "allocation_count.h"
#include "support/counting_allocator.h"
#include "support/support.h"

using namespace test;

namespace {

/// 20,000 particles at once, of which one in a hundred outlives the first second.
Effect shortPeak(const std::string& more = "") {
    std::string lifetimes = "100";
    for (int i = 0; i < 99; i++) lifetimes += ", 0.5";
    return emitterOf(
        "max_particles: 20000, emission: {bursts: [{count: 20000}]}, start: {speed: 1, lifetime: {pick: [" + lifetimes +
        "]}}" + more);
}

}  // namespace

TEST_CASE("memory in use follows the live particles, trail rows too") {
    for (const bool hasTrail : {false, true}) {
        INFO(hasTrail);
        Rig rig(shortPeak(hasTrail ? ", trail: {lifetime: 0.5, min_distance: 0.1}" : ""));
        // Ten channels, and a trail's head and its ring. At 1 m/s, a point every 0.1 m fits the shortest ring.
        const std::size_t bytesEach = 10 * 4 + (hasTrail ? 24 + 8 * 16 : 0);
        for (const double seconds : {0.1, 1.0}) {
            const std::size_t alive = rig.play(seconds).counts().alive;
            CHECK_NEAR(alive, seconds < 1 ? 20000 : 200, 50);
            const std::size_t bytes = rig.world.statistics().at(0).bytes;
            CHECK_GE(bytes, alive * bytesEach);
            CHECK_LE(bytes, alive * bytesEach * 3 / 2);
            CHECK_NEAR(rig.world.memory().used, bytes, 16'384);
        }
        rig.world.destroy(rig.handle);
        CHECK_LT(rig.world.memory().used, 16'384);
    }
}

TEST_CASE("a trail takes memory for the points that it has, and loses none while that grows") {
    const auto playAt = [](int speed) {
        Rig rig(emitterOf("emission: {bursts: [{count: 256}]}, start: {lifetime: 9, speed: " + std::to_string(speed) +
                          "}, trail: {lifetime: 0.8, min_distance: 0.25}"));
        DrawList list;
        for (int tick = 1; tick <= 90; tick++) {
            rig.world.step();
            list.build(rig.world, flatViewFrom({0, 0, 500}, glm::vec3(0), 1000));
            const float length = glm::distance(list.trailPoints().back().position, rig.particles().back().position);
            CHECK_NEAR(length, speed * std::min(tick / 60.0, 0.8), 1e-3);
        }
        return rig.world.statistics().at(0).bytes / 256;
    };
    CHECK_LT(playAt(1), 10 * 4 + 12 * 16);
    CHECK_GT(playAt(60), 48 * 16);
}

TEST_CASE("what one effect has freed serves another") {
    World world;
    const std::array effects{shortPeak(), shortPeak(", trail: {lifetime: 0.05}"),
                             shortPeak(", render: {facing: fixed}")};
    std::size_t held = 0;
    for (std::size_t turn = 0; turn < 30; turn++) {
        world.spawn(effects.at(turn % effects.size()));
        world.step(40);
        if (turn == 5) held = world.memory().held;
    }
    CHECK_NEAR(world.liveParticles(), 30 * 200, 300);
    CHECK_LE(world.memory().held, held * 3 / 2);
}

TEST_CASE("a world takes its memory from the game's allocator, and gives all of it back") {
    CountingAllocator allocator;
    Snapshot snapshot;
    {
        World world({.memory = &allocator});
        const Effect effect = projectEffect("assets/effects/fireworks.effect.yaml");
        const std::uint64_t before = cli::allocationCount();
        for (int i = 0; i < 10; i++) world.spawn(effect);
        world.step(200);
        const std::uint64_t allocations = cli::allocationCount() - before;
        CHECK_EQ(allocations, allocator.calls);  // The test's allocator is built on `new`.
        CHECK_GT(world.liveParticles(), 1000);
        CHECK_EQ(world.memory().held, allocator.bytes);
        CHECK_GT(world.memory().used, world.liveParticles() * 40);
        snapshot = world.snapshot();
    }
    CHECK_EQ(allocator.bytes, 0);
}

TEST_CASE("a reserved world allocates nothing from its first spawn on, on any number of threads") {
    const Effect effect = projectEffect("assets/effects/explosion.effect.yaml");
    for (const int threads : {1, 3}) {
        World world({.threads = threads});
        world.reserveMemory(32 << 20);
        CHECK_EQ(world.memory().held, 32 << 20);
        std::size_t most = 0;
        const std::uint64_t before = cli::allocationCount();
        for (int tick = 0; tick < 120; tick++) {
            if (tick % 4 == 0)
                world.spawn(effect, glm::mat4(1), {.destroyWhenFinished = true, .events = {.deaths = true}});
            world.step();
            most = std::max(most, world.liveParticles());
        }
        const std::uint64_t after = cli::allocationCount();
        CHECK_EQ(after, before);
        CHECK_GT(most, 3000);
    }
}

TEST_CASE("trimming gives back what isn't used, and changes nothing else") {
    const Effect effect = shortPeak(", trail: {lifetime: 0.5}");
    Rig trimmed(effect, glm::mat4(1), {}, {.seed = 1, .events = {.deaths = true}});
    Rig untouched(effect);
    trimmed.world.reserveMemory(64 << 20);
    trimmed.world.step(60);
    const std::size_t events = trimmed.world.events().size();
    trimmed.world.trimMemory();
    CHECK_GT(events, 1000);
    CHECK_EQ(trimmed.world.events().size(), events);
    trimmed.world.step();
    trimmed.world.trimMemory();
    CHECK_LT(trimmed.world.memory().held, 1 << 20);

    untouched.world.step(61);
    CHECK(areSame(trimmed.play(1).particles(), untouched.play(1).particles()));
    CHECK_GT(trimmed.counts().alive, 100);
    std::array<DrawList, 2> lists;
    lists[0].build(trimmed.world, viewFrom({0, 0, 50}));
    lists[1].build(untouched.world, viewFrom({0, 0, 50}));
    CHECK_GT(lists[0].trailPoints().size(), 1000);
    CHECK_EQ(lists[0].trailPoints().size(), lists[1].trailPoints().size());
}

TEST_CASE("an event handler may trim its world") {
    World world;
    world.spawn(shortPeak(), glm::mat4(1), {.events = {.deaths = true}});
    std::size_t heard = 0;
    world.setEventHandler([&](const Event&) {
        if (heard++ == 10) world.trimMemory();
    });
    world.step(60);
    CHECK_EQ(heard, WorldSettings().maxEvents);
}

TEST_CASE("when the allocator runs out, the call throws and the world goes on") {
    const Effect effect = projectEffect("assets/effects/fireworks.effect.yaml");
    for (const std::size_t limit : {0U, 300'000U, 600'000U, 1'000'000U}) {
        INFO(limit);
        CountingAllocator allocator;
        allocator.limit = limit;
        World world({.memory = &allocator});
        int failures = 0;
        for (int tick = 0; tick < 400; tick++) {
            if (tick == 300) allocator.limit = 1U << 30U;
            try {
                if (tick % 10 == 0) world.spawn(effect);
                world.step();
            } catch (const std::bad_alloc&) {
                failures++;
            }
            std::size_t alive = 0;
            for (const EffectHandle handle : world.instances()) alive += world.counts(handle).alive;
            REQUIRE_EQ(world.liveParticles(), alive);
        }
        CHECK_GT(failures, 0);
        CHECK_GT(world.liveParticles(), 0);
    }
}

TEST_CASE("the channels of an emitter of several pages come in one piece, and in one order") {
    Rig rig(emitterOf(
        "max_particles: 10000, emission: {bursts: [{count: 10000}]}, start: {speed: [1, 2], lifetime: [0.3, 4]}"));
    rig.play(0.5);
    const std::span<const float> heights = rig.world.channel(rig.handle, "emitter", "position.y");
    const std::span<const float> speeds = rig.world.channel(rig.handle, "emitter", "velocity.y");
    CHECK_EQ(rig.world.channel(rig.handle, "emitter", "position.y").data(), heights.data());
    REQUIRE_EQ(heights.size(), rig.counts().alive);
    REQUIRE_GT(speeds.size(), 9000);
    for (std::size_t i = 0; i < heights.size(); i++) REQUIRE_LT(std::abs(heights[i] - speeds[i] / 2), 1e-4);
}

TEST_CASE("trimming frees what particles by hand took in a world with other units") {
    Rig rig(emitterOf("max_particles: 20000"), glm::mat4(1), {.unitsPerMetre = 100});
    CHECK_EQ(rig.world.emit(rig.handle, std::vector<ParticleDef>(20'000)), 20'000);
    rig.world.destroy(rig.handle);
    rig.world.trimMemory();
    CHECK_LT(rig.world.memory().held, 300'000);
}
