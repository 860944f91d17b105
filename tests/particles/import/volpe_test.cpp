#include "imported.h"

using namespace test;

namespace {

std::string volpe(const std::string& particle, const std::string& transform = "") {
    return "Emitter:\n  name: Test\n  transform: {" + transform + "}\n  particle: {" + particle + "}\n";
}

const std::string steady = "velocityScaleMin: 0, velocityScaleMax: 0, lifetimeMin: 4, lifetimeMax: 4, ";

}  // namespace

TEST_CASE("Volpe: rate, lifetime, speed, direction and colour") {
    // A quarter turn about z takes +y to -x, and a scale of a half doubles the speed.
    const Imported file("a.emitter.yaml",
                        volpe(steady + "emissionRate: 20, spawnVelocity: [0, 3, 0], spawnPosition: [0, 2, 0], "
                                       "startSizeMin: 1, startSizeMax: 1, glow: true, glowIntensity: 3, "
                                       "colorKeys: [{time: 1, color: [0, 0, 1, 0]}, {time: 0, color: [1, 0, 0, 1]}]",
                              "Position: [0, 0, 5], Rotation: [0, 0, 0.70710678, 0.70710678], Scale: [0.5, 0.5, 0.5]"));
    const std::vector<Particle> all = file.after(1);
    REQUIRE_EQ(all.size(), 20);
    CHECK_EQ(all[0].lifetime, 4);
    CHECK_NEAR(all[0].velocity, glm::vec3(-6, 0, 0), 1e-4);
    CHECK_NEAR(all[0].position, glm::vec3(-7, 0, 5), 1e-3);
    CHECK_NEAR(all[0].size, 1, 1e-6);
    CHECK_NEAR(all[0].color, glm::vec4(0.75, 0, 0.25, 0.75 * 0.75), 0.005);
    CHECK(file.emitter().render.blend == Blend::Additive);
    CHECK_EQ(file.emitter().render.intensity, 3);
}

TEST_CASE("Volpe: the random velocity is a length, and a ball is even in radius") {
    const std::vector<Particle> flying =
        Imported("a.yaml",
                 volpe("emissionRate: 900, spawnVelocity: [0, 5, 0], velocityScaleMin: 2, velocityScaleMax: 1"))
            .after(1);
    CHECK_NEAR(spanOf(flying,
                      [](const Particle& p) {
                          return glm::distance(p.velocity, {0, 5, 0});
                      }),
               glm::vec2(1, 2), 0.02);
    const std::vector<Particle> ball =
        Imported("a.yaml", volpe(steady + "emissionRate: 900, spawnVelocity: [0, 0, 0], shape: 1", "Scale: [2, 2, 2]"))
            .after(1);
    CHECK_NEAR(shareOf(ball, [](const Particle& p) { return glm::length(p.position) < 1.5F; }), 0.5, 0.06);
    CHECK_NEAR(spanOf(ball, [](const Particle& p) { return glm::length(p.position); }).y, 3, 0.03);
}

TEST_CASE("Volpe: affectors work in the world, and a fade multiplies the gradient once") {
    const Imported file("a.yaml",
                        volpe(steady + "emissionRate: 0.1, spawnVelocity: [0, 0, 0], startSizeMin: 2, startSizeMax: 2, "
                                       "colorKeys: [{time: 0, color: [1, 1, 1, 0.8]}], affectors: ["
                                       "{type: TowardsPoint, target: [90, 0, 0], strength: 2}, {type: Acceleration, "
                                       "velocity: [0, 0, 0.001]}, {type: FadeOverLife}, "
                                       "{type: ScaleOverLife, endScale: 9}, {type: ScaleOverLife, endScale: 5}, {type: "
                                       "DiePastAxis, axis: 0, threshold: 12}, {type: Wobble}]",
                              "Position: [10, 0, 0], Rotation: [0, 1, 0, 0], Scale: [3, 3, 3]"));
    const Particle particle = file.after(1).at(0);
    CHECK_NEAR(particle.velocity, glm::vec3(2, 0, 0.001), 1e-4);
    CHECK_NEAR(particle.color.a, 0.8 * 0.75, 0.005);
    CHECK_NEAR(particle.size, 4, 1e-4);
    CHECK(file.after(1.5).empty());
    checkContains(file.status.message(), "warning: the affector 'Wobble' is unknown");
}

TEST_CASE("Volpe: a scene's emitters keep their places, bursts repeat, and what is left out is named") {
    const Imported file(
        "scene.yaml",
        "Scene: S\nNodes:\n  - {Name: wall, Type: DebugCube, Color: [1, 1, 1]}\n  - Name: fx\n    Type: Effect\n    "
        "Transform: {Position: [1, 0, 0]}\n"
        "    emitters:\n      - EmitterName: pop\n        Transform: {Position: [0, 2, 0]}\n        ParticleData: {" +
            steady +
            "emitterMode: 1, sparkle: 3, texturePath: data/smoke.png, bursts: [{time: 0, count: 9}, {time: 0.5, count: "
            "7}]}\n");
    CHECK_EQ(file.emitter().offset, glm::vec3(1, 2, 0));
    CHECK_EQ(Rig(file.effect()).play(4.9).counts().spawned, 7);
    CHECK_EQ(Rig(file.effect()).play(5.1).counts().spawned, 14);
    for (const char* part : {"scene.yaml:3:18: warning: nodes of type 'DebugCube'", "'sparkle' has no counterpart",
                             "never fires", "builtin:smoke stands in"})
        checkContains(file.status.message(), part);
}

TEST_CASE("Volpe: the runtime names the converter, and converting neither takes bad numbers nor replaces its input") {
    const Imported file("a.effect.yaml", volpe("emissionRate: lots"));
    checkContains(loadEffect(file.input).message(),
                  "a.effect.yaml:1:1: error: this is a file of Volpe Engine; make it Mote's with `mote convert");
    checkContains(file.status.message(), "a.effect.yaml:4:28: error: 'emissionRate' needs a number, but has 'lots'");
    CHECK_FALSE(exists(file.folder / "out.effect.yaml"));
    checkContains(foreign::convert(file.input, file.input).message(), "would lose the original");
}
