#include <fmt/format.h>
#include <mote/blocks.h>

#include "support/gpu.h"

using namespace test;

namespace {

Effect shaded(const std::string& code, const std::string& keys = "", const std::string& top = "") {
    return emitterOf(
        fmt::format("emission: {{bursts: [{{count: 4}}]}}, start: {{lifetime: 9, velocity: [0, 1, 0], custom: [5]}}, "
                    "affectors: [{{type: shader, code: '{}', {}}}]",
                    code, keys),
        top);
}

/// Pushes along x by a value, and keeps count in a channel of its own.
struct Nudge {
    static constexpr std::string_view type = "nudge";

    Value<float> push = 1;

    void describe(Fields& fields) { fields.add("push", push); }
    [[nodiscard]] std::vector<std::string> channels() const { return {"total"}; }

    void apply(ParticleBlock& particles) const {
        const Numbers pushes = particles.read(push);
        const float* draws = particles.random(3);
        float* totals = particles.channel("total");
        for (std::size_t i = 0; i < particles.count; i++) {
            totals[i] += pushes[i] * draws[i] * particles.dt[i];
            particles.velocity.x[i] = totals[i];
        }
    }
    void shade(AppearanceBlock& looks) const {
        for (std::size_t i = 0; i < looks.count; i++) looks.size[i] += looks.channel("total")[i];
    }
};

struct TwinNudge : Nudge {
    static constexpr std::string_view type = "twin_nudge";

    [[nodiscard]] Glsl glsl() const {
        return {.apply = R"(channel("total") += self.push * random(3) * dt; p.velocity.x = channel("total");)",
                .shade = R"(look.size += channel("total");)"};
    }
};

}  // namespace

TEST_CASE("a shader gets each particle's index, custom data, transform, time and uniforms") {
    const Effect effect = shaded(
        "uniform float gap; uniform int rank; uniform vec3 wind; uniform sampler2D map;"
        " void start(inout Particle p) { p.size = p.custom.x + float(rank); p.color = textureLod(map, vec2(0.5), 0.0) "
        "* 0.5; }"
        " void process(inout Particle p) { p.position = (transform * vec4(float(p.index) * gap, time, 0, 1)).xyz + "
        "wind; }",
        "motion: false, uniforms: {gap: 2, rank: 3, wind: $wind, map: 'builtin:square'}",
        "parameters: {wind: [0, 0, 1]}");
    GpuRig rig(effect, at({10, 0, 0}), {});
    CHECK_EQ(rig.world.backend(rig.handle).reason, "it has a shader");
    REQUIRE_EQ(rig.play(0.5).particles().size(), 4);
    for (const Particle& particle : rig.particles()) {
        CHECK_NEAR(particle.position, glm::vec3(10 + 2 * particle.id, 0.5, 1), 1e-5);
        CHECK_NEAR(particle.size, 8, 0);
        CHECK_NEAR(particle.color, glm::vec4(0.5), 1e-6);
    }
    CHECK(rig.world.setUniform(rig.handle, "gap", 5.0));
    rig.world.setParameter(rig.handle, "wind", glm::vec3(0, 0, -1));
    CHECK_NEAR(rig.play(0.5).particles().back().position, glm::vec3(25, 1, -1), 1e-5);
    CHECK(rig.canvas.warnings.empty());
}

TEST_CASE("a shader adds to the built-in motion, changes looks for good, and kills") {
    GpuRig rig(
        shaded("void start(inout Particle p) { p.alive = p.id != 0u; }"
               " void process(inout Particle p) { p.velocity.x += 2.0 * dt; p.size += dt; if (p.id == 1u && p.age > "
               "0.5) p.alive = false; }"));
    CHECK_EQ(rig.play(0.25).particles().size(), 3);
    CHECK(rig.play(0.75).counts() == Counts{2, 4, 2, 0});
    CHECK_NEAR(rig.particles().front().position, glm::vec3(1, 1, 0), 1e-4);
    CHECK_NEAR(rig.particles().front().size, 1.1, 1e-4);
}

TEST_CASE("a shader may declare any name that Mote's own GLSL has") {
    GpuRig rig(
        shaded("uniform float scale; const float tick = 3.0, life = 4.0; struct Birth { float x; }; float p = 1.0;"
               " float unit(float x) { return x * 2.0; } vec3 words[2];"
               " void process(inout Particle own) { own.size = unit(scale) + tick + life + Birth(p).x; }",
               "uniforms: {scale: 5}"));
    CHECK_NEAR(rig.play(0.1).particles().at(0).size, 18, 0);
    CHECK(rig.canvas.warnings.empty());
}

TEST_CASE("a shader that doesn't compile reports the user's line once, and the last good one stays") {
    const TempFolder folder;
    const auto withCode = [&folder](const std::string& code) {
        folder.write("push.glsl", code);
        return loadEffect(folder.write("a.emitter.yaml",
                                       "emission: {bursts: [{count: 1}]}\nstart: {lifetime: 9}\naffectors: [{type: "
                                       "shader, file: push.glsl}]"))
            .value();
    };
    GpuRig rig(withCode("void process(inout Particle p) { p.velocity.x = 1.0; }"));
    rig.play(0.5).world.reconfigure(rig.handle,
                                    withCode("// Broken.\nvoid process(inout Particle p) {\n    p.speed = 2.0;\n}"));
    const float before = rig.only().position.x;
    CHECK_NEAR(rig.play(0.5).only().position.x, before + 0.5, 1e-4);
    REQUIRE_FALSE(rig.canvas.warnings.empty());
    for (const Diagnostic& said : rig.canvas.warnings) checkContains(said.toString(), "push.glsl:3");
    const std::size_t said = rig.canvas.warnings.size();
    rig.world.restart(rig.handle);
    CHECK_EQ(rig.play(0.1).canvas.warnings.size(), said);
    // The driver repeats the compiler's words there.
    std::erase_if(rig.debugOutput.messages,
                  [](const std::string& message) { return message.find("error") != std::string::npos; });
}

TEST_CASE("a C++ affector runs on the GPU if it brings GLSL, and else keeps its emitter on the CPU and says so") {
    Registry registry;
    registry.add<Nudge>();
    registry.add<TwinNudge>();
    const auto effectWith = [&registry](const std::string& type) {
        return emitterOf("name: mine, emission: {rate: 50}, affectors: [{type: " + type + ", push: [[0, 1], [1, 3]]}]",
                         "", registry);
    };
    checkBothBackEnds(effectWith("twin_nudge"), [](Rig&, const std::function<void(double)>& pass) { pass(0.5); });
    Rig cpu(effectWith("twin_nudge"));
    GpuRig gpu(effectWith("twin_nudge"));
    const Image expected = gpu.canvas.draw(cpu.play(0.5).world).picture;
    CHECK_LE(differenceOf(gpu.canvas.draw(gpu.run(0.5).world).picture, expected), 1);

    std::vector<Diagnostic> said;
    GpuRig stuck(effectWith("nudge"), glm::mat4(1),
                 {.backend = Backend::Gpu, .onWarning = [&said](const Diagnostic& each) { said.push_back(each); }});
    CHECK_EQ(stuck.run(0.5).particles().size(), 25);
    REQUIRE_EQ(said.size(), 1);
    checkContains(said[0].toString(),
                  "error: 'mine' can't run on the GPU, since an affector, a shape or a child's spawner has no GLSL");
}
