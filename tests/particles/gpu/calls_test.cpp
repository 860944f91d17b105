#include <fmt/format.h>

#include "support/gpu.h"
#include "support/soundness.h"

using namespace test;

namespace {

using Pass = std::function<void(double)>;

const std::string spray =
    "name: spray, emission: {rate: 200}, shape: {type: cone}, start: {lifetime: [0.4, 0.9], speed: [2, 4], "
    "inherit_velocity: 0.5}, affectors: [{type: acceleration, value: [0, -9, 0]}]";
const std::string puffs = "start: {lifetime: [0.3, 0.5], speed: 1}, shape: {type: cone}";

/// With every kind of child, two deep.
Effect family(const std::string& space = "world") {
    return effectOf(fmt::format(
        "{{name: rocket, space: {1}, emission: {{rate: 20}}, shape: {{type: cone}}, start: {{lifetime: [0.5, 0.9], "
        "speed: [2, 4], size: [1, 2], color: {{min: '#f00', max: '#00f'}}}},"
        " affectors: [{{type: acceleration, value: [0, -20, 0]}}, {{type: collision, bounce: 0.6, colliders: [{{type: "
        "plane, point: [0, -0.1, 0]}}]}}, {{type: scale_over_life, value: [[0, 1], [1, 2]]}}],"
        " sub_emitters: [{{when: birth, emitter: puff, count: [1, 3], probability: 0.6}}, {{when: attached, emitter: "
        "tail, inherit_velocity: 0.3}},"
        " {{when: collision, emitter: puff, count: 2, inherit_direction: true, inherit_color: true, inherit_size: "
        "true}},"
        " {{when: death, emitter: fizz, group: 1}}, {{when: death, emitter: puff, count: [[0, 1], [1, 4]], group: "
        "2}}]}},"
        "{{name: tail, space: {1}, emission: {{rate: 30.3, rate_over_distance: 4}}, {0}}},"
        "{{name: fizz, delay: 0.05, duration: 0.3, emission: {{rate: [[0, 60], [1, 5]], bursts: [{{time: 0.1, count: "
        "[1, 4], cycles: 3, interval: 0.04, probability: 0.8}}]}}, {0},"
        " affectors: [{{type: drag, value: {{curve: [[0, 0], [1, 5]], over: emitter}}}}], sub_emitters: [{{emitter: "
        "puff, count: 1}}]}},"
        "{{name: puff, {0}}}",
        puffs, space));
}

void travel(Rig& rig, const Pass& pass, int frames, float from = 0) {
    for (int frame = 1; frame <= frames; frame++) {
        const float time = from + static_cast<float>(frame) / 30;
        rig.world.setTransform(rig.handle,
                               at({time * 3, 0, 0}) * turned(time * 40, {0, 0, 1}) * scaled(glm::vec3(1 + time / 4)));
        pass(1.0 / 30);
    }
}

}  // namespace

TEST_CASE("every kind of sub-emitter gives the CPU's particles, under a moving parent, in either space") {
    for (const char* space : {"world", "local"}) {
        INFO(std::string(space));
        checkBothBackEnds(family(space), [](Rig& rig, const Pass& pass) {
            travel(rig, pass, 30);
            rig.world.teleport(rig.handle, at({-4, 0.5F, 0}));
            rig.world.shiftOrigin({2, 0, 1});
            pass(0.3);
        });
    }
}

TEST_CASE("local particles that turn between one uneven scale and the next stay finite, on either back end") {
    const Effect effect = emitterOf(
        "space: local, emission: {bursts: [{count: 10}]}, shape: {type: box}, start: {lifetime: 9, speed: 1}, "
        "affectors: [{type: orbit, speed: 2000}]");
    const auto check = [](auto&& rig) {
        for (int tick = 0; tick < 40; tick++) {
            rig.world.teleport(rig.handle, scaled(tick % 2 == 0 ? glm::vec3(1000, 1, 1) : glm::vec3(1, 1, 1000)));
            rig.play(1.0 / 60);
        }
        CHECK_EQ(checkSound(rig.world, rig.handle), 10);
    };
    check(Rig(effect));
    check(GpuRig(effect));
}

