#include <glm/gtc/matrix_transform.hpp>

#include "support/canvas.h"

using namespace test;

namespace {

/// Two pixels, spread over the four sides of a box.
constexpr double pixels = 2.0 / 32;
const float halfRoot3 = std::sqrt(3.0F) / 2;

glm::vec4 boxOf(float halfWidth, float halfHeight) { return {-halfWidth, -halfHeight, halfWidth, halfHeight}; }

/// Red at the top left, and otherwise black.
Image marked() {
    Image image(16, 16, {0, 0, 0, 255});
    for (int n = 0; n < 64; n++) image.at(n % 8, n / 8) = {255, 0, 0, 255};
    return image;
}

/// 60 degrees above the horizon.
View raisedView() { return flatViewFrom(glm::vec3(0, halfRoot3, 0.5F) * 5.0F); }

}  // namespace

TEST_CASE("a camera-facing quad keeps its size and its stretch from any side") {
    Canvas canvas;
    for (const View& view : {frontView(), raisedView(), flatViewFrom({-3, -1, -2})})
        CHECK_NEAR(canvas.draw(quadOf("size: 1, stretch: [1.5, 0.5]", ""), view).covered(), boxOf(0.75F, 0.25F), 1e-6);
}

TEST_CASE("a y_axis quad turns to the camera, and stays upright") {
    Canvas canvas;
    const Effect effect = quadOf("size: 1.5", "facing: y_axis", marked());
    CHECK_NEAR(canvas.draw(effect, raisedView()).covered(), boxOf(0.75F, 0.375F), pixels);
    CHECK_NEAR(canvas.draw(effect, flatViewFrom({-3, 0, -2})).covered(), boxOf(0.75F, 0.75F), pixels);
    CHECK_NEAR(canvas.colorAt({-0.4, 0.4}), glm::vec3(1, 0, 0), step);
    CHECK_NEAR(canvas.draw(quadOf("size: 1.5", "facing: y_axis, up: [0, 0, 1]"), raisedView()).covered(),
               boxOf(0.75F, 0.75F * halfRoot3), pixels);
}

TEST_CASE("a stretched quad has its top ahead, and grows by its speed") {
    Canvas canvas;
    const Effect effect = quadOf("size: 0.5, velocity: [2, 0, 0]", "facing: stretched, stretch_by_speed: 0.5", marked(),
                                 "offset: [-0.2, 0, 0]");
    CHECK_NEAR(canvas.draw(effect).covered(), boxOf(0.75F, 0.25F), 1e-6);
    CHECK_NEAR(canvas.colorAt({0.4, 0.12}), glm::vec3(1, 0, 0), step);
}

TEST_CASE("a stretched quad follows the movement that affectors add") {
    const Effect effect = oneParticle(
        "size: 0.5", "{type: velocity_over_life, value: [2, 0, 0]}",
        "offset: [-0.2, 0, 0], render: {texture: 'builtin:square', facing: stretched, stretch_by_speed: 0.5}");
    CHECK_NEAR(Canvas().draw(effect).covered(), boxOf(0.75F, 0.25F), 1e-6);
}

TEST_CASE("a direction quad faces the way it moves") {
    Canvas canvas;
    CHECK_NEAR(canvas.draw(quadOf("size: 1.5, velocity: [0.00866, 0, 0.005]", "facing: direction", marked())).covered(),
               boxOf(0.375F, 0.75F), pixels);
    CHECK_NEAR(canvas.colorAt({-0.2, 0.4}), glm::vec3(1, 0, 0), step);
    CHECK_NEAR(canvas.draw(quadOf("size: 1.5, velocity: [0, 0.01, 0]", "facing: direction"), raisedView()).covered(),
               boxOf(0.75F, 0.75F * halfRoot3), pixels);
}

TEST_CASE("a fixed quad lies across its normal, with its top towards `up`") {
    Canvas canvas;
    const Effect flat = quadOf("size: 1.5", "facing: fixed", marked());
    CHECK_NEAR(canvas.draw(flat).covered(), glm::vec4(0), 0);
    CHECK_NEAR(canvas.draw(flat, raisedView()).covered(), boxOf(0.75F, 0.75F * halfRoot3), pixels);
    CHECK_NEAR(canvas.colorAt({-0.4, 0.3}), glm::vec3(1, 0, 0), step);
    canvas.draw(quadOf("size: 1, stretch: [0.5, 1.5]", "facing: fixed, normal: [0, 0, 3], up: [1, 0, 0]", marked()));
    CHECK_NEAR(canvas.covered(), boxOf(0.75F, 0.25F), 1e-6);
    CHECK_NEAR(canvas.colorAt({0.4, 0.12}), glm::vec3(1, 0, 0), step);
}

TEST_CASE("a fixed quad keeps the emitter's axes of its birth, unless it is local") {
    Canvas canvas;
    for (const std::string space : {"world", "local"}) {
        Rig rig(quadOf("size: 1", "facing: fixed", "builtin:square", "space: " + space), turned(90, {1, 0, 0}));
        CHECK_NEAR(canvas.draw(rig.play(0.1).world).covered(), boxOf(0.5F, 0.5F), 1e-6);
        rig.world.setTransform(rig.handle, turned(30, {1, 0, 0}));
        CHECK_NEAR(canvas.draw(rig.play(0.1).world).covered(), boxOf(0.5F, space == "world" ? 0.5F : 0.25F), 1e-6);
    }
}

