#include <fmt/format.h>

#include <algorithm>

#include "support/support.h"

using namespace test;

namespace {

/// In the order of their births.
std::vector<Particle> bornIn(const std::string& shape, int count, const std::string& start = "") {
    std::vector<Particle> born =
        Rig(emitterOf(fmt::format("max_particles: 9999, emission: {{bursts: [{{count: {}}}]}}, shape: {}, "
                                  "start: {{lifetime: 9, {}}}",
                                  count, shape, start),
                      "parameters: {tip: [4, 0, 0]}"))
            .play(0.1)
            .particles();
    std::ranges::sort(born, {}, &Particle::id);
    REQUIRE_EQ(std::ssize(born), count);
    return born;
}

void checkPlaces(const std::string& shape, const std::vector<glm::vec3>& places, double tolerance = 1e-5) {
    INFO(shape);
    const std::vector<Particle> born = bornIn(shape, static_cast<int>(places.size()));
    for (std::size_t i = 0; i < places.size(); i++) CHECK_NEAR(born[i].position, places[i], tolerance);
}

}  // namespace

TEST_CASE("steps include both ends of a line, an open path and an arc, and then start over") {
    const std::vector<glm::vec3> row{{0, 0, 0}, {2, 0, 0}, {4, 0, 0}, {0, 0, 0}};
    checkPlaces("{type: line, start: [0, 0, 0], end: [4, 0, 0], steps: 3}", row);
    checkPlaces("{type: path, points: [[0, 0, 0], [1, 0, 0], $tip], steps: 3}", row, 5e-3);
    checkPlaces("{type: ellipse, arc: 180, steps: 3}", {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {1, 0, 0}});
}

TEST_CASE("steps around a whole circle or a closed path visit no place twice") {
    const std::vector<glm::vec3> corners{{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    checkPlaces("{type: ellipse, steps: 4}", corners);
    checkPlaces("{type: path, closed: true, points: [[1, 0, 0], [0, 0, -1], [-1, 0, 0], [0, 0, 1]], steps: 4}", corners,
                5e-3);
}

TEST_CASE("steps spread evenly over a sphere") {
    const std::vector<Particle> born = bornIn("{type: sphere, radius: 1, steps: 100}", 100);
    // A hundredth of the sphere is a square 0.354 wide.
    for (const Particle& one : born) {
        float nearest = 9;
        for (const Particle& other : born) {
            if (other.id != one.id) nearest = std::min(nearest, glm::distance(one.position, other.position));
        }
        CHECK_NEAR(nearest, 0.33, 0.04);
        CHECK_NEAR(glm::length(one.position), 1, 1e-5);
    }
}

TEST_CASE("steps go on in order from one tick to the next") {
    Rig rig(emitterOf(
        "emission: {rate: 10}, shape: {type: line, start: [0, 0, 0], end: [2, 0, 0], steps: 3}, start: {lifetime: 9}"));
    const std::vector<Particle> born = rig.play(1).particles();
    REQUIRE_GT(born.size(), 8);
    for (const Particle& one : born) CHECK_NEAR(one.position.x, one.id % 3, 1e-5);
}

TEST_CASE("a curve over step runs from the first step to the last") {
    for (const Particle& one : bornIn("{type: point, steps: 5}", 7, "size: {curve: [[0, 1], [1, 9]], over: step}"))
        CHECK_NEAR(one.size, 1 + 2 * (one.id % 5), 1e-4);
}

TEST_CASE("births on a path are even by length") {
    const std::vector<Particle> born = bornIn("{type: path, points: [[0, 0, 0], [1, 0, 0], [4, 0, 0]]}", 8000);
    for (const float x : {0.5F, 1.0F, 3.0F})
        CHECK_NEAR(shareOf(born, [x](const Particle& one) { return one.position.x < x; }), x / 4, 0.02);
}