TEST_CASE("two runs on the GPU give one hash, at any frame rate") {
    for (const Effect& effect : {family(), projectEffect("assets/effects/rain.effect.yaml")}) {
        const std::uint64_t hash = GpuRig(effect).play(1).world.hash();
        CHECK_NE(hash, 0);
        CHECK_EQ(GpuRig(effect).play(1).world.hash(), hash);
        CHECK_EQ(GpuRig(effect).play(1, 5).world.hash(), hash);
        CHECK_NE(GpuRig(effect, glm::mat4(1), {.backend = Backend::Gpu}, {.seed = 2}).play(1).world.hash(), hash);
    }
}

TEST_CASE("bursts, emitting by hand, clearing, stopping and parameters work on the GPU as on the CPU") {
    const Effect effect = emitterOf(
        "max_particles: 300, emission: {rate: $rate, bursts: [{name: pop, count: 40}]}, shape: {type: sphere}, start: "
        "{lifetime: [0.5, 1], speed: 2}, affectors: [{type: acceleration, value: $wind}]",
        "parameters: {rate: 100, wind: [0, 0, 0]}");
    checkBothBackEnds(effect, [](Rig& rig, const Pass& pass) {
        World& world = rig.world;
        pass(0.2);
        world.clear(rig.handle);
        CHECK_EQ(world.burst(rig.handle, 20), 20);
        pass(0.1);
        CHECK_EQ(world.fire(rig.handle, "pop"), 40);
        world.emit(rig.handle,
                   std::array{ParticleDef{.position = glm::vec3(1, 2, 3), .lifetime = 5, .color = Color{1, 0, 0}},
                              ParticleDef{.velocity = glm::vec3(0, 9, 0), .lifetime = 5, .size = 2, .rotation = 30}});
        world.setParameter(rig.handle, "wind", glm::vec3(3, 0, 0));
        world.setParameter(rig.handle, "rate", 900.0F);
        pass(0.6);
        world.burst(rig.handle, 50);
        world.stop(rig.handle);
        pass(0.2);
    });
}

TEST_CASE("prewarm, seek, restart and a mesh from the game work on the GPU as on the CPU") {
    checkBothBackEnds(emitterOf(spray + ", prewarm: 600"), [](Rig&, const Pass& pass) { pass(0.1); });
    checkBothBackEnds(family(), [](Rig& rig, const Pass& pass) {
        pass(0.2);
        rig.world.seek(rig.handle, 1);
    });
    checkBothBackEnds(emitterOf("emission: {rate: 200}, shape: {type: mesh}"), [](Rig& rig, const Pass& pass) {
        pass(0.1);
        rig.world.restart(rig.handle);
        for (const float height : {1.0F, 2.0F}) {
            const std::array<glm::vec3, 3> corners{{{0, height, 0}, {1, height, 0}, {0, 0, 1}}};
            CHECK(rig.world.setMesh(rig.handle, "emitter", corners, std::array{0U, 1U, 2U}));
            pass(0.1);
        }
    });
}

TEST_CASE("the world's moving colliders and force fields act on the GPU as on the CPU") {
    const Effect effect = emitterOf(
        "emission: {rate: 200}, shape: {type: cone}, start: {speed: 3}, affectors: [{type: world_forces}, {type: "
        "collision, scene: true, bounce: 0.5}]");
    checkBothBackEnds(effect, [](Rig& rig, const Pass& pass) {
        const ColliderHandle lid = rig.world.add(Collider::box(glm::vec3(0), {9, 0.1F, 9}), at({0, 2, 0}));
        for (const ForceField::Type type :
             {ForceField::Type::Wind, ForceField::Type::Attractor, ForceField::Type::Vortex})
            rig.world.add(ForceField{.type = type, .radius = 4}, at({1, 1, 0}));
        for (int frame = 0; frame < 30; frame++) {
            rig.world.setTransform(lid, at({0, 2 - static_cast<float>(frame) / 30, 0}));
            pass(1.0 / 30);
        }
    });
}

