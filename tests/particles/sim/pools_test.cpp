#include <mote/affectors.h>
#include <mote/blocks.h>

#include "support/every_field.h"
#include "support/random_effect.h"
#include "support/support.h"

using namespace test;

namespace {

constexpr std::uint32_t crowdSize = 9;

struct Outcome {
    std::uint64_t hash = 0;  ///< This and `alive` are summed over two moments, since short effects end early.
    std::size_t alive = 0;
    std::size_t events = 0;
    std::size_t trailPoints = 0;
    double trailSum = 0;  ///< Of their coordinates.
};

/// Plays the members of a crowd from `first` to `last`. Each differs in all that an instance can: when it starts, its
/// place, turn, scale, mirror image, motion, speed, parameters and listeners.
Outcome playCrowd(const Effect& effect, std::uint32_t first, std::uint32_t last, const WorldSettings& settings) {
    World world(settings);
    world.add(ForceField{.type = ForceField::Type::Vortex, .direction = {0, 1, 0}, .radius = 8});
    const ColliderHandle ball = world.add(Collider::sphere({1, 1, 0}, 1));
    world.setRayCaster([](std::span<const Ray> rays, std::span<RayHit> hits) {
        for (std::size_t i = 0; i < rays.size(); i++) {
            if (rays[i].from.y > -1 && rays[i].to.y < -1)
                hits[i].fraction = (rays[i].from.y + 1) / (rays[i].from.y - rays[i].to.y);
        }
    });
    world.shiftOrigin({0.5F, 0, -0.25F});
    std::array<EffectHandle, crowdSize> handles{};
    Outcome outcome;
    for (std::uint32_t tick = 0; tick < 24; tick++) {
        const auto way = static_cast<float>(tick) / 16;
        world.setTransform(ball, at({way, 0, 0}));
        for (std::uint32_t i = first; i < last; i++) {
            const auto number = static_cast<float>(i);
            const glm::mat4 place = at({number / 4, i % 3 == 1 ? way : 0, 0}) *
                                    turned(i < 2 ? 0 : number * 20 + (i == 4 ? way * 30 : 0), {1, 2, 3}) *
                                    scaled(i < 5 ? glm::vec3(1) : glm::vec3(i == 7 ? -1 : 1, 1.5F, 1) * (number / 4));
            if (tick == i % 4) {
                handles.at(i) = world.spawn(effect, place, {.seed = i, .events = {i >= 6, i >= 5}});
                world.setTimeScale(handles.at(i), i == 3 ? 1.5F : 1);
                for (const Parameter& parameter : effect.definition().parameters) {
                    if (i % 2 == 1) world.setParameter(handles.at(i), parameter.name, number / 8);
                    if (i % 2 == 1) world.setParameter(handles.at(i), parameter.name, glm::vec3(number / 8, 1, 0));
                }
            }
            world.setTransform(handles.at(i), place);
        }
        world.step();
        outcome.events += world.events().size();
        if (tick != 5 && tick != 23) continue;
        outcome.hash += world.hash();
        outcome.alive += world.liveParticles();
    }
    DrawList list;
    list.build(world, flatViewFrom({0, 0, 500}, glm::vec3(0), 1000));
    for (const TrailPoint& point : list.trailPoints()) outcome.trailSum += point.position.x + point.position.y;
    outcome.trailPoints = list.trailPoints().size();
    return outcome;
}

/// Returns how many particles it compared.
std::size_t checkCrowdAgainstEachAlone(const Effect& effect, WorldSettings settings = {}) {
    settings.tickRate = 20;
    settings.budget = noBudget;
    settings.maxEvents = 10'000'000;
    settings.backend = Backend::Cpu;
    const Outcome together = playCrowd(effect, 0, crowdSize, settings);
    settings.threads = 1;
    Outcome sum;
    for (std::uint32_t i = 0; i < crowdSize; i++) {
        const Outcome alone = playCrowd(effect, i, i + 1, settings);
        // A world's hash is the sum of its particles'.
        sum = {sum.hash + alone.hash, sum.alive + alone.alive, sum.events + alone.events,
               sum.trailPoints + alone.trailPoints, sum.trailSum + alone.trailSum};
    }
    CHECK_EQ(together.hash, sum.hash);
    CHECK_EQ(together.alive, sum.alive);
    CHECK_EQ(together.events, sum.events);
    CHECK_EQ(together.trailPoints, sum.trailPoints);
    CHECK_EQ(together.trailSum, doctest::Approx(sum.trailSum));
    return together.alive;
}

/// Uses what a block has only one of, kills, and calls built-in affectors, which write whole vectors.
struct Wrapper {
    static constexpr std::string_view type = "wrapper";
    Value<float> lift = Range<float>{1, 2};
    Collision floor{.colliders = {Collider::plane({0, 0, 0}, {0, 1, 0})}, .space = Space::Local};
    Vortex vortex{};

