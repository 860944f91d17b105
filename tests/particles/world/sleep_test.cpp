#include "simulation.h"
#include "support/support.h"

using namespace test;

namespace {

const std::string sleeper = "offscreen: sleep, emission: {rate: 30}, start: {lifetime: 1, speed: 1}";

void look(World& world, bool sees) {
    const View view = viewFrom({0, 0, 20}, {0, 0, sees ? 0 : 40});
    world.setViewers({&view, 1});
}

}  // namespace

TEST_CASE("a sleeper leaves the list of those that tick, and wakes as if it had played on") {
    Rig awake(emitterOf(sleeper));
    Rig asleep(awake.effect);
    look(asleep.world, false);
    const Snapshot snapshot = asleep.play(10).world.snapshot();
    CHECK(detail::Simulation::of(asleep.world).state.instances.ticking.empty());
    CHECK(asleep.world.state(asleep.handle) == PlayState::Playing);
    awake.play(101);
    for (int time = 0; time < 2; time++) {
        look(asleep.play(90.5).world, true);
        CHECK(areSame(asleep.play(0.5).particles(), awake.particles()));
        asleep.world.restore(snapshot);
    }
}

TEST_CASE("a sleeper that is moved into sight, stopped or destroyed does as it is told") {
    World world;
    look(world, false);
    std::vector<EffectHandle> handles(40);
    const Effect effect = emitterOf(sleeper);
    for (EffectHandle& handle : handles) handle = world.spawn(effect);
    world.step(600);
    world.teleport(handles[3], at({0, 0, 40}));
    world.stop(handles[7]);
    world.destroy(handles[11]);
    handles[11] = world.spawn(effect, at({1, 0, 40}));
    world.shiftOrigin({5, 0, 0});
    world.step(300);
    CHECK_EQ(world.liveParticles(), 2 * 29);  // Of 30, one has just died.
    CHECK(world.state(handles[7]) == PlayState::Finished);
    world.setViewers({});
    world.step();
    CHECK_EQ(world.liveParticles(), 39 * 30);
}