TEST_CASE("adding and removing affectors, and changing space and start values, keeps the GPU's particles") {
    checkBothBackEnds(emitterOf(spray), [](Rig& rig, const Pass& pass) {
        travel(rig, pass, 6);
        for (const char* keys :
             {"affectors: [{type: turbulence, position_amount: 0.1}, {type: rotate_over_life, value: 90}]",
              "space: local, start: {color: '#f00', speed: 1}, affectors: [{type: drag}, {type: turbulence, "
              "position_amount: 0.1}]",
              "trail: {}, start: {color: '#0f0'}"}) {
            rig.world.reconfigure(rig.handle, emitterOf(fmt::format("<<: {{{}}}, {}", spray, keys)));
            pass(0.1);
        }
    });
}

TEST_CASE("an effect that moves to the GPU and back keeps its particles and its children's plays") {
    const Effect effect = family();
    Rig cpu(effect);
    GpuRig moved(effect, glm::mat4(1), {.budget = noBudget});
    for (const Backend backend : {Backend::Cpu, Backend::Gpu, Backend::Cpu, Backend::Gpu, Backend::Cpu}) {
        CHECK(moved.world.setBackend(moved.handle, backend, "tail"));
        CHECK(moved.world.backend(moved.handle, "rocket").backend == backend);
        checkSame(cpu.play(0.4), moved.play(0.4));
    }
    // Back on the CPU, its particles are there without being captured.
    checkSame(cpu.play(0.2), moved.run(0.2));
    CHECK_EQ(moved.world.liveParticles(), cpu.world.liveParticles());
}

TEST_CASE("a snapshot after a capture holds the GPU's particles") {
    GpuRig rig(family());
    const Snapshot snapshot = rig.play(0.8).world.snapshot();
    const Counts later = rig.play(0.3).counts();
    const std::uint64_t hash = rig.world.hash();
    rig.world.restore(snapshot);
    CHECK_EQ(rig.play(0.3).world.hash(), hash);
    CHECK(rig.counts() == later);
}

TEST_CASE("the budget holds on the GPU, and goes by priority") {
    const Effect effect =
        effectOf("{name: low, emission: {rate: 2000}}, {name: high, priority: 1, emission: {rate: 300}}");
    GpuRig rig(effect, glm::mat4(1), {.budget = 1000, .backend = Backend::Gpu});
    for (int i = 0; i < 12; i++) CHECK_LE(rig.play(0.25).counts().alive, 1000);
    CHECK_GT(rig.counts().alive, 850);
    CHECK_NEAR(rig.counts("high").alive, 300, 10);
    CHECK_GT(rig.counts("low").dropped, 3000);
}

TEST_CASE("events come back from the GPU late, once each, in order, and as the CPU has them") {
    const SpawnOptions options{.seed = 1, .tag = 7, .events = {.deaths = true, .collisions = true}};
    Rig cpu(family(), at({1, 0, 0}), {}, options);
    GpuRig gpu(family(), at({1, 0, 0}), {.backend = Backend::Gpu}, options);
    cpu.play(1).world.stop(cpu.handle);
    gpu.run(1).world.stop(gpu.handle);
    cpu.play(3);
    gpu.run(3);
    REQUIRE_EQ(gpu.events.size(), cpu.events.size());
    REQUIRE_GT(gpu.events.size(), 500);
    CHECK(gpu.events.back().type == Event::Type::Finished);
    CHECK(std::is_sorted(gpu.events.begin(), gpu.events.end(),
                         [](const Event& a, const Event& b) { return a.time < b.time; }));
    for (Rig* rig : std::initializer_list<Rig*>{&cpu, &gpu}) {
        rig->events.pop_back();
        std::stable_sort(rig->events.begin(), rig->events.end(), [](const Event& a, const Event& b) {
            return std::pair(a.particle.emitter, a.particle.id) < std::pair(b.particle.emitter, b.particle.id);
        });
    }
    for (std::size_t i = 0; i < cpu.events.size(); i++) {
        const Event& own = gpu.events[i];
        const Event& other = cpu.events[i];
        REQUIRE((own.type == other.type && own.tag == 7 && own.effect == gpu.handle &&
                 own.particle.id == other.particle.id));
        CHECK_NEAR(glm::vec3(own.time, own.particle.age, own.particle.size),
                   glm::vec3(other.time, other.particle.age, other.particle.size), 1e-4);
        CHECK_NEAR(own.particle.position, other.particle.position, 1e-3);
        CHECK_NEAR(own.particle.velocity, other.particle.velocity, 1e-3);
        CHECK_NEAR(own.particle.color, other.particle.color, 1e-5);
        CHECK_NEAR(own.normal, other.normal, 1e-5);
    }
}

