#include <mote/particle_nodes.h>

#include "support/random_effect.h"
#include "support/soundness.h"
#include "wild_numbers.h"

using namespace test;

namespace {

/// Makes any call with any arguments, but leaves the world's first instance, the bystander, alone.
class Abuser {
public:
    Abuser(World& world, std::uint32_t seed) : world_(world), dice_(seed) { effects_.push_back(randomEffect(seed)); }

    std::vector<EffectHandle> handles{{}, {99'999, 1}};

    void call() {
        if (dice_.oneIn(5)) return query();
        control();
    }

    /// A call that changes the whole world, and so is made to `twin` too.
    void changeWorld(World& twin) {
        const float number = dice_.number();
        const glm::vec3 point = dice_.oneIn(2) ? glm::vec3(noNumber) : glm::vec3(1, 2, 3);
        const std::size_t choice = dice_.below(6);
        for (World* each : {&world_, &twin}) {
            if (choice == 0) each->setTimeScale(std::min(number, 2.5F));
            if (choice == 1) each->setQuality(number);
            if (choice == 2) each->shiftOrigin(point);
            if (choice == 3) each->trimMemory();
            if (choice == 4) each->reserveMemory(std::size_t{1} << 20U);
        }
    }

    /// Replaces the world by its own save. `calm` is the bystander's effect.
    void saveAndLoad(const Effect& calm) {
        std::vector<Effect> all(effects_.begin(), effects_.end());
        all.push_back(calm);
        const std::uint64_t hash = world_.hash();
        REQUIRE_EQ(world_.load(world_.save().value(), all).message(), "");
        CHECK_EQ(world_.hash(), hash);
    }

    double seconds() { return dice_.seconds(); }

private:
    View view() {
        return {.view = dice_.matrix(),
                .projection = dice_.oneIn(2) ? dice_.matrix() : viewFrom({0, 0, 9}).projection,
                .layers = {dice_.pick({-9, 1}), dice_.pick({-1, 9})},
                .tilt = dice_.number(),
                .sortsByY = dice_.oneIn(2),
                .yRange = {dice_.pick({-forever, noNumber, 0.0F}), dice_.number()}};
    }

    void query() {
        const EffectHandle handle = handles[dice_.below(handles.size())];
        const char* emitter = dice_.pick({"", "a", "b", "e0", "none"});
        const std::vector<std::function<void()>> calls{
            [&] { list_.build(world_, view()); },
            [&] { list_.buildOpaque(world_, view()); },
            [&] {
                list_.reserve({dice_.below(999), dice_.below(999), dice_.below(9)});
            },
            [&] { CHECK((world_.isActive(handle, emitter) || world_.counts(handle, emitter).alive == 0)); },
            [&] { CHECK_LE(world_.channel(handle, emitter, "age").size(), world_.liveParticles()); },
            [&] { CHECK((!world_.bounds(handle, emitter) || world_.contains(handle))); },
            [&] { CHECK_EQ(world_.info(handle).has_value(), world_.contains(handle)); },
            [&] { CHECK_LE(world_.memory().used, world_.memory().held); },
            [&] {
                std::size_t instances = 0;
                for (const EffectStatistics& each : world_.statistics()) instances += each.instances;
                CHECK_EQ(instances, world_.instances().size());
            }};
        calls.at(dice_.below(calls.size()))();
    }

    void control() {
        const EffectHandle handle = handles[dice_.below(handles.size())];
        const ColliderHandle collider = colliders_[dice_.below(colliders_.size())];
        const Effect& effect = effects_.at(dice_.below(effects_.size()));
        const std::vector<std::function<void()>> calls{
            [&] {
                handles.push_back(world_.spawn(effect, dice_.matrix(), {.events = {true, true}}));
            },
            [&] { handles.push_back(world_.spawn(effect, glm::mat4(1), {.destroyWhenFinished = true})); },
            [&] { world_.destroy(handle); },
            [&] { world_.release(handle); },
            [&] { world_.play(handle); },
            [&] { world_.pause(handle); },
            [&] {
                world_.stop(handle, {dice_.number(), dice_.oneIn(2)});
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
                world_.emit(handle,
                            std::array{ParticleDef{dice_.vector(), dice_.vector(), dice_.number(), dice_.number(),
                                                   dice_.number(), dice_.color(), glm::vec4(dice_.number()),
                                                   dice_.number(), glm::vec2(dice_.vector()), dice_.number()}});
            },
            [&] { world_.setTransform(handle, dice_.matrix()); },
            [&] { world_.teleport(handle, dice_.matrix()); },
            [&] { world_.setParameter(handle, "power", dice_.number()); },
            [&] { world_.setParameter(handle, "vector", dice_.vector()); },
            [&] { world_.setPoint(handle, "vector", dice_.vector()); },
            [&] { world_.setUnscaledTime(handle, dice_.oneIn(2)); },
            [&] {
                world_.setEvents(handle, {dice_.oneIn(2), dice_.oneIn(2)});
            },
            [&] {
                world_.setFlipbook(handle, Image(2, 2),
                                   {dice_.oneIn(2) ? glm::vec2(2) : glm::vec2(dice_.vector()),
                                    std::vector(dice_.below(2), glm::vec4(dice_.vector(), 1))});
            },
            [&] { world_.setTexture(handle, dice_.oneIn(2) ? Asset<Image>() : Image(1, 1)); },
            [&] { world_.setUniform(handle, "a", dice_.number()); },
            [&] { world_.setTimeScale(handle, dice_.number()); },
            [&] { world_.setRateScale(handle, dice_.number()); },
            [&] { world_.setTint(handle, dice_.color()); },
            [&] {
                world_.setMesh(handle, "a", std::array{dice_.vector(), dice_.vector(), dice_.vector()},
                               std::array{0U, 1U, dice_.pick({2U, 3U})});
            },
            [&] {
                colliders_.push_back(
                    world_.add(Collider{static_cast<Collider::Type>(dice_.below(5)), dice_.vector(), dice_.vector(),
                                        dice_.vector(), dice_.vector(), dice_.vector(), dice_.number()},
                               dice_.matrix()));
            },
            [&] {
                colliders_.push_back(
                    world_.add(Collider::mesh({.positions = {dice_.vector(), dice_.vector(), dice_.vector()},
                                               .indices = {0, 1, dice_.pick({2U, 3U})}}),
                               dice_.matrix()));
            },
            [&] { world_.setTransform(collider, dice_.matrix()); },
            [&] { world_.teleport(collider, dice_.matrix()); },
            [&] { world_.destroy(collider); },
            [&] {
                world_.add(ForceField{static_cast<ForceField::Type>(dice_.below(4)), dice_.vector(), dice_.number(),
                                      dice_.number()},
                           dice_.matrix());
            },
            [&] { world_.setViewers(std::array{view()}); }};
        calls.at(dice_.below(calls.size()))();
    }

    World& world_;
    WildNumbers dice_;
    DrawList list_;
    std::vector<ColliderHandle> colliders_{{}};
    std::vector<Effect> effects_{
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
                 "{name: b, max_particles: 200, render: {mesh: 'builtin:cube'}}"),
        effectOf(
            "{name: a, max_particles: 50, offset: $vector, emission: {rate: 20}, start: {size: $power, spin: 90},"
            " shape: {type: path, points: [[0, 0, 0], $vector], steps: 3}, affectors: [{type: home, target: $vector},"
            " {type: follow_path, points: [[0, 0, 0], $vector]}, {type: move_over_life, value: $vector}],"
            " sub_emitters: [{when: birth, emitter: b, dies_with_parent: true}], render: {ring: {arc: $power},"
            " material: {uniforms: {a: 1}}}},"
            "{name: b, max_particles: 50, space: parent, emission: {bursts: [{count: 2}]},"
            " render: {beam: {to: $vector, branches: 2}}, trail: {outlives: true, smoothing: 2}}",
            "parameters: {power: 1, vector: [0, 1, 0]}")};
};

}  // namespace

TEST_CASE(
    "no calls, with any numbers or handles and from an event handler too, corrupt a world or disturb a bystander") {
    const Effect calm = emitterOf("emission: {rate: 50}, start: {speed: [1, 2]}");
    for (std::uint32_t seed = 0; seed < seedCount(200); seed++) {
        INFO("seed ", seed);
        WorldSettings settings{.budget = noBudget, .onWarning = [](const Diagnostic&) {}};
        settings.measuresTime = settings.castsRaysBetweenTicks = seed % 2 == 0;
        if (seed % 5 == 1) settings.pixelsPerMetre = 32;
        if (seed % 5 == 2)
            std::tie(settings.up, settings.unitsPerMetre, settings.isLeftHanded) = std::tuple(Up::Z, 100.0F, true);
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
            if (frame % 10 == 4) abuser.saveAndLoad(calm);
            if (frame % 4 == 0) abuser.changeWorld(untouched.world);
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
