#include <mote/blocks.h>

#include "allocation_count.h"
#include "support/support.h"

using namespace test;

namespace {

std::size_t timesFinished(const Rig& rig) {
    return static_cast<std::size_t>(std::count_if(
        rig.events.begin(), rig.events.end(), [](const Event& event) { return event.type == Event::Type::Finished; }));
}

struct CountSteps {
    static constexpr std::string_view type = "count_steps";
    std::size_t* steps = nullptr;

    void describe(Fields& /*fields*/) {}
    void apply(ParticleBlock& particles) const { *steps += particles.count; }
};

}  // namespace

TEST_CASE("pause holds everything, and play goes on from there") {
    const Effect effect = emitterOf("emission: {rate: 100}, start: {speed: [1, 2]}");
    Rig rig(effect);
    rig.play(0.5).world.pause(rig.handle);
    const glm::vec3 shown = rig.drawn().front().position;
    CHECK_EQ(rig.play(1.01, 100).world.state(rig.handle), PlayState::Paused);
    CHECK(rig.drawn().front().position == shown);
    rig.world.play(rig.handle);
    CHECK_EQ(rig.play(0.5).world.hash(), Rig(effect).play(1).world.hash());
}

TEST_CASE("stop lets live particles finish, and finished comes once") {
    Rig rig(emitterOf("emission: {rate: 100}"));
    rig.play(0.5).world.stop(rig.handle);
    CHECK_EQ(rig.play(0.25).counts().alive, 50);
    CHECK_EQ(rig.world.state(rig.handle), PlayState::Stopped);
    CHECK_EQ(timesFinished(rig), 0);
    CHECK_EQ(timesFinished(rig.play(3)), 1);
    CHECK_EQ(rig.world.state(rig.handle), PlayState::Finished);
    CHECK_EQ(rig.counts().spawned, 50);
}

TEST_CASE("clear removes particles and emission goes on; restart plays it as the first time") {
    const Effect effect = emitterOf("emission: {rate: 100}, start: {speed: [1, 2]}");
    Rig rig(effect);
    rig.play(0.5).world.clear(rig.handle);
    CHECK_EQ(rig.world.liveParticles(), 0);
    CHECK_EQ(rig.play(0.1).counts(), Counts{10, 60, 50, 0});
    rig.world.restart(rig.handle);
    CHECK_EQ(rig.play(0.7).world.hash(), Rig(effect).play(0.7).world.hash());
}

TEST_CASE("a burst works while stopped, and finishes again") {
    Rig rig(emitterOf("emission: {rate: 100}"), glm::mat4(1), {}, {.play = false});
    CHECK_EQ(timesFinished(rig.play(0.5)), 0);
    for (std::size_t round = 1; round <= 2; round++) {
        CHECK_EQ(rig.world.burst(rig.handle, 12), 12);
        CHECK_EQ(rig.play(0.5).counts().alive, 12);
        CHECK_EQ(timesFinished(rig.play(1)), round);
    }
}

TEST_CASE("a burst of 20 that is played again while the first 20 live makes 40") {
    Rig rig(emitterOf("emission: {bursts: [{count: 20}]}"));
    rig.play(0.2).world.play(rig.handle);
    CHECK_EQ(rig.play(0.2).counts().alive, 40);
}

TEST_CASE("finished waits for the sub-emitters' particles") {
    Rig rig(
        effectOf("{emission: {bursts: [{count: 1}]}, sub_emitters: [{emitter: child, count: 1}]}, {name: child, start: "
                 "{lifetime: 2}}"));
    CHECK_EQ(timesFinished(rig.play(2.9)), 0);
    CHECK_EQ(timesFinished(rig.play(5)), 1);
    CHECK_NEAR(rig.events.back().time, 3, 0.02);
}

