#include <fmt/format.h>

#include "support/gpu.h"

using namespace test;

// What an instance's scale, mirror image and motion do to its particles, against geometry and on both back ends.
namespace {

using Script = std::function<void(Rig& rig, double time)>;

/// Plays for `seconds` on each back end, with `before` ahead of each frame, and then calls `check`.
void onEachBackEnd(const Effect& effect, const glm::mat4& transform, double seconds, const Script& before,
                   const std::function<void(const Rig&)>& check) {
    Rig cpu(effect, transform);
    GpuRig gpu(effect, transform);
    cpu.world.update(0);
    cpu.world.teleport(cpu.handle, transform);
    gpu.run(0).world.teleport(gpu.handle, transform);
    cpu.play(seconds, 60, [&](double time) { before(cpu, time); });
    gpu.play(seconds, 60, [&](double time) { before(gpu, time); });
    REQUIRE(gpu.world.backend(gpu.handle).backend == Backend::Gpu);
    for (const Rig* rig : std::array<const Rig*, 2>{&cpu, &gpu}) {
        INFO(std::string(rig == &cpu ? "CPU" : "GPU"));
        check(*rig);
    }
}

void holdStill(Rig& /*rig*/, double /*time*/) {}

}  // namespace

TEST_CASE("a rate over distance counts the effect's own metres") {
    const Effect effect = effectOf(
        "{name: own, emission: {rate_over_distance: 5}, start: {lifetime: 9}}, "
        "{name: carrier, space: local, emission: {bursts: [{count: 1}]}, start: {lifetime: 9, speed: 0}, "
        "sub_emitters: [{when: attached, emitter: carried}]}, "
        "{name: carried, emission: {rate_over_distance: 5}, start: {lifetime: 9}}");
    for (const float scale : {0.25F, 1.0F, 64.0F}) {
        INFO(scale);
        const glm::mat4 size = scaled(glm::vec3(scale));
        onEachBackEnd(
            effect, size, 1,
            [&](Rig& rig, double time) {
                rig.world.setTransform(rig.handle, size * at({9.99 * time, 0, 0}));
            },
            [](const Rig& rig) {
                CHECK_EQ(rig.counts("own").alive, 50);
                CHECK_EQ(rig.counts("carried").alive, 50);
            });
    }
}

TEST_CASE("lod's distances scale with the effect") {
    const Effect effect =
        emitterOf("emission: {rate: 1000}, max_particles: 2000, lod: {near: 10, far: 30}, start: {lifetime: 9}");
    for (const float scale : {1.0F, 8.0F}) {
        Rig rig(effect, scaled(glm::vec3(scale)));
        const View view = viewFrom({0, 0, 20 * scale});
        rig.world.setViewers({&view, 1});
        CHECK_NEAR(rig.play(1).counts().alive, 500, 1);
    }
}

TEST_CASE("under a mirroring transform, what turns is the mirror image") {
    for (const char* space : {"world", "local"}) {
        for (const char* affector : {"{type: orbit, speed: 90}", "{type: vortex, strength: 2}"}) {
            INFO(space, " ", affector);
            const Effect effect =
                emitterOf(fmt::format("space: {}, emission: {{bursts: [{{count: 1}}]}}, shape: {{type: line, start: "
                                      "[1, 0, 0], end: [1, 0, 0]}}, "
                                      "start: {{speed: 0, lifetime: 9}}, affectors: [{}]",
                                      space, affector));
            const glm::vec3 plain = Rig(effect).play(0.5).only().position;
            CHECK_LT(plain.z, -0.2);
            onEachBackEnd(effect, scaled({-1, 1, 1}), 0.5, holdStill,
                          [&](const Rig& rig) { CHECK_NEAR(rig.only().position, plain * glm::vec3(-1, 1, 1), 1e-3); });
        }
    }
}

TEST_CASE("what turns about an axis of the world turns the same way for a mirrored local emitter") {
    for (const char* affector : {"{type: orbit, speed: 90, space: world}", "{type: world_forces}"}) {
        INFO(affector);
        const Effect effect = oneParticle("speed: 0", affector, "space: local");
        onEachBackEnd(
            effect, at({1, 0, 0}) * scaled({-1, 1, 1}), 0.5,
            [](Rig& rig, double time) {
                if (time < 0.02)
                    rig.world.add(ForceField{.type = ForceField::Type::Vortex, .direction = {0, 1, 0}, .strength = 2});
            },
            // Counter-clockwise about +Y takes +X to -Z.
            [](const Rig& rig) { CHECK_LT(rig.only().position.z, -0.2); });
    }
}

