#include <fmt/format.h>

#include "support/support.h"

using namespace test;

TEST_CASE("an eased move passes and ends exactly where its curve says, at any tick rate") {
    const Effect effect = oneParticle(
        "lifetime: 2", "{type: move_over_life, value: [[0, [1, 0, 0], smooth], [0.5, [3, 4, 0]], [1, [3, 4, 0]]]}");
    for (const int tickRate : {10, 60, 240}) {
        Rig rig(effect, glm::mat4(1), {.tickRate = tickRate});
        CHECK_NEAR(rig.play(0.5).only().position, glm::vec3(2, 2, 0), 1e-3);
        CHECK_NEAR(rig.play(1).only().position, glm::vec3(3, 4, 0), 1e-4);
    }
}

TEST_CASE("a move adds to the particle's own flight, along the emitter's axes or the world's") {
    const auto placeIn = [](const std::string& space) {
        const Effect effect =
            oneParticle("lifetime: 2, velocity: [0, 0, 1]",
                        "{type: move_over_life, value: [[0, [0, 0, 0]], [1, [4, 0, 0]]], space: " + space + "}");
        return Rig(effect, turned(90, {0, 0, 1})).play(1).only().position;
    };
    CHECK_NEAR(placeIn("local"), glm::vec3(0, 2, 1), 1e-4);
    CHECK_NEAR(placeIn("world"), glm::vec3(2, 0, 1), 1e-4);
}

TEST_CASE("follow_path goes by length, however the points are spaced, and by its progress") {
    const std::string path = "{type: follow_path, points: [[0, 0, 0], [1, 0, 0], [4, 0, 0]]";
    Rig even(oneParticle("lifetime: 4", path + "}"));
    for (const float x : {1.0F, 2.0F, 3.0F}) CHECK_NEAR(even.play(1).only().position, glm::vec3(x, 0, 0), 5e-3);
    Rig backwards(oneParticle("lifetime: 4", path + ", progress: [[0, 1], [1, 0]]}"));
    CHECK_NEAR(backwards.play(1).only().position, glm::vec3(3, 0, 0), 5e-3);
}

TEST_CASE("a closed path leads through each of its points, and round again") {
    Rig rig(oneParticle("lifetime: 8",
                        "{type: follow_path, closed: true, progress: [[0, 0], [1, 2]], "
                        "points: [[1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0]]}"));
    for (const glm::vec2 corner : {glm::vec2(0, 1), {-1, 0}, {0, -1}, {1, 0}, {0, 1}})
        CHECK_NEAR(rig.play(1).only().position, glm::vec3(corner, 0), 5e-3);
}

TEST_CASE("a path's point may be a parameter, which the game moves") {
    Rig rig(
        emitterOf("emission: {bursts: [{count: 1}]}, start: {lifetime: 9}, "
                  "affectors: [{type: follow_path, points: [[0, 0, 0], $goal], progress: 1}]",
                  "parameters: {goal: [1, 2, 3]}"));
    CHECK_NEAR(rig.play(0.1).only().position, glm::vec3(1, 2, 3), 1e-4);
    rig.world.setParameter(rig.handle, "goal", glm::vec3(-2, 0, 1));
    CHECK_NEAR(rig.play(0.1).only().position, glm::vec3(-2, 0, 1), 1e-4);
}

TEST_CASE("home turns at its rate, keeps the speed, and stops turning once on course") {
    Rig rig(oneParticle("velocity: [3, 0, 0]", "{type: home, target: [0, 100000, 0], turn_rate: 60}"));
    CHECK_NEAR(rig.play(0.5).only().velocity, 3.0F * glm::vec3(std::sqrt(3.0F) / 2, 0.5F, 0), 1e-3);
    CHECK_NEAR(rig.play(2).only().velocity, glm::vec3(0, 3, 0), 1e-3);
}

TEST_CASE("home turns a particle round that flies straight away, and leaves one at rest alone") {
    const std::string home = "{type: home, target: [-100000, 0, 0], turn_rate: 180}";
    CHECK_NEAR(Rig(oneParticle("velocity: [3, 0, 0]", home)).play(1.5).only().velocity, glm::vec3(-3, 0, 0), 1e-2);
    CHECK_NEAR(Rig(oneParticle("speed: 0", home)).play(1).only().position, glm::vec3(0), 0);
}

TEST_CASE("a burst right after the origin has shifted is on its path, whether or not the world was drawn") {
    for (const bool isDrawn : {false, true}) {
        Rig rig(emitterOf("affectors: [{type: follow_path, space: world, points: [[100, 0, 0], [101, 0, 0]]}]"));
        rig.world.step();
        rig.world.shiftOrigin({100, 0, 0});
        rig.world.teleport(rig.handle, glm::mat4(1));
        if (isDrawn) CHECK(rig.drawn().empty());
        rig.world.burst(rig.handle, 1);
        CHECK_NEAR(rig.play(0.5).only().position, glm::vec3(0.5F, 0, 0), 1e-3);
    }
}