    void describe(Fields& fields) {
        fields.add("lift", lift);
        fields.add("floor", floor);
        fields.add("vortex", vortex);
    }
    [[nodiscard]] std::vector<std::string> channels() const { return {"born"}; }
    void init(ParticleBlock& particles) const {
        std::fill_n(particles.channel("born"), particles.count, static_cast<float>(particles.time));
    }
    void apply(ParticleBlock& particles) const {
        const Numbers lifts = particles.read(lift);
        for (std::size_t i = 0; i < particles.count; i++) {
            particles.velocity.add(
                i, particles.direction({0, -1, 0}, Space::Local) * lifts[i] * particles.scale * particles.dt[i]);
            particles.size[i] += static_cast<float>(particles.time);
        }
        vortex.apply(particles);
    }
    void steer(ParticleBlock& particles) const {
        for (std::size_t i = 0; i < particles.count; i++)
            particles.motion.add(i, particles.point({0, 0, 0}, Space::Local) / 9.0F);
    }
    void constrain(ParticleBlock& particles) const {
        floor.constrain(particles);
        for (std::size_t i = 0; i < particles.count; i++) {
            if (particles.id[i] % 5 == 0 && particles.age[i] > 0.2F) particles.kill(i);
        }
    }
};

}  // namespace

TEST_CASE("with every field in every form, instances that share blocks come out as each does alone") {
    std::size_t compared = 0;
    for (const Variant& variant : everyField()) {
        INFO(variant.change);
        compared += checkCrowdAgainstEachAlone(Effect::create(variant.changed).value());
    }
    CHECK_GT(compared, 10'000);
}

TEST_CASE("the library's effects and random ones share blocks and threads without a change") {
    for (const auto& file : std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/assets/effects")) {
        INFO(file.path());
        CHECK_GT(checkCrowdAgainstEachAlone(loadEffect(file.path()).value(), {.threads = 2}), 0);
    }
    std::size_t compared = 0;
    for (std::uint32_t seed = 0; seed < 40; seed++) {
        INFO(seed);
        compared += checkCrowdAgainstEachAlone(randomEffect(seed), {.simd = seed % 4 == 0 ? Simd::Scalar : Simd::Best,
                                                                    .up = seed % 3 == 0 ? Up::Z : Up::Y});
    }
    CHECK_GT(compared, 1000);
}

TEST_CASE("a user's hooks see one instance at a time, though its neighbours share the block") {
    const Effect effect = effectOf(
        "{emission: {rate: 17}, shape: {type: sphere, radius: 0.1}, start: {speed: 1}, "
        "affectors: [{type: drag}, {type: wrapper}, {type: turbulence}], "
        "sub_emitters: [{when: collision, emitter: dust, count: 1}]}, {name: dust}",
        "", Registry().add<Wrapper>());
    CHECK_GT(checkCrowdAgainstEachAlone(effect), 100);
    CHECK_GT(Rig(effect).play(1).counts("dust").spawned, 0);
}

TEST_CASE("instances with their own meshes, textures and channels share a pool") {
    const Effect effect = emitterOf(
        "emission: {rate: 60}, shape: {type: mesh}, start: {speed: 0}, affectors: [{type: vortex, strength: 0}]");
    World world;
    std::array<EffectHandle, 4> handles{};
    for (std::size_t i = 0; i < handles.size(); i++) {
        handles.at(i) = world.spawn(effect);
        const auto height = static_cast<float>(i);
        world.setMesh(handles.at(i), "emitter",
                      std::array<glm::vec3, 3>{{{0, height, 0}, {1, height, 0}, {0, height, 1}}},
                      std::array{0U, 1U, 2U});
    }
    world.setTexture(handles[1], Image(2, 2, Image::Pixel(255)));
    world.emit(handles[2], std::array{ParticleDef{.color = Color{1, 0, 0}}});
    world.step(30);
    for (std::size_t i = 0; i < handles.size(); i++) {
        const std::vector<Particle> particles = world.particles(handles.at(i));
        CHECK_EQ(particles.size(), i == 2 ? 31 : 30);
        for (const Particle& particle : particles) {
            CHECK_NEAR(particle.position.y, i, 1e-6);
            CHECK_EQ(particle.color.g, i == 2 && particle.id == 0 ? 0 : 1);
        }
    }
}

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
