#include <mote/affectors.h>

#include "support/support.h"

using namespace test;

namespace {

std::vector<Particle> many(const std::string& keys, const std::string& top = "") {
    return Rig(emitterOf("max_particles: 20000, emission: {bursts: [{count: 20000}]}, " + keys, top))
        .play(0.5)
        .particles();
}

float sizeAt(const std::string& curve, double life) {
    return Rig(oneParticle("lifetime: 1, size: 1", "{type: scale_over_life, value: " + curve + "}"))
        .play(life)
        .only()
        .size;
}

}  // namespace

TEST_CASE("start values arrive as written") {
    const Effect effect = oneParticle(
        R"(lifetime: 5, speed: 2, size: 0.5, velocity: [1, 0, 0], stretch: [2, 3], rotation: 10, spin: 40, color: "#ff800080", alpha: 0.5)");
    Rig rig(effect);
    const Particle particle = rig.play(0.5).only();
    CHECK_NEAR(particle.position, glm::vec3(0.5, 1, 0), 1e-5);
    CHECK_EQ(particle.lifetime, 5);
    CHECK_NEAR(particle.rotation, 30, 1e-4);
    CHECK_NEAR(particle.color, glm::vec4(1, 128 / 255.0, 0, 64 / 255.0), 1e-6);
    CHECK_NEAR(rig.drawn().at(0).size, glm::vec2(1, 1.5), 1e-6);
}

TEST_CASE("a lifetime of forever never ends") {
    CHECK_EQ(Rig(oneParticle("lifetime: forever")).play(200, 4).counts().alive, 1);
}

TEST_CASE("a range is even, and apart from other ranges") {
    const std::vector<Particle> particles = many("start: {size: [1, 3], speed: [1, 3]}");
    CHECK_EQ(shareOf(particles, [](const Particle& p) { return p.size >= 1 && p.size <= 3; }), 1);
    CHECK_NEAR(shareOf(particles, [](const Particle& p) { return p.size < 1.5F; }), 0.25, 0.012);
    CHECK_NEAR(shareOf(particles, [](const Particle& p) { return p.size < 2 && p.velocity.y < 2; }), 0.25, 0.012);
}

TEST_CASE("vectors are drawn per component, and colours as one mix") {
    const std::vector<Particle> particles =
        many(R"(start: {velocity: {min: [0, 0, 0], max: [1, 1, 1]}, color: {min: "#f00", max: "#00f"}})");
    CHECK_NEAR(shareOf(particles, [](const Particle& p) { return p.velocity.x < 0.5F && p.velocity.z < 0.5F; }), 0.25,
               0.012);
    CHECK_EQ(shareOf(particles, [](const Particle& p) { return std::abs(p.color.r + p.color.b - 1) < 1e-6F; }), 1);
    CHECK_NEAR(shareOf(particles, [](const Particle& p) { return p.color.r < 0.3F; }), 0.3, 0.012);
}

TEST_CASE("velocity jitter goes both ways on each axis") {
    const std::vector<Particle> particles = many("start: {velocity_jitter: [1, 0, 2]}");
    CHECK_EQ(shareOf(particles, [](const Particle& p) { return std::abs(p.velocity.x) <= 1 && p.velocity.y == 0; }), 1);
    CHECK_NEAR(shareOf(particles, [](const Particle& p) { return p.velocity.z < -1 && p.velocity.x > 0; }), 0.125,
               0.01);
}

TEST_CASE("a pick takes whole options, equally often") {
    const std::vector<Particle> particles = many("start: {velocity: {pick: [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}}");
    for (const float x : {1.0F, 4.0F, 7.0F}) {
        CHECK_NEAR(shareOf(particles, [x](const Particle& p) { return p.velocity == glm::vec3(x, x + 1, x + 2); }),
                   1 / 3.0, 0.012);
    }
}

TEST_CASE("curves go linearly, smoothly or in steps, and hold beyond their ends") {
    CHECK_NEAR(sizeAt("[[0, 1], [1, 5]]", 0.25), 2, 1e-5);
    CHECK_NEAR(sizeAt("[[0, 1, smooth], [1, 5]]", 0.25), 1 + 4 * 0.15625, 1e-5);
    CHECK_EQ(sizeAt("[[0, 1, step], [0.5, 5]]", 0.45), 1);
    CHECK_EQ(sizeAt("[[0, 1, step], [0.5, 5]]", 0.55), 5);
    CHECK_EQ(sizeAt("[[0.3, 2], [0.6, 4]]", 0.1), 2);
    CHECK_EQ(sizeAt("[[0.3, 2], [0.6, 4]]", 0.9), 4);
    CHECK_NEAR(sizeAt("[[0, 0], [0.5, 1], [0.5, 10], [1, 20]]", 0.75), 15, 1e-4);
    CHECK_NEAR(sizeAt("{curve: [[0, 1], [1, 5]], scale: 3}", 0.25), 6, 1e-5);
}

TEST_CASE("the ranges in a curve share one draw") {
    Rig rig(
        emitterOf("emission: {bursts: [{count: 50}]}, start: {size: 1}, affectors: [{type: scale_over_life, value: "
                  "[[0.2, [0, 1]], [0.8, [10, 20]]]}]"));
    const std::vector<Particle> young = rig.play(0.1).particles();
    const std::vector<Particle> old = rig.play(0.8).particles();
    CHECK_NE(young[0].size, young[1].size);
    for (std::size_t i = 0; i < young.size(); i++) CHECK_NEAR(old[i].size, 10 + 10 * young[i].size, 1e-5);
}

TEST_CASE("an affector's curve can run over the emitter") {
    Rig rig(oneParticle("size: 1",
                        "{type: scale_over_life, value: {curve: [[0, 0], [1, 8]], over: emitter}}, {type: "
                        "acceleration, value: {curve: [[0, [0, 0, 0]], [1, [4, 0, 0]]], over: emitter}}",
                        "duration: 2"));
    const Particle particle = rig.play(1).only();
    CHECK_NEAR(particle.size, 4, 1e-5);
    CHECK_NEAR(particle.velocity.x, 1, 1e-4);
}

TEST_CASE("parameters are per instance, scaled, clamped, and can drive a curve") {
    const Effect effect = emitterOf(
        "emission: {bursts: [{count: 1}]}, start: {lifetime: 9, size: {param: power, scale: 2}, color: $hue, rotation: "
        "$power, speed: {curve: [[0, 0], [4, 40]], over: power}},"
        "affectors: [{type: acceleration, value: $wind}]",
        R"(parameters: {power: {default: 1, min: 0, max: 3}, wind: [0, 0, 0], hue: "#fff"})");
    Rig rig(effect);
    const EffectHandle other = rig.world.spawn(effect);
    CHECK(rig.world.setParameter(rig.handle, "power", 7.0F));
    CHECK(rig.world.setParameter(rig.handle, "hue", Color{1, 0, 0}));
    CHECK_FALSE(rig.world.setParameter(rig.handle, "power", glm::vec3(1)));
    CHECK_FALSE(rig.world.setParameter(rig.handle, "power", std::nanf("")));
    CHECK_FALSE(rig.world.setParameter(rig.handle, "nothing", 1.0F));
    rig.play(0.5).world.setParameter(rig.handle, "wind", glm::vec3(2, 0, 0));
    const Particle particle = rig.play(0.5).only();
    CHECK_EQ(particle.size, 6);
    CHECK_EQ(particle.rotation, 3);
    CHECK_EQ(particle.color, Color{1, 0, 0});
    CHECK_NEAR(particle.velocity, glm::vec3(1, 30, 0), 1e-4);
    CHECK_NEAR(rig.world.particles(other).at(0).velocity, glm::vec3(0, 10, 0), 1e-5);
}

TEST_CASE("an effect made in code plays as its file would, and its mistakes name their field") {
    EmitterDef emitter;
    emitter.emission.rate = 50;
    emitter.start.speed = Range<float>{1, 2};
    emitter.affectors = {Drag{.value = 0.5}, FadeOverLife{}};
    CHECK_EQ(Rig(Effect::create(emitter).value()).play(1).world.hash(),
             Rig(emitterOf("emission: {rate: 50}, start: {speed: [1, 2]}, affectors: [{type: drag, value: 0.5}, {type: "
                           "fade_over_life}]"))
                 .play(1)
                 .world.hash());

    emitter.affectors[0].as<Drag>()->value = -1;
    emitter.start.size = std::nanf("");
    emitter.affectors.emplace_back();
    const Result<Effect> broken = Effect::create(emitter);
    CHECK_EQ(broken.diagnostics().size(), 3);
    checkContains(broken.message(), "emitters[0].affectors[0].value: 'value' must be at least 0");
    CHECK_THROWS_AS((void)broken.value(), Error);
}
