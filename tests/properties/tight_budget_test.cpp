#include "support/dice.h"
#include "support/random_effect.h"
#include "support/soundness.h"

using namespace test;

namespace {

struct Disturbances {
    bool listens = false;
    bool draws = false;
    bool rollsBack = false;
};

struct Outcome {
    std::vector<std::uint64_t> hashes;
    std::uint64_t dropped = 0;
};

/// Plays the same calls for the same seed, whatever the disturbances are.
Outcome playTightly(const std::vector<Effect>& effects, std::uint32_t seed, Disturbances with,
                    WorldSettings settings = {}) {
    Dice dice(seed);
    Dice mischief(seed + 1);
    const std::size_t budget = settings.budget = dice.pick<std::size_t>({5, 40, 150, 600});
    settings.quality = dice.pick({1.0F, 1.0F, 0.4F});
    World world(settings);
    DrawList list;
    const SpawnOptions options{.events = {.deaths = with.listens, .collisions = with.listens}};
    const auto act = [&](Dice& chance) {
        const Effect& effect = effects[chance.below(effects.size())];
        const EffectHandle handle = world.spawn(effect, at({chance.between(-2, 2), 0, 0}), options);
        if (chance.oneIn(3)) world.burst(handle, 100);
        if (chance.oneIn(5)) world.release(world.instances().front());
        world.step(1 + static_cast<int>(chance.below(8)));
    };
    Outcome outcome;
    for (int turn = 0; turn < 10; turn++) {
        if (with.rollsBack && mischief.oneIn(2)) {
            const Snapshot snapshot = world.snapshot();
            act(mischief);
            world.restore(snapshot);
        }
        act(dice);
        world.update(0.003);
        if (with.draws) list.build(world, viewFrom({0, 1, 9}));
        std::size_t alive = 0;
        for (const EffectHandle handle : world.instances()) {
            alive += checkSound(world, handle);
            outcome.dropped += world.counts(handle).dropped;
        }
        CHECK_EQ(world.liveParticles(), alive);
        CHECK_LE(alive, budget);
        outcome.hashes.push_back(world.hash());
    }
    return outcome;
}

}  // namespace

TEST_CASE(
    "under a tight budget, random effects give the same particles with rollbacks, listeners, drawing and threads") {
    std::uint32_t tight = 0;
    const std::uint32_t seeds = seedCount(200) / 2;
    for (std::uint32_t seed = 0; seed < seeds; seed++) {
        INFO("seed ", seed);
        std::vector<Effect> effects;
        for (const int priority : {0, 0, 1}) {
            EffectDef definition = randomEffect(2 * seed + static_cast<std::uint32_t>(effects.size())).definition();
            for (EffectPart& part : definition.emitters) std::get<EmitterDef>(part).priority = priority;
            effects.push_back(Effect::create(definition).value());
        }
        const Outcome plain = playTightly(effects, seed, {});
        tight += plain.dropped > 0 && plain.hashes.back() != 0 ? 1U : 0U;
        CHECK(playTightly(effects, seed, {.listens = true}).hashes == plain.hashes);
        CHECK(playTightly(effects, seed, {.rollsBack = true}).hashes == plain.hashes);
        CHECK(playTightly(effects, seed, {.draws = true}, {.simd = Simd::Scalar}).hashes == plain.hashes);
        CHECK(playTightly(effects, seed, {true, true, true}, {.threads = 3}).hashes == plain.hashes);
    }
    CHECK_GT(tight, seeds * 3 / 4);
}
