#include <hwy/targets.h>

#include <set>
#include <thread>

#include "support/every_field.h"
#include "support/support.h"

using namespace test;

namespace {

std::vector<Effect> showpieces() {
    EffectDef storm = projectEffect("bench/effects/storm.effect.yaml").definition();
    storm.parameters.front().value = 12000.0F;
    return {Effect::create(storm).value(), projectEffect("tests/support/firework.effect.yaml"),
            projectEffect("assets/effects/campfire.effect.yaml")};
}

/// Jobs in the opposite order, each on a thread of its own.
void hostParallelFor(int jobs, const std::function<void(int)>& job) {
    std::vector<std::thread> threads;
    while (jobs-- > 0) threads.emplace_back(job, jobs);
    for (std::thread& thread : threads) thread.join();
}

}  // namespace

TEST_CASE("the same file and seed give one hash at any frame rate and thread count") {
    for (const Effect& effect : showpieces()) {
        const std::uint64_t hash = Rig(effect).play(3).world.hash();
        for (const double fps : {15, 144, 240}) CHECK_EQ(Rig(effect).play(3, fps).world.hash(), hash);
        for (const int threads : {2, 5})
            CHECK_EQ(Rig(effect, glm::mat4(1), {.threads = threads}).play(3).world.hash(), hash);
        CHECK_EQ(Rig(effect, glm::mat4(1), {.threads = 2, .parallelFor = hostParallelFor}).play(3).world.hash(), hash);
        CHECK_NE(Rig(effect, glm::mat4(1), {}, {.seed = 2}).play(3).world.hash(), hash);
    }
}

TEST_CASE("threads change nothing when many instances compete for the budget, and the host's hook is used") {
    const Effect effect = projectEffect("assets/effects/fountain.effect.yaml");
    int calls = 0;
    const auto hashWith = [&](int threads) {
        World world({.budget = 20000, .threads = threads, .parallelFor = [&calls](int jobs, const auto& job) {
                         calls++, hostParallelFor(jobs, job);
                     }});
        for (int i = 0; i < 20; i++) world.spawn(effect, at({i, 0, 0}));
        world.step(60);
        return world.hash();
    };
    const std::uint64_t hash = hashWith(1);
    CHECK_EQ(calls, 0);
    CHECK_EQ(hashWith(3), hash);
    CHECK_GT(calls, 0);
}

TEST_CASE("every type and field gives the same bits on every instruction set of this machine") {
    std::vector<Variant> variants = everyField();
    for (const Effect& effect : showpieces()) variants.push_back({effect.definition().name, effect.definition()});
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    std::set<std::string> used;
    for (const Variant& variant : variants) {
        INFO(variant.change);
        const Effect effect = Effect::create(variant.changed).value();
        const auto hashWith = [&](Simd simd) {
            Rig rig(effect, at({0.1, 0, 0}) * turned(20, {1, 0, 1}), {.simd = simd});
            rig.world.add(ForceField{.radius = 3});
            rig.world.add(ForceField{.type = ForceField::Type::Vortex});
            used.emplace(rig.world.simd());
            return rig.play(effect.definition().name.size() > 4 ? 2 : 0.5).world.hash();
        };
        const std::uint64_t scalar = hashWith(Simd::Scalar);
        for (const std::int64_t target : targets) {
            hwy::SetSupportedTargetsForTest(target);
            CHECK_EQ(hashWith(Simd::Best), scalar);
        }
        hwy::SetSupportedTargetsForTest(0);
    }
    CHECK_EQ(used.size(), targets.size());
}

TEST_CASE("seeking to 3 s, and restoring a snapshot from 1 s and playing on, give the hash of playing to 3 s") {
    for (const Effect& effect : showpieces()) {
        Rig rig(effect);
        const Snapshot early = rig.play(1).world.snapshot();
        const std::uint64_t hash = rig.play(2).world.hash();
        const Counts counts = rig.counts();
        rig.play(1).world.seek(rig.handle, 3);
        CHECK_EQ(rig.world.hash(), hash);
        for (const double fps : {60, 144}) {
            rig.world.restore(early);
            CHECK_EQ(rig.world.time(), 1);
            CHECK_EQ(rig.play(2, fps).world.hash(), hash);
            CHECK_EQ(rig.counts(), counts);
        }
    }
}

TEST_CASE("seeking between ticks is drawn at that moment, and leaves a paused instance paused") {
    Rig rig(oneParticle("speed: 2"));
    rig.play(0.1).world.pause(rig.handle);
    rig.world.seek(rig.handle, 1.234);
    CHECK_NEAR(rig.play(1).drawn().at(0).position.y, 2.468, 1e-4);
}

TEST_CASE("a snapshot brings back what was destroyed, and later handles stay stale") {
    const Effect effect = emitterOf("emission: {rate: 10}, start: {speed: [1, 2]}");
    Rig rig(effect);
    const Snapshot snapshot = rig.play(0.5).world.snapshot();
    const auto goOn = [&] {
        rig.world.destroy(rig.handle);
        const EffectHandle later = rig.world.spawn(effect);
        return std::pair(later, rig.play(0.5).world.hash());
    };
    const auto [first, hash] = goOn();
    rig.world.restore(snapshot);
    CHECK_EQ(rig.counts().alive, 5);
    CHECK_EQ(goOn().second, hash);
    CHECK_FALSE(rig.world.contains(first));

    World other;
    other.restore(snapshot);
    other.restore(Snapshot());
    CHECK_EQ(other.liveParticles(), 0);
}

TEST_CASE("drawing changes nothing") {
    const Effect effect = projectEffect("tests/support/firework.effect.yaml");
    Rig watched(effect);
    std::size_t drawn = 0;
    watched.play(2, 144, [&](double) { drawn += watched.drawn().size(); });
    CHECK_GT(drawn, 0);
    CHECK_EQ(watched.world.hash(), Rig(effect).play(2).world.hash());
}

TEST_CASE("adding an affector or an emitter reshuffles no other") {
    const std::string start =
        "name: a, emission: {rate: 50}, shape: {type: sphere}, start: {speed: [1, 2]}, affectors: [";
    const std::string rest = "{type: drag, value: [0, 3]}]";
    const std::vector<Particle> alone = Rig(emitterOf(start + rest)).play(0.5).particles();
    const std::vector<Particle> joined = Rig(effectOf("{name: b, emission: {rate: 9}}, {" + start +
                                                      "{type: scale_over_life, value: [1, 2]}, " + rest + "}"))
                                             .play(0.5)
                                             .particles("a");
    REQUIRE_EQ(joined.size(), alone.size());
    for (std::size_t i = 0; i < alone.size(); i++) CHECK(joined[i].position == alone[i].position);
}

TEST_CASE("instances share the file's seed, or else get their own from the world's") {
    const auto speeds = [](const std::string& top, std::uint32_t worldSeed) {
        const Effect effect = emitterOf("emission: {rate: 1}, start: {speed: [1, 2]}", top);
        World world({.seed = worldSeed});
        const std::array handles{world.spawn(effect), world.spawn(effect)};
        world.step();
        return std::pair(world.particles(handles[0]).at(0).velocity.y, world.particles(handles[1]).at(0).velocity.y);
    };
    CHECK_EQ(speeds("seed: 3", 0).first, speeds("seed: 3", 1).second);
    CHECK_NE(speeds("", 0).first, speeds("", 0).second);
    CHECK_NE(speeds("", 0).first, speeds("", 1).first);
    CHECK_EQ(speeds("", 5), speeds("", 5));
}
