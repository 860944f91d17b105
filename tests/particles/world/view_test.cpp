#include "support/support.h"

using namespace test;

TEST_CASE("a world lists its instances from the oldest, whatever their slots and states") {
    const Effect effect = emitterOf("emission: {bursts: [{count: 1}]}, start: {lifetime: 0.1}");
    World world;
    const EffectHandle gone = world.spawn(effect);
    const EffectHandle finished = world.spawn(effect);
    world.step(30);
    world.destroy(gone);
    const EffectHandle waiting = world.spawn(effect, glm::mat4(1), {.play = false});
    CHECK(world.instances() == std::vector{finished, waiting});
    CHECK_FALSE(world.info(gone));
}

TEST_CASE("an instance tells the inputs that it was given") {
    const Effect effect =
        emitterOf("emission: {rate: $rate}", "parameters: {rate: {default: 5, max: 10}, wind: [1, 2, 3]}");
    World world;
    const EffectHandle handle = world.spawn(effect, glm::mat4(1), {.seed = 7, .tag = 8});
    world.step();
    world.setTransform(handle, at({1, 2, 3}) * scaled({2, 2, 2}));
    world.setParameter(handle, "rate", 99.0F);
    world.setTint(handle, {1, 0.5F, 0});
    world.setTimeScale(handle, 0.3F);
    world.setRateScale(handle, 4);
    world.setMask(handle, 6);
    const InstanceInfo info = world.info(handle).value();
    CHECK_EQ(&info.effect.definition(), &effect.definition());
    CHECK(info.transform == at({1, 2, 3}) * scaled({2, 2, 2}));
    CHECK((info.seed == 7 && info.tag == 8 && info.mask == 6));
    CHECK((info.tint == Color{1, 0.5F, 0} && info.timeScale == 0.3F && info.rateScale == 4));
    REQUIRE_EQ(info.parameters.size(), 2);
    CHECK((info.parameters[0].name == "rate" && info.parameters[0].value == ParameterValue(10.0F)));
    CHECK(info.parameters[1].value == ParameterValue(glm::vec3(1, 2, 3)));
}

TEST_CASE("an instance's time follows its time scale, pauses, seeks, restarts and sleep") {
    Rig rig(emitterOf("prewarm: 3, offscreen: sleep, emission: {rate: 10}"));
    const auto time = [&rig] { return rig.world.info(rig.handle).value().time; };
    rig.play(1).world.setTimeScale(rig.handle, 0.5F);
    rig.play(1).world.pause(rig.handle);
    rig.play(1);
    CHECK_EQ(time(), 1.5);
    rig.world.seek(rig.handle, 4);
    CHECK_EQ(time(), 4);
    rig.world.restart(rig.handle);
    CHECK_EQ(time(), 0);
    const View away = viewFrom({0, 0, 20}, {0, 0, 40});
    rig.world.setViewers({&away, 1});
    CHECK_EQ(rig.play(20.5).counts().alive, 0);
    CHECK_EQ(time(), 10.25);
    rig.world.update(0.004);
    CHECK_NEAR(rig.world.timeSinceTick(), 0.004, 1e-9);
}

TEST_CASE("statistics add up particles, bytes and time for each effect and emitter, and measuring changes nothing") {
    const Effect pair =
        effectOf("{name: few, emission: {bursts: [{count: 3}]}}, {name: many, emission: {bursts: [{count: 900}]}}");
    const Effect single = emitterOf("emission: {bursts: [{count: 10}]}");
    std::array<std::uint64_t, 2> hashes{};
    for (const bool measures : {false, true}) {
        World world({.measuresTime = measures});
        for (const Effect* effect : {&pair, &single, &pair}) world.spawn(*effect);
        world.step(10);
        hashes.at(measures ? 1 : 0) = world.hash();
        const std::vector<EffectStatistics> all = world.statistics();
        REQUIRE_EQ(all.size(), 2);
        CHECK_EQ(&all[0].effect.definition(), &pair.definition());
        CHECK((all[0].instances == 2 && all[0].particles == 1806 && all[1].instances == 1 && all[1].particles == 10));
        const EmitterStatistics& few = all[0].emitters.at(0);
        const EmitterStatistics& many = all[0].emitters.at(1);
        CHECK((few.name == "few" && few.particles == 6 && few.ticks == 20 && many.particles == 1800));
        CHECK_GE(many.bytes, 1800 * 40);
        CHECK_LT(few.bytes, 4096);
        CHECK_EQ(all[0].bytes, few.bytes + many.bytes);
        CHECK_EQ(all[0].seconds, few.seconds + many.seconds);
        CHECK_EQ(many.seconds > 0, measures);
    }
    CHECK_EQ(hashes[0], hashes[1]);
}

TEST_CASE("bounds can be asked of one emitter") {
    Rig rig(
        effectOf("{name: left, offset: [-5, 0, 0], emission: {rate: 10}, start: {speed: 0}}, "
                 "{name: right, offset: [5, 0, 0], emission: {rate: 10}, start: {speed: 0}}"));
    rig.play(0.5);
    CHECK_LT(rig.world.bounds(rig.handle, "left").value().max.x, -4);
    CHECK_GT(rig.world.bounds(rig.handle).value().max.x, 5);
    CHECK_FALSE(rig.world.bounds(rig.handle, "nobody"));
}

TEST_CASE("setEvents keeps the tag unless it is given one") {
    Rig rig(emitterOf("emission: {rate: 10}, start: {lifetime: 0.1}"), glm::mat4(1), {}, {.tag = 42});
    rig.world.setEvents(rig.handle, {.deaths = true});
    CHECK_EQ(rig.play(0.5).events.at(0).tag, 42);
    rig.world.setEvents(rig.handle, {.deaths = true}, 0);
    CHECK_EQ(rig.play(0.5).events.back().tag, 0);
}