TEST_CASE("particles on the GPU make way for a burst of a higher priority") {
    GpuRig rig(emitterOf("emission: {bursts: [{count: 4000}]}, start: {lifetime: 9, speed: 1}"), glm::mat4(1),
               {.budget = 4000, .backend = Backend::Gpu});
    CHECK_EQ(rig.play(0.1).counts().alive, 4000);
    REQUIRE(rig.world.backend(rig.handle).backend == Backend::Gpu);
    const EffectHandle urgent =
        rig.world.spawn(emitterOf("priority: 100, emission: {bursts: [{count: 1000}]}, start: {lifetime: 9}"));
    rig.play(0.1);
    CHECK_EQ(rig.world.counts(urgent).alive, 1000);
    CHECK_EQ(rig.particles().size(), 3000);
    CHECK_EQ(rig.world.liveParticles(), 4000);
    CHECK_NEAR(shareOf(rig.particles(), [](const Particle& particle) { return particle.id < 2000; }), 0.5, 0.01);
}

TEST_CASE("kernels that were preloaded give the same particles") {
    const Effect effect = projectEffect("tests/support/firework.effect.yaml");
    Canvas canvas;
    const DebugOutput debugOutput;
    canvas.renderer.preload(effect, Backend::Gpu);
    Rig cpu(effect);
    Rig gpu(effect, glm::mat4(1), {.budget = noBudget, .backend = Backend::Gpu});
    canvas.renderer.simulate(gpu.world);
    canvas.renderer.capture(gpu.play(2).world);
    REQUIRE(gpu.world.backend(gpu.handle).backend == Backend::Gpu);
    CHECK_GT(cpu.play(2).counts().alive, 0);
    checkSame(cpu, gpu);
}

TEST_CASE("a child's direction is its parent's own velocity, whatever else moves the parent") {
    const Effect effect = effectOf(
        "{name: parent, space: local, emission: {bursts: [{count: 1}]}, start: {lifetime: 0.5, velocity: [0, 0, 1]}, "
        "affectors: [{type: velocity_over_life, value: [7, 0, 0]}], "
        "sub_emitters: [{when: death, emitter: child, count: 1, inherit_direction: true}]},"
        "{name: child, shape: {type: cone, angle: 0, radius: 0}, start: {lifetime: 9, speed: 2}}");
    Rig cpu(effect);
    GpuRig gpu(effect, glm::mat4(1), {.budget = noBudget});
    REQUIRE(gpu.world.setBackend(gpu.handle, Backend::Gpu));
    const auto rise = [](Rig& rig) {
        return [&rig](double time) { rig.world.setTransform(rig.handle, at({0, 9 * time, 0})); };
    };
    CHECK_NEAR(cpu.play(1, 60, rise(cpu)).only("child").velocity, glm::vec3(0, 0, 2), 1e-4);
    CHECK_NEAR(gpu.play(1, 60, rise(gpu)).only("child").velocity, glm::vec3(0, 0, 2), 1e-4);
}

TEST_CASE("both back ends collide with meshes alike, among other solids and moving") {
    const Effect rain = emitterOf(
        "offset: [0, 2, 0], emission: {rate: 300}, shape: {type: box, size: [3, 0, 3]}, start: {lifetime: 9, velocity: "
        "[0, -6, 0]}, affectors: [{type: collision, scene: true, "
        "radius: 0.02, colliders: [{type: mesh, file: 'builtin:rock'}, {type: plane, point: [0, -2, 0]}]}]");
    checkBothBackEnds(rain, [](Rig& rig, const std::function<void(double)>& play) {
        const glm::mat4 slope = turned(25, {0, 0, 1}) * scaled({2, 0.3F, 1});
        const ColliderHandle roof = rig.world.add(Collider::mesh(Mesh::cube()), at({1, 0, 1}) * slope);
        play(0.4);
        rig.world.setTransform(roof, at({1, 0.05F, 1}) * slope);
        play(0.2);
    });
    Rig rig(rain);
    CHECK_GT(shareOf(rig.play(0.6).particles(), [](const Particle& p) { return p.velocity.y > 0; }), 0.01);
}
