#include <mote/particle_nodes.h>

#include "support/dice.h"
#include "support/soundness.h"

using namespace test;

namespace {

constexpr float noNumber = std::numeric_limits<float>::quiet_NaN();

/// Makes any call with any arguments, but leaves `bystander` alone.
class Abuser {
public:
    Abuser(World& world, std::uint32_t seed) : world_(world), dice_(seed) {}

    std::vector<EffectHandle> handles{{}, {99'999, 1}};

    void call() {
        const EffectHandle handle = handles[dice_.below(handles.size())];
        const ColliderHandle collider = colliders_[dice_.below(colliders_.size())];
        const Effect& effect = effects_.at(dice_.below(effects_.size()));
        const std::array<std::function<void()>, 26> calls{
            [&] {
                handles.push_back(world_.spawn(effect, matrix(), {.events = {true, true}}));
            },
            [&] { handles.push_back(world_.spawn(effect, glm::mat4(1), {.destroyWhenFinished = true})); },
            [&] { world_.destroy(handle); },
            [&] { world_.release(handle); },
            [&] { world_.play(handle); },
            [&] { world_.pause(handle); },
            [&] {
                world_.stop(handle, {number(), dice_.oneIn(2)});
            },
            [&] { world_.clear(handle); },
            [&] { world_.restart(handle); },
            [&] {
                world_.seek(handle, dice_.pick({-1.0, 0.3, double{noNumber}, double{forever}}));
            },
            [&] { world_.reconfigure(handle, effect); },
            [&] {
                world_.burst(handle, dice_.pick({-1, 0, 7, std::numeric_limits<int>::max()}));
            },
            [&] { world_.fire(handle, "pop"); },
            [&] {
                world_.emit(handle, std::array{ParticleDef{vector(), vector(), number(), number(), number(), color(),
                                                           glm::vec4(number())}});
            },
            [&] { world_.setTransform(handle, matrix()); },
            [&] { world_.teleport(handle, matrix()); },
            [&] { world_.setParameter(handle, "power", number()); },
            [&] { world_.setTimeScale(handle, number()); },
            [&] { world_.setRateScale(handle, number()); },
            [&] { world_.setTint(handle, color()); },
            [&] {
                world_.setMesh(handle, "a", std::array{vector(), vector(), vector()},
                               std::array{0U, 1U, dice_.pick({2U, 3U})});
            },
            [&] {
                colliders_.push_back(world_.add(Collider{static_cast<Collider::Type>(dice_.below(4)), vector(),
                                                         vector(), vector(), vector(), vector(), number()},
                                                matrix()));
            },
            [&] { dice_.oneIn(2) ? world_.setTransform(collider, matrix()) : world_.destroy(collider); },
            [&] {
                world_.add(ForceField{static_cast<ForceField::Type>(dice_.below(4)), vector(), number(), number()},
                           matrix());
            },
            [&] {
                world_.setViewers(std::array{View{matrix(), matrix()}});
            },
            [&] {
                list_.build(world_, {matrix(), dice_.oneIn(2) ? matrix() : viewFrom({0, 0, 9}).projection});
            }};
        calls.at(dice_.below(calls.size()))();
    }

    double seconds() { return dice_.oneIn(4) ? number() : 0.02; }

private:
    float number() {
        return dice_.pick({noNumber, forever, -forever, 0.0F, -1.0F, 1e-30F, 1e-42F, 3e38F, -1e30F, 1e8F, 1.0F, 2.5F});
    }
    glm::vec3 vector() {
        return dice_.oneIn(2) ? glm::vec3{number(), number(), number()} : glm::vec3(static_cast<float>(dice_.below(3)));
    }
    Color color() { return {number(), number(), 1, number()}; }
    glm::mat4 matrix() {
        glm::mat4 made =
            dice_.pick({glm::mat4(1), glm::mat4(1), glm::mat4(0), scaled({1, 0, -1}), turned(180, {0, 1, 0})});
        for (std::size_t left = dice_.below(3); left > 0; left--) {
            const auto place = static_cast<int>(dice_.below(16));
            made[place / 4][place % 4] = number();
        }
        return made;
    }

    World& world_;
    Dice dice_;
    DrawList list_;
    std::vector<ColliderHandle> colliders_{{}};
    std::array<Effect, 4> effects_{
        Effect(), projectEffect("bench/effects/spark.effect.yaml"),
        effectOf("{name: a, max_particles: 200, space: local, offscreen: sleep, lod: {}, prewarm: 0.2, shape: {type: "
                 "mesh}, trail: {},"
                 " emission: {rate: $power, rate_over_distance: 3, bursts: [{name: pop}]}, start: {speed: $power, "
                 "inherit_velocity: 1},"
                 " affectors: [{type: turbulence, position_amount: 1}, {type: orbit}], sub_emitters: [{when: attached, "
                 "emitter: b}]},"
                 "{name: b, max_particles: 200, emission: {rate: 9}, render: {facing: stretched, light: 1}}",
                 "parameters: {power: 20}"),
        effectOf("{name: a, max_particles: 200, tick_rate: 25, emission: {rate: 90}, start: {speed: 3, "
                 "inherit_velocity: 1}, trail: {mode: ribbon},"
                 " affectors: [{type: world_forces}, {type: collision, scene: true}], sub_emitters: [{when: collision, "
                 "emitter: b, count: 2, inherit_direction: true}]},"
                 "{name: b, max_particles: 200, render: {mesh: 'builtin:cube'}}")};
};

}  // namespace

TEST_CASE(
    "no calls, with any numbers or handles and from an event handler too, corrupt a world or disturb a bystander") {
    const Effect calm = emitterOf("emission: {rate: 50}, start: {speed: [1, 2]}");
    for (std::uint32_t seed = 0; seed < seedCount(200); seed++) {
        INFO("seed ", seed);
        const WorldSettings settings{.budget = noBudget, .onWarning = [](const Diagnostic&) {}};
        Rig abused(calm, glm::mat4(1), settings);
        Rig untouched(calm, glm::mat4(1), settings);
        Abuser abuser(abused.world, seed);
        int callsLeft = 0;
        abused.world.setEventHandler([&](const Event&) {
            if (callsLeft-- > 0) abuser.call();
        });
        for (int frame = 0; frame < 40; frame++) {
            for (int i = 0; i < 8; i++) abuser.call();
            callsLeft = 3;
            if (frame % 10 == 9) abused.world.restore(abused.world.snapshot());
            const double seconds = abuser.seconds();
            abused.world.update(seconds);
            untouched.world.update(seconds);

            std::size_t live = checkSound(abused.world, abused.handle);
            for (const EffectHandle handle : abuser.handles) live += checkSound(abused.world, handle);
            REQUIRE_EQ(abused.world.liveParticles(), live);
        }
        for (const EffectHandle handle : abuser.handles) abused.world.destroy(handle);
        CHECK_EQ(abused.world.hash(), untouched.world.hash());
        CHECK_EQ(abused.counts(), untouched.counts());
    }
}

TEST_CASE("a snapshot of a world that has gone means nothing to one that takes its place in memory") {
    std::optional<Rig> rig(emitterOf("emission: {rate: 50}"));
    const Snapshot snapshot = rig->play(1).world.snapshot();
    for (int again = 0; again < 4; again++) {
        rig.emplace(Effect(), glm::mat4(1), WorldSettings{.tickRate = 7}).world.restore(snapshot);
        CHECK_EQ(rig->world.liveParticles(), 0);
    }
}

TEST_CASE("a node's callback may throw without another's being lost, and nodes ignore what is no number") {
    Scene scene;
    int finished = 0;
    for (int i = 0; i < 3; i++) {
        auto& node = scene.root().add<EffectNode>(oneParticle("lifetime: 0.01"));
        node.onFinished = [&finished] {
            if (++finished == 1) throw std::runtime_error("from the game");
        };
        node.play();
    }
    CHECK_THROWS_AS(scene.update(0.1), std::runtime_error);
    scene.update(noNumber);
    CHECK_EQ(finished, 3);

    Node& node = scene.root().add();
    node.setPosition({1, 2, 3});
    node.setPosition(glm::vec3(noNumber));
    node.setScale(glm::vec3(forever));
    node.setEulerAngles(glm::vec3(noNumber));
    node.setRotation({noNumber, 0, 0, 0});
    scene.shiftOrigin(glm::vec3(noNumber));
    CHECK(node.worldTransform() == at({1, 2, 3}));
}

TEST_CASE("a prewarm that a parameter makes endless is cut short") {
    const Effect effect = emitterOf(
        "prewarm: 3600, tick_rate: 1000, max_particles: 50000000, emission: {rate: $rate}, start: {lifetime: $span}",
        "parameters: {rate: 1, span: 1}");
    Rig rig(effect);
    rig.world.setParameter(rig.handle, "rate", 20000.0F);
    rig.world.setParameter(rig.handle, "span", 1e6F);
    rig.world.update(0);
    // At 50 million particles, the limit allows 39 ticks of 20 births.
    CHECK_EQ(rig.counts().spawned, 39 * 20);
}
