#include "simulation.h"
#include "support/support.h"

using namespace test;

namespace {

bool areSame(const std::vector<Particle>& a, const std::vector<Particle>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const Particle& p, const Particle& q) {
        return std::tie(p.id, p.position, p.velocity, p.age, p.lifetime, p.size, p.rotation, p.color) ==
               std::tie(q.id, q.position, q.velocity, q.age, q.lifetime, q.size, q.rotation, q.color);
    });
}

const std::string sleeper = "offscreen: sleep, emission: {rate: 30}, start: {lifetime: 1, speed: 1}";

void look(World& world, bool sees) {
    const View view = viewFrom({0, 0, 20}, {0, 0, sees ? 0 : 40});
    world.setViewers({&view, 1});
}

}  // namespace

TEST_CASE("instances that share their births' blocks come out exactly as each does alone") {
    const std::string common =
        "emission: {rate: 70, bursts: [{time: 0.1, count: 40}]}, shape: {type: sphere, radius: [0.1, 1], spread: 20}, "
        "start: {lifetime: [0, 0.4], speed: $pace, velocity_jitter: 1, size: [1, 2], rotation: [0, 90], color: {pick: "
        "['#f00', '#0f0']}";
    for (const char* rest :
         {"}, affectors: [{type: acceleration}, {type: drag}]", "}, affectors: [{type: acceleration, space: local}]",
          "}, space: local, affectors: [{type: acceleration}]", ", inherit_velocity: 0.5}",
          "}, render: {facing: fixed}"}) {
        INFO(std::string(rest));
        const Effect effect = emitterOf(common + rest, "parameters: {pace: 1}");
        constexpr std::uint32_t count = 24;
        const auto play = [&effect](World& world, std::uint32_t first, std::uint32_t last, EventFilter events) {
            std::vector<EffectHandle> handles;
            for (int tick = 0; tick < 20; tick++) {
                for (std::uint32_t i = first; i < last; i++) {
                    const glm::mat4 place = at({i, i % 5 == 0 ? tick : 0, 0}) *
                                            turned(static_cast<float>(i / 2 % 3 * 40), {1, 0, 0}) *
                                            scaled(glm::vec3(i < 12 ? 1.0F : 2.0F));
                    if (tick == 0) handles.push_back(world.spawn(effect, place, {.seed = i, .events = events}));
                    world.setParameter(handles[i - first], "pace", i % 7 == 0 ? 3.0F : 1.0F);
                    world.setTransform(handles[i - first], place);
                }
                world.step();
            }
            return handles;
        };
        for (const int threads : {1, 3}) {
            World together({.budget = noBudget, .threads = threads});
            const std::vector<EffectHandle> handles = play(together, 0, count, {});
            std::size_t alive = 0;
            for (std::uint32_t i = 0; i < count; i++) {
                // One that the game listens to takes no short cut.
                World alone;
                const EffectHandle own = play(alone, i, i + 1, {.collisions = true}).front();
                CHECK(areSame(together.particles(handles[i]), alone.particles(own)));
                CHECK(together.counts(handles[i]) == alone.counts(own));
                alive += alone.liveParticles();
            }
            CHECK_EQ(together.liveParticles(), alive);
            CHECK_GT(alive, 400);
        }
    }
}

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
