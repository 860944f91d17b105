#include "imported.h"

using namespace test;

namespace {

/// One second is two of its time units.
std::string systemOf(const std::string& keys, const std::string& name = "s") {
    return R"({"name": ")" + name +
           R"(", "capacity": 5000, "updateSpeed": 0.0333333333, "minLifeTime": 8, "maxLifeTime": 8, )" + keys + "}";
}

const std::string pointShape =
    R"("particleEmitterType": {"type": "PointParticleEmitter", "direction1": [0, 1, 2], "direction2": [0, 1, 2]}, )";

}  // namespace

TEST_CASE("Babylon: rate, lifetime, speed, direction and colour") {
    const Imported file(
        "a.json",
        systemOf(
            pointShape +
            R"("emitRate": 15, "emitter": [0, 0, 1], "minEmitPower": 3, "maxEmitPower": 3, "gravity": [1, 0, 0], "blendMode": 2,
        "minAngularSpeed": 0.5, "maxAngularSpeed": 0.5, "color1": [1, 0, 0, 1], "color2": [1, 0, 0, 1], "colorDead": [0, 1, 0, 0])"));
    const std::vector<Particle> all = file.after(1);
    REQUIRE_EQ(all.size(), 30);
    CHECK_EQ(all[0].lifetime, 4);
    CHECK_NEAR(all[0].velocity, glm::vec3(4, 6, -12), 1e-3);
    CHECK_NEAR(all[0].position, glm::vec3(2, 6, -13), 1e-3);
    CHECK_NEAR(all[0].rotation, glm::degrees(1.0), 1e-2);
    CHECK_NEAR(all[0].color, glm::vec4(0.75, 0.25, 0, 0.75), 0.005);
    CHECK(file.emitter().render.blend == Blend::Additive);
}

TEST_CASE("Babylon: a delay is in real milliseconds, a duration in time units, and gradients replace plain keys") {
    const Imported file(
        "a.json",
        systemOf(pointShape + R"("emitRate": 50, "startDelay": 500, "targetStopDuration": 2, "minSize": 9, "maxSize": 9,
        "sizeGradients": [{"gradient": 0, "factor": 1}, {"gradient": 1, "factor1": 5}], "dragGradients": [{"gradient": 0, "factor1": 0.75}])"));
    CHECK(file.after(0.45).empty());
    CHECK_EQ(file.after(3).size(), 100);
    CHECK_NEAR(file.after(1.5).at(0).size, 2, 1e-3);
    CHECK_NEAR(file.after(1.5).at(0).position, glm::vec3(0, 0.5, -1), 1e-3);
}

TEST_CASE("Babylon: round shapes") {
    const auto born = [](const std::string& shape, const char* power) {
        return Imported(
                   "a.json",
                   systemOf(R"("manualEmitCount": 2000, "minEmitPower": )" +
                            (power + (R"(, "maxEmitPower": )" + (power + (R"(, "particleEmitterType": )" + shape))))))
            .after(0.1);
    };
    const auto sphere = born(R"({"type": "SphereParticleEmitter", "radius": 2, "radiusRange": 0.25})", "0");
    CHECK_NEAR(spanOf(sphere, [](const Particle& p) { return glm::length(p.position); }), glm::vec2(1.5, 2), 0.01);
    const auto wall = born(R"({"type": "CylinderParticleEmitter", "radius": 2, "height": 3, "radiusRange": 0})", "0");
    CHECK_NEAR(spanOf(wall, [](const Particle& p) { return std::hypot(p.position.x, p.position.z); }), glm::vec2(2),
               1e-3);
    CHECK_NEAR(shareOf(wall, [](const Particle& p) { return p.position.y > 0.75F; }), 0.25, 0.04);
    const auto cone = born(R"({"type": "ConeParticleEmitter", "angle": 1, "emitFromSpawnPointOnly": true})", "1");
    CHECK_NEAR(spanOf(cone, [](const Particle& p) { return std::acos(p.velocity.y / 2); }).y, 0.5, 0.01);
}

TEST_CASE("Babylon: a set with sub-emitters, whose children get half of the inherited velocity") {
    const std::string child =
        systemOf(pointShape + R"("manualEmitCount": 3, "minEmitPower": 0, "maxEmitPower": 0)", "child");
    const Imported file(
        "a.json",
        R"({"emitter": {"kind": "Sphere", "options": {"diameter": 2}}, "systems": [)" +
            systemOf(
                pointShape +
                R"("manualEmitCount": 2, "subEmitters": [[{"type": 1, "inheritedVelocityAmount": 1, "particleSystem": )" +
                child + "}]]") +
            "]}");
    CHECK(file.after(3.9, "child").empty());
    const std::vector<Particle> children = file.after(4.5, "child");
    REQUIRE_EQ(children.size(), 6);
    CHECK_NEAR(children[0].velocity, glm::vec3(0, 1, -2), 1e-3);
    CHECK_EQ(file.after(1, "sphere").at(0).size, 2);
}

TEST_CASE("Babylon: a ramp runs from full alpha, and a sheet's cells are counted in pixels") {
    Imported file(
        "a.json",
        systemOf(
            R"("textureName": "fx/sheet.png", "invertY": false, "isAnimationSheetEnabled": true, "spriteCellWidth": 4, "spriteCellHeight": 8, "endSpriteCellID": 7,
        "useRampGradients": true, "rampGradients": [{"gradient": 0, "color": [1, 1, 1]}, {"gradient": 0.25, "color": [1, 0, 0]}],
        "colorRemapGradients": [{"gradient": 0, "factor1": 0.1, "factor2": 0.6}])"));
    checkContains(file.status.message(), "the texture 'fx/sheet.png' wasn't found");
    savePng(Image(16, 16, {255, 255, 255, 0}), file.folder.write("textures/fx/sheet.png", "")).check();
    file.convert();
    const RenderDef render = file.emitter().render;
    CHECK(render.blend == Blend::Additive);
    CHECK(render.frames.value().grid == glm::vec2(4, 2));
    CHECK(render.ramp == Value<Color>(Curve<Color>{{{0.75F, Color{1, 0, 0}}, {1, Color{}}}}));
    CHECK(render.colorRemap.high == Value<float>(0.6F));
}

TEST_CASE("Babylon: what can't be carried over, and what is wrong, is named with its line") {
    const Imported odd("a.json", "{\"capacity\": 9,\n \"sparkle\": 1,\n \"animations\": [{}]}");
    checkContains(odd.status.message(), "a.json:2:2: warning: 'sparkle' has no counterpart");
    checkContains(odd.status.message(), "a.json:3:2: warning: 'animations' are left out");
    checkContains(Imported("a.json", "{\"capacity\": 9,\n \"emitRate\": []}").status.message(),
                  "a.json:2:14: error: 'emitRate' needs a number");
    checkContains(Imported("a.json", "{\"capacity\": 9,\n}").status.message(),
                  "a.json:2:1: error: this isn't valid JSON");
    checkContains(Imported("a.json", "{\"capacity\": 9,\n\"capacity\": 9}").status.message(), "given twice");
    checkContains(Imported("a.json", std::string(100'000, '[')).status.message(), "nested more than 64 deep");
    checkContains(Imported("a.json", "{}").status.message(), "no particle system");
}
