#include <mote/blocks.h>

#include "support/soundness.h"

using namespace test;

namespace {

/// Runs whatever the test gives it, in each of its hooks.
struct Meddler {
    static constexpr std::string_view type = "meddler";
    std::function<void(std::string_view hook)> act;

    void describe(Fields& /*fields*/) {}
    void init(ParticleBlock& /*particles*/) const { act("init"); }
    void apply(ParticleBlock& /*particles*/) const { act("apply"); }
    void shade(AppearanceBlock& /*looks*/) const { act("shade"); }
};

Effect meddledEffect(const Meddler& meddler) {
    EffectDef definition = effectOf(
                               "{name: a, emission: {rate: 30000}, max_particles: 9000, start: {lifetime: 0.2}, "
                               "sub_emitters: [{emitter: b, count: 1}],"
                               " affectors: [{type: collision, scene: true}]}, {name: b, start: {lifetime: 0.1}}")
                               .definition();
    definition.findEmitter("a")->affectors.emplace_back(meddler);
    return Effect::create(definition).value();
}

}  // namespace

TEST_CASE("hooks, ray casters and warning handlers that call into their world are ignored, with one warning") {
    Rig* target = nullptr;
    const auto meddle = [&target](std::string_view /*hook*/) {
        if (target == nullptr) return;
        World& world = target->world;
        world.destroy(target->handle);
        world.spawn(target->effect);
        world.restore(world.snapshot());
        world.shiftOrigin({1, 0, 0});
        world.add(Collider{});
        world.setBudget(0);
        world.setRayCaster({});
        world.step();
    };
    const Effect effect = meddledEffect({meddle});
    const std::uint64_t expected = Rig(effect).play(0.5).world.hash();
    for (const int threads : {1, 3}) {
        std::string said;
        Rig rig(effect, glm::mat4(1), {.threads = threads, .onWarning = [&](const Diagnostic& each) {
                                           said += each.message + '\n', meddle({});
                                       }});
        rig.world.setRayCaster([&meddle](auto, auto) { meddle({}); });
        target = &rig;
        CHECK_GT(rig.play(0.5).drawn().size(), 5000);
        CHECK_EQ(rig.world.hash(), expected);
        CHECK_EQ(std::count(said.begin(), said.end(), '\n'), 1);
        checkContains(said, "has called into its world");
    }
}

TEST_CASE("after a hook has thrown, on any thread and in any call, the world is sound and goes on") {
    std::string_view failing;
    const Effect effect = meddledEffect({[&failing](std::string_view hook) {
        if (hook == failing) throw std::runtime_error("from the game");
    }});
    const std::vector<std::pair<std::string_view, std::function<void(Rig&)>>> cases{{"init", [](Rig& rig) { rig.world.step(); }},
                                                                                    {"init", [](Rig& rig) { rig.world.burst(rig.handle, 900); }},
                                                                                    {"apply", [](Rig& rig) { rig.world.step(); }},
                                                                                    {"apply", [](Rig& rig) { rig.world.seek(rig.handle, 1); }},
                                                                                    {"shade", [](Rig& rig) { std::ignore = rig.drawn(); }},
                                                                                    {"shade", [](Rig& rig) { std::ignore = rig.world.hash(); }}};
    for (const int threads : {1, 3}) {
        for (const auto& [hook, call] : cases) {
            Rig rig(effect, glm::mat4(1), {.threads = threads});
            const std::uint64_t alive = rig.play(0.1).counts("a").alive;
            failing = hook;
            CHECK_THROWS_AS(call(rig), std::runtime_error);
            failing = {};
            CHECK_LE(rig.counts("a").alive, alive);
            CHECK_EQ(checkSound(rig.world, rig.handle), rig.world.liveParticles());
            CHECK_NEAR(rig.play(0.5).counts("a").alive, 6000, 1);
        }
    }
}