TEST_CASE("a child inherits the motion that its parent is seen to have") {
    const auto family = [](const std::string& parent, const std::string& child) {
        return effectOf("{emission: {bursts: [{count: 1}]}, " + parent +
                        ", sub_emitters: [{when: death, emitter: child, count: 1, inherit_velocity: 1}]}, "
                        "{name: child, start: {speed: 0, lifetime: 9}" +
                        child + "}");
    };
    const auto drive = [](Rig& rig, double time) { rig.world.setTransform(rig.handle, at({10 * time, 0, 0})); };
    const std::string carried = "space: local, start: {speed: 1, lifetime: 0.5}";

    onEachBackEnd(family(carried, ""), glm::mat4(1), 1, drive, [](const Rig& rig) {
        CHECK_NEAR(rig.only("child").velocity, glm::vec3(10, 1, 0), 1e-2);
        CHECK_NEAR(rig.only("child").position, glm::vec3(10, 1, 0), 1e-2);
    });
    // The same node carries a local child, which must not get its motion twice.
    onEachBackEnd(family(carried, ", space: local"), glm::mat4(1), 1, drive,
                  [](const Rig& rig) { CHECK_NEAR(rig.only("child").position, glm::vec3(10, 1, 0), 1e-2); });
    // A quarter turn at a radius of 2 m and 90 degrees a second ends at -Z, going towards -X at pi m/s.
    onEachBackEnd(family("shape: {type: line, start: [2, 0, 0], end: [2, 0, 0]}, start: {speed: 0, lifetime: 1}, "
                         "affectors: [{type: orbit, speed: 90}]",
                         ""),
                  glm::mat4(1), 1.2, holdStill,
                  [](const Rig& rig) { CHECK_NEAR(rig.only("child").velocity, glm::vec3(-3.1416F, 0, 0), 0.05); });
}

TEST_CASE("an origin shift leaves the overlay's turbulence and points alone") {
    const Effect effect = emitterOf(
        "channel: overlay, emission: {rate: 30}, start: {lifetime: 9, speed: 20}, affectors: [{type: turbulence, "
        "strength: 50, frequency: 0.02, position_amount: 20}, {type: towards_point, point: [90, 0, 0], space: world}]");
    const std::vector<Particle> unshifted = Rig(effect).play(1).particles();
    REQUIRE_EQ(unshifted.size(), 30);
    onEachBackEnd(
        effect, glm::mat4(1), 1,
        [](Rig& rig, double time) {
            if (std::abs(time - 0.5) < 1e-3) rig.world.shiftOrigin({1234, 56, -789});
        },
        [&](const Rig& rig) {
            const std::vector<Particle> shifted = rig.particles();
            REQUIRE_EQ(shifted.size(), unshifted.size());
            for (std::size_t i = 0; i < shifted.size(); i++)
                CHECK_NEAR(shifted[i].position, unshifted[i].position, 0.01);
        });
}

TEST_CASE("a slow particle moves at the distances that shiftOrigin's comment states, and 10 km out after a shift") {
    const auto travel = [](float distance, float speed, bool shifts) {
        Rig rig(oneParticle(fmt::format("speed: {}", speed)), at({0, distance, 0}));
        if (shifts) rig.world.shiftOrigin({0, distance, 0});
        return rig.play(2).only().position.y - (shifts ? 0 : distance);
    };
    CHECK_GT(travel(1000, 0.002F, false), 0);
    CHECK_GT(travel(10'000, 0.03F, false), 0);
    CHECK_NEAR(travel(10'000, 0.025F, true), 0.05, 1e-5);
}

TEST_CASE("emit leaves out the same unusable numbers on both back ends") {
    const Effect effect = emitterOf("start: {size: 0.5, rotation: 10, speed: 1, lifetime: 9, color: '#00f'}");
    const std::array given{ParticleDef{.position = glm::vec3(1e20F),
                                       .velocity = glm::vec3(NAN),
                                       .lifetime = NAN,
                                       .size = 1e20F,
                                       .rotation = -1e20F,
                                       .color = Color{1e20F, 0, 0}}};
    onEachBackEnd(
        effect, glm::mat4(1), 1,
        [&](Rig& rig, double time) {
            if (time < 0.02) rig.world.emit(rig.handle, given);
        },
        [](const Rig& rig) {
            const Particle particle = rig.only();
            CHECK((particle.size == 0.5F && particle.rotation == 10 && particle.lifetime == 9));
            CHECK(particle.color == Color{0, 0, 1});
            CHECK_NEAR(particle.position, glm::vec3(0, 1, 0), 1e-4);
        });
}