TEST_CASE("changing the rate, the start values or the affectors keeps live particles") {
    Rig rig(emitterOf(
        R"(emission: {rate: 10}, start: {lifetime: 9, color: "#f00"}, affectors: [{type: acceleration, value: [1, 0, 0]}])"));
    rig.play(1).world.reconfigure(
        rig.handle,
        emitterOf(
            R"(emission: {rate: 100}, start: {lifetime: 9, color: "#00f"}, affectors: [{type: rotate_over_life}, {type: drag}])"));
    const std::vector<Particle> particles = rig.play(1).particles();
    REQUIRE_EQ(particles.size(), 110);
    CHECK_EQ(particles.front().color, Color{1, 0, 0});
    CHECK_EQ(particles.back().color, Color{0, 0, 1});
    CHECK_NEAR(particles.front().velocity.x, std::exp(-1), 1e-4);
    CHECK_NEAR(particles.front().rotation, 90, 1e-3);
    CHECK_EQ(rig.world.liveParticles(), 110);
}

TEST_CASE("reconfiguring matches emitters by name, keeps what the game set, and survives new spaces and tick rates") {
    const std::string top = "parameters: {size: 1}";
    const std::string kept = "name: kept, emission: {rate: 10}, start: {lifetime: 9, speed: 1, size: $size}";
    Rig rig(effectOf("{name: gone, emission: {rate: 10}}, {" + kept + "}", top),
            at({1, 2, 3}) * turned(40, {0, 0, 1}) * scaled(glm::vec3(2)));
    rig.world.setParameter(rig.handle, "size", 3.0F);
    const Particle before = rig.play(1).particles("kept").front();
    rig.effect = effectOf(
        "{" + kept + ", space: local, tick_rate: 240}, {name: new, emission: {rate: 5}, start: {lifetime: 9}}", top);
    rig.world.reconfigure(rig.handle, rig.effect);
    CHECK_NEAR(rig.play(1).particles("kept").front().position, before.position + before.velocity, 1e-4);
    CHECK_EQ(shareOf(rig.particles("kept"), [](const Particle& p) { return std::abs(p.size - 6) < 1e-5F; }), 1);
    CHECK_EQ(rig.counts("kept").alive, 20);
    CHECK_EQ(rig.world.liveParticles(), 25);
}

TEST_CASE("a recycled instance starts with nothing of its last use") {
    const Effect effect = emitterOf("emission: {rate: 100}, start: {speed: $speed}", "seed: 4\nparameters: {speed: 1}");
    Rig rig(effect, scaled(glm::vec3(5)));
    rig.world.setTint(rig.handle, {1, 0, 0});
    rig.world.setParameter(rig.handle, "speed", 9.0F);
    rig.world.setTimeScale(rig.handle, 2);
    rig.world.setRateScale(rig.handle, 3);
    rig.world.emit(rig.handle, std::array{ParticleDef{.color = Color{0, 1, 0}}});
    const EffectHandle stale = rig.play(0.5).handle;
    rig.world.destroy(stale);
    rig.handle = rig.world.spawn(effect);
    CHECK_EQ(rig.handle.slot, stale.slot);

    rig.world.stop(stale);
    rig.world.destroy(stale);
    CHECK_EQ(rig.world.burst(stale, 5), 0);
    CHECK_FALSE(rig.world.contains(stale));
    CHECK_EQ(rig.play(0.5).world.hash(), Rig(effect, glm::mat4(1), {}, {}).play(0.5).world.hash());
}

TEST_CASE("tint, time scale and rate scale touch one instance only") {
    const Effect effect = emitterOf("emission: {rate: 100}, start: {lifetime: 9, speed: [1, 2]}", "seed: 1");
    Rig rig(effect);
    const EffectHandle other = rig.world.spawn(effect);
    rig.world.setTint(rig.handle, {1, 0.5F, 0, 0.25F});
    rig.world.setTimeScale(rig.handle, 0.5F);
    rig.world.setRateScale(rig.handle, 3);
    CHECK_EQ(rig.play(2).counts().alive, 300);
    CHECK_EQ(rig.particles().front().color, Color{1, 0.5F, 0, 0.25F});
    CHECK_NEAR(rig.particles().front().age, 1, 1e-5);
    CHECK_EQ(rig.world.counts(other).alive, 200);
    CHECK_EQ(rig.world.particles(other).front().color, Color{});
}

TEST_CASE("a prewarmed effect under a transform equals one that played that long under it") {
    const glm::mat4 transform = at({3, 2, 1}) * turned(30, {0, 0, 1}) * scaled({2, 1, 1});
    const std::string rest =
        "delay: 0.013, duration: 0.77, loop: true, emission: {rate: 33.3, bursts: [{time: 0.2, count: [1, 5]}]}, "
        "shape: {type: sphere},"
        "start: {lifetime: [0.5, 1], speed: 1}, affectors: [{type: turbulence, scroll_speed: 1}],"
        "sub_emitters: [{emitter: child}]}, {name: child, duration: 0.3, emission: {rate: 10}, start: {lifetime: 0.4}}";
    for (const int seconds : {1, 20}) {
        Rig warm(effectOf("{prewarm: " + std::to_string(seconds) + ", " + rest), transform);
        Rig played(effectOf("{" + rest), transform);
        CHECK_EQ(warm.play(0.5).world.hash(), played.play(seconds + 0.5).world.hash());
        CHECK_EQ(warm.counts("emitter"), played.counts("emitter"));
    }
}

TEST_CASE("a prewarm of 600 s with lifetimes of 2 s does the work of about 2 s") {
    const auto work = [](float prewarm) {
        EmitterDef emitter;
        emitter.prewarm = prewarm;
        emitter.emission.rate = 500;
        emitter.start.lifetime = 2;
        std::size_t steps = 0;
        emitter.affectors = {CountSteps{&steps}};
        CHECK_NEAR(Rig(Effect::create(emitter).value()).play(1.0 / 60).counts().alive, 1000, 1);
        return static_cast<double>(steps);
    };
    CHECK_NEAR(work(600) / work(2), 1, 0.1);
}

TEST_CASE("a released instance lets its world particles finish, drops its local ones, and then goes") {
    Rig rig(effectOf("{emission: {rate: 100}}, {space: local, emission: {rate: 100}}"));
    rig.play(0.5).world.release(rig.handle);
    CHECK_EQ(rig.play(0.25).world.liveParticles(), 50);
    CHECK_FALSE(rig.play(1).world.contains(rig.handle));
}

TEST_CASE("an effect can stop with a fade, and destroy itself when finished") {
    Rig rig(emitterOf("emission: {rate: 100}, start: {lifetime: forever}"), glm::mat4(1), {},
            {.destroyWhenFinished = true});
    rig.play(0.5).world.stop(rig.handle, {.fade = 2});
    CHECK_NEAR(rig.play(0.5).particles().front().color.a, 0.75, 1e-4);
    CHECK_FALSE(rig.play(1.5).world.contains(rig.handle));
    CHECK_EQ(timesFinished(rig), 1);
    CHECK_EQ(rig.world.liveParticles(), 0);
}

TEST_CASE("particles by hand take defaults for what isn't given, and the caller learns when it is full") {
    Rig rig(emitterOf(R"(max_particles: 3, space: local, start: {speed: 2, size: 0.5, color: "#f00"})"), at({1, 0, 0}));
    CHECK_EQ(rig.world.emit(rig.handle, std::array{ParticleDef{}}), 1);
    const ParticleDef full{glm::vec3(5, 6, 7), glm::vec3(1, 0, 0), 9.0F, 3.0F, 45.0F, Color{0, 1, 0}};
    CHECK_EQ(rig.world.emit(rig.handle, std::array{full, full, full}), 2);
    CHECK_EQ(rig.world.emit(rig.handle, std::array{full}, "unknown"), 0);
    const std::vector<Particle> particles = rig.play(0.5).particles();
    CHECK_EQ(rig.counts(), Counts{3, 3, 0, 1});
    CHECK_NEAR(glm::vec4(particles[0].position, particles[0].size), glm::vec4(1, 1, 0, 0.5), 1e-5);
    CHECK_EQ(particles[0].color, Color{1, 0, 0});
    CHECK_NEAR(glm::vec4(particles[1].position, particles[1].size), glm::vec4(5.5, 6, 7, 3), 1e-4);
    CHECK((particles[1].color == Color{0, 1, 0} && particles[1].rotation == 45 && particles[1].lifetime == 9));
    CHECK_EQ(rig.world.channel(rig.handle, "emitter", "lifetime")[2], 9);
    CHECK(rig.world.channel(rig.handle, "emitter", "nothing").empty());
}

TEST_CASE("a steady frame allocates nothing") {
    for (const std::string file :
         {"bench/effects/fountain", "bench/effects/storm", "assets/effects/campfire", "assets/effects/fountain"}) {
        for (const int threads : {1, 2}) {
            INFO(file, " on ", threads);
            Rig rig(projectEffect(file + ".effect.yaml"), glm::mat4(1), {.budget = noBudget, .threads = threads});
            rig.world.setParameter(rig.handle, "rate", 10000.0F);
            DrawList list;
            const View view = viewFrom({0, 5, 60});
            const std::uint64_t atStart = cli::allocationCount();
            rig.play(4);
            list.build(rig.world, view);
            const std::uint64_t warm = cli::allocationCount();
            for (int frame = 0; frame < 200; frame++) {
                rig.world.update(1.0 / 144);
                list.build(rig.world, view);
            }
            const std::uint64_t steady = cli::allocationCount();
            CHECK_GT(warm, atStart);
            CHECK_EQ(steady, warm);
        }
    }
}

TEST_CASE("starting and retiring an effect allocates nothing once warm") {
    const Effect effect = emitterOf("emission: {bursts: [{count: 30}]}, start: {lifetime: 0.1}");
    World world;
    std::uint64_t warm = 0;
    for (int frame = 0; frame < 100; frame++) {
        if (frame == 50) warm = cli::allocationCount();
        world.spawn(effect, glm::mat4(1), {.destroyWhenFinished = true});
        world.step();
    }
    const std::uint64_t steady = cli::allocationCount();
    CHECK_EQ(steady, warm);
}

TEST_CASE("a one-shot can be played again right after it is reconfigured") {
    const Effect effect = emitterOf("emission: {bursts: [{count: 20}]}");
    Rig rig(effect);
    rig.play(0.1).world.reconfigure(rig.handle, effect);
    rig.world.play(rig.handle);
    CHECK_EQ(rig.play(0.1).counts().alive, 40);
}