TEST_CASE("a fixed splash lies on the wall that was hit") {
    const Effect effect = effectOf(
        "{emission: {bursts: [{count: 1}]}, offset: [0, 0, 0.1], start: {size: 0, velocity: [0, 0, -5]}, affectors: "
        "[{type: collision, "
        "colliders: [{type: plane, normal: [0, 0, 1]}]}], sub_emitters: [{when: collision, emitter: ring, count: 1, "
        "inherit_direction: true}]},"
        "{name: ring, start: {size: 1}, render: {facing: fixed, texture: 'builtin:square'}}");
    CHECK_NEAR(Canvas().draw(effect).covered(), boxOf(0.5F, 0.5F), 1e-6);
}

TEST_CASE("a quad stands on its pivot, turns about it, and isn't culled while it reaches into sight") {
    Canvas canvas;
    CHECK_NEAR(canvas.draw(quadOf("size: 0.5, stretch: [1, 1.5]", "pivot: [0, -0.5]")).covered(),
               glm::vec4(-0.25, 0, 0.25, 0.75), 1e-6);
    CHECK_NEAR(canvas.draw(quadOf("size: 0.5, stretch: [1, 1.5], rotation: 90", "pivot: [0, -0.5]")).covered(),
               glm::vec4(-0.75, -0.25, 0, 0.25), 1e-6);
    CHECK_NEAR(canvas.draw(quadOf("size: 0.5", "pivot: [8, 0]", "builtin:square", "offset: [4, 0, 0]")).covered(),
               boxOf(0.25F, 0.25F), 1e-6);
}

TEST_CASE("a mesh is scaled by size and stretch, and turned about z, then x, then y") {
    Canvas canvas;
    const auto boxFor = [&](const std::string& start) {
        return canvas.draw(quadOf("size: 0.5, stretch: [1, 3], " + start, "mesh: 'builtin:cube'", {})).covered();
    };
    CHECK_NEAR(boxFor(""), boxOf(0.25F, 0.75F), 1e-6);
    CHECK_NEAR(canvas.colorAt({0.2, 0.7}), glm::vec3(1), step);
    CHECK_NEAR(boxFor("rotation: 90"), boxOf(0.75F, 0.25F), 1e-6);
    CHECK_NEAR(boxFor("rotation: [90, 0, 0]"), boxOf(0.25F, 0.25F), 1e-6);
    CHECK_NEAR(boxFor("rotation: [90, 90, 0]"), boxOf(0.75F, 0.25F), 1e-6);
    CHECK_NEAR(boxFor("rotation: [0, 90, 90]"), boxOf(0.25F, 0.25F), 1e-6);
    CHECK_NEAR(boxFor("spin: [900, 900, 0]"), boxOf(0.75F, 0.25F), 1e-6);
    canvas.draw(oneParticle("size: 0.5, stretch: [1, 3]", "{type: rotate_over_life, value: [900, 900, 0]}",
                            "render: {mesh: 'builtin:cube'}"));
    CHECK_NEAR(canvas.covered(), boxOf(0.75F, 0.25F), 1e-6);
}

TEST_CASE("a mesh that is built in code points its +Z, or stretched its +Y, along its velocity") {
    Canvas canvas;
    for (const Facing facing : {Facing::Direction, Facing::Stretched}) {
        EmitterDef emitter =
            std::get<EmitterDef>(oneParticle("size: 1, velocity: [-0.01, 0, 0]").definition().emitters[0]);
        Mesh dart = Mesh::cube();
        for (glm::vec3& position : dart.positions)
            position = position * 0.25F + (facing == Facing::Direction ? glm::vec3(0, 0, 0.5) : glm::vec3(0, 0.5, 0));
        emitter.render.mesh = dart;
        emitter.render.facing = facing;
        CHECK_NEAR(canvas.draw(Effect::create(emitter).value()).covered(), glm::vec4(-0.625, -0.125, -0.375, 0.125),
                   1e-6);
    }
}

TEST_CASE("a see-through solid shows one layer, mirrored or not, and an open mesh shows from both sides") {
    Canvas canvas;
    for (const std::string start : {"rotation: [20, 30, 0]", "stretch: [-1, 1]", "stretch: [1, -1]"}) {
        for (const std::string mesh : {"cube", "sphere", "cylinder", "cone", "rock"}) {
            INFO(start, " ", mesh);
            canvas.draw(quadOf("size: 1, alpha: 0.6, " + start, "lit: true, mesh: 'builtin:" + mesh + "'"));
            CHECK_NEAR(canvas.color(), 0.6F + backdrop * 0.4F, step);
        }
    }
    for (const std::string turn : {"90", "-90"})
        CHECK_NEAR(canvas.draw(quadOf("size: 1, rotation: [" + turn + ", 0, 0]", "mesh: 'builtin:plane'")).color(),
                   glm::vec3(1), step);
}

TEST_CASE("a mesh from a file shows its texture the right way up") {
    const TempFolder folder;
    const auto file = folder.write(
        "card.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    Canvas canvas;
    for (const std::string& mesh : {file.string(), std::string("builtin:cube")}) {
        canvas.draw(quadOf("size: 1", "mesh: '" + mesh + "'", marked()));
        CHECK_NEAR(canvas.colorAt({-0.3, 0.3}), glm::vec3(1, 0, 0), step);
        CHECK_NEAR(canvas.colorAt({-0.3, -0.3}) + canvas.colorAt({0.3, 0.3}), glm::vec3(0), step);
    }
}
