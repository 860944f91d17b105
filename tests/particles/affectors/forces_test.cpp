

#include "support/support.h"

using namespace test;

namespace {

Particle after(double seconds, const std::string& start, const std::string& affectors, glm::vec3 from = glm::vec3(0)) {
    return Rig(oneParticle(start, affectors), at(from)).play(seconds).only();
}

/// The accelerations of turbulence at these points, from one tick of particles at rest.
std::vector<glm::vec3> fieldAt(const std::vector<glm::vec3>& points, const std::string& keys, double time = 0) {
    Rig rig(emitterOf("max_particles: 99999, emission: {rate_over_distance: 1}, affectors: [{type: turbulence, " +
                      keys + "}]"));
    std::vector<ParticleDef> probes;
    probes.reserve(points.size());
    for (const glm::vec3& point : points) probes.push_back({.position = point});
    rig.play(time).world.emit(rig.handle, probes);
    std::vector<glm::vec3> field;
    for (const Particle& particle : rig.play(1.0 / 60).particles()) field.push_back(particle.velocity * 60.0F);
    return field;
}

std::vector<glm::vec3> scatteredPoints(glm::vec3 offset = glm::vec3(0)) {
    std::vector<glm::vec3> points;
    points.reserve(4000);
    for (int i = 0; i < 4000; i++)
        points.push_back(
            glm::vec3(glm::fract(glm::dvec3(0.8191725, 0.6710436, 0.5497005) * static_cast<double>(i)) * 20.0) +
            offset);
    return points;
}

double rootMeanSquare(const std::vector<glm::vec3>& a, const std::vector<glm::vec3>& b = {}) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); i++)
        sum += std::pow(glm::length(a[i] - (b.empty() ? glm::vec3(0) : b[i])), 2);
    return std::sqrt(sum / static_cast<double>(a.size()));
}

}  // namespace

TEST_CASE("a throw under gravity is within 1 mm of its parabola after 1 s, whenever in a tick it was born") {
    Rig rig(emitterOf(
        "emission: {rate: 77}, start: {lifetime: 9, velocity: [3, 8, -2]}, affectors: [{type: acceleration}]"));
    for (const Particle& particle : rig.play(1).particles()) {
        const float t = 1 - static_cast<float>(particle.id) / 77;
        CHECK_NEAR(particle.position, glm::vec3(3 * t, 8 * t - 4.905F * t * t, -2 * t), 1e-4);
    }
    CHECK_EQ(rig.counts().alive, 77);
}

TEST_CASE("drag is exponential in speed and in distance, and never ends in slow denormal numbers") {
    for (const std::string value : {"2", "{pick: [2, 2]}"}) {
        const Particle particle = after(1, "speed: 10", "{type: drag, value: " + value + "}");
        CHECK_NEAR(particle.velocity.y, 10 * std::exp(-2.0), 1e-4);
        CHECK_NEAR(particle.position.y, 5 * (1 - std::exp(-2.0)), 1e-3);
        CHECK_NE(std::fpclassify(after(90, "speed: 10", "{type: drag, value: " + value + "}").velocity.y),
                 FP_SUBNORMAL);
    }
}

TEST_CASE("affectors act in the order listed, and not when disabled") {
    const double kept = std::exp(-6.0 / 60);
    CHECK_NEAR(after(1.0 / 30, "", "{type: acceleration, value: [60, 0, 0]}, {type: drag, value: 6}").velocity.x,
               (kept + 1) * kept, 1e-5);
    CHECK_NEAR(after(1.0 / 30, "", "{type: drag, value: 6}, {type: acceleration, value: [60, 0, 0]}").velocity.x,
               kept + 1, 1e-5);
    CHECK_EQ(after(1, "", "{type: acceleration, enabled: false}").velocity.y, 0);
}

TEST_CASE("a local acceleration turns with the emitter, and a curve over life gives its integral") {
    Rig rig(oneParticle("", "{type: acceleration, value: [1, 0, 0], space: local}"), turned(90, {0, 0, 1}));
    CHECK_NEAR(rig.play(1).only().velocity, glm::vec3(0, 1, 0), 1e-5);
    CHECK_NEAR(after(1, "lifetime: 2", "{type: acceleration, value: [[0, [0, 0, 0]], [1, [8, 0, 0]]]}").velocity.x, 2,
               1e-4);
}

TEST_CASE("limit_speed caps at once, or lets the excess decay") {
    CHECK_NEAR(after(0.1, "velocity: [6, 8, 0]", "{type: limit_speed, value: 5}").velocity, glm::vec3(3, 4, 0), 1e-5);
    CHECK_NEAR(after(1, "speed: 10", "{type: limit_speed, value: 4, damping: 2}").velocity.y, 4 + 6 * std::exp(-2.0),
               1e-4);
    CHECK_EQ(after(1, "speed: 3", "{type: limit_speed, value: 4}").velocity.y, 3);
}

TEST_CASE("velocity_over_life adds to the motion but not to the velocity, and is drawn between ticks") {
    Rig rig(oneParticle("speed: 2", "{type: velocity_over_life, value: [3, 0, 0], speed_scale: 0.5}"));
    CHECK_NEAR(rig.play(1).only().position, glm::vec3(3, 1, 0), 1e-4);
    CHECK(rig.only().velocity == glm::vec3(0, 2, 0));
    CHECK_NEAR(rig.play(0.01, 100).drawn().at(0).position, glm::vec3(3.03, 1.01, 0), 1e-4);
    CHECK_EQ(after(1, "", "{type: velocity_over_life, speed_scale: 0}, {type: acceleration}").position.y, 0);
}

TEST_CASE("towards_point and away_from_point accelerate along the line, fading to their radius") {
    CHECK_NEAR(after(1, "", "{type: towards_point, point: [30, 40, 0], strength: 5}").position, glm::vec3(1.5, 2, 0),
               1e-4);
    CHECK_NEAR(after(1, "", "{type: away_from_point, point: [30, 40, 0], strength: 5}").velocity, glm::vec3(-3, -4, 0),
               1e-4);
    CHECK_NEAR(after(1.0 / 60, "", "{type: towards_point, point: [1, 0, 0], strength: 60, radius: 4}").velocity.x, 0.75,
               1e-5);
    CHECK_EQ(after(1, "", "{type: towards_point, point: [5, 0, 0], radius: 4}").velocity.x, 0);
    CHECK(after(1, "", "{type: towards_point}").position == glm::vec3(0));
    CHECK_NEAR(after(1, "", "{type: towards_point, space: world}", {0, 0, 9}).velocity.z, -1, 1e-5);
}

TEST_CASE("a circular orbit about a point keeps its radius") {
    // v² / r = 4 / 2.
    CHECK_NEAR(glm::length(after(60, "velocity: [0, 2, 0]",
                                 "{type: towards_point, point: [0, 0, 0], space: world, strength: 2}", {2, 0, 0})
                               .position),
               2, 0.005);
}

TEST_CASE("kill_radius catches a particle that would pass through it within a tick") {
    Rig rig(oneParticle("speed: 600", "{type: towards_point, point: [0, 15, 0], strength: 0, kill_radius: 0.1}"),
            glm::mat4(1), {}, {.events = {.deaths = true}});
    CHECK_NEAR(rig.play(1).events.at(0).particle.position.y, 14.9, 2e-3);
}

TEST_CASE("orbit turns counter-clockwise on an exact circle, and radial widens it") {
    CHECK_NEAR(after(1, "", "{type: orbit, space: world, speed: 90}", {2, 1, 0}).position, glm::vec3(0, 1, -2), 1e-4);
    CHECK_NEAR(
        after(10, "", "{type: orbit, space: world, axis: [0, 0, 5], speed: 720, radial: 0.1}", {2, 0, 0}).position,
        glm::vec3(3, 0, 0), 1e-3);
    CHECK_NEAR(after(3, "", "{type: orbit, space: world, radial: -1}", {2, 0, 0}).position, glm::vec3(0), 1e-5);
}

TEST_CASE("a vortex accelerates around its axis") {
    CHECK_NEAR(after(1.0 / 60, "", "{type: vortex, center: [-3, 7, 0], strength: 60}").velocity, glm::vec3(0, 0, -1),
               1e-5);
}

TEST_CASE("turbulence has the strength asked for, per axis, and no divergence") {
    const std::vector<glm::vec3> points = scatteredPoints();
    for (const std::string octaves : {"1", "3"}) {
        const std::string keys = "strength: 3, frequency: 0.5, octaves: " + octaves;
        CHECK_NEAR(rootMeanSquare(fieldAt(points, keys)), 3, 0.15);
        constexpr float step = 0.004F;
        std::vector<glm::vec3> slopes(points.size());
        std::vector<glm::vec3> divergence(points.size(), glm::vec3(0));
        for (int axis = 0; axis < 3; axis++) {
            glm::vec3 offset(0);
            offset[axis] = step;
            const std::vector<glm::vec3> ahead = fieldAt(scatteredPoints(offset), keys);
            const std::vector<glm::vec3> behind = fieldAt(scatteredPoints(-offset), keys);
            for (std::size_t i = 0; i < points.size(); i++)
                divergence[i].x += slopes[i][axis] = (ahead[i][axis] - behind[i][axis]) / (2 * step);
        }
        CHECK_LT(rootMeanSquare(divergence), rootMeanSquare(slopes) / 100);
    }
    for (const glm::vec3& push : fieldAt({{1, 2, 3}, {4, 5, 6}}, "strength: [1, 0, 1]"))
        CHECK((push.y == 0 && push.x != 0));
}

TEST_CASE("turbulence is smooth in space and time, and changes with scrolling and seed") {
    const std::vector<glm::vec3> points = scatteredPoints();
    const std::vector<glm::vec3> field = fieldAt(points, "scroll_speed: 1");
    CHECK_LT(rootMeanSquare(field, fieldAt(scatteredPoints(glm::vec3(0.01F)), "")), 0.05);
    CHECK_GT(rootMeanSquare(field, fieldAt(scatteredPoints(glm::vec3(0.6F)), "")), 0.8);
    CHECK_LT(rootMeanSquare(field, fieldAt(points, "scroll_speed: 1", 1.0 / 60)), 0.08);
    CHECK_GT(rootMeanSquare(field, fieldAt(points, "scroll_speed: 1", 1)), 1);
    CHECK_EQ(rootMeanSquare(field, fieldAt(points, "scroll_speed: 0", 1)), 0);
    CHECK_GT(rootMeanSquare(field, fieldAt(points, "seed: 1")), 1);
}

TEST_CASE("turbulence's position_amount shifts by that much without building up") {
    const std::string keys =
        "emission: {bursts: [{count: 2000}]}, shape: {type: box, size: [30, 30, 30]}, start: {lifetime: 99}";
    const auto places = [](const Effect& effect, double seconds) {
        std::vector<glm::vec3> positions;
        for (const Particle& particle : Rig(effect).play(seconds).particles())
            positions.push_back(particle.position + particle.velocity);
        return positions;
    };
    const Effect shaken =
        emitterOf(keys + ", affectors: [{type: turbulence, strength: 0, position_amount: 0.2, scroll_speed: 1}]");
    for (const double seconds : {0.05, 10.0})
        CHECK_NEAR(rootMeanSquare(places(shaken, seconds), places(emitterOf(keys), 1)), 0.2, 0.015);
}

TEST_CASE("wind and force fields act on the emitters that opt in") {
    const auto velocityIn = [](const ForceField& field, const glm::mat4& place, double seconds,
                               const std::string& affector = "{type: world_forces, wind_drag: 2}") {
        Rig rig(oneParticle("", affector));
        rig.world.add(field, place);
        return rig.play(seconds).only().velocity;
    };
    using Type = ForceField::Type;
    CHECK_NEAR(velocityIn({.strength = 5}, turned(90, {0, 0, 1}), 1), glm::vec3(0, 5 * (1 - std::exp(-2.0)), 0), 1e-4);
    CHECK(velocityIn({.strength = 5}, glm::mat4(1), 1, "") == glm::vec3(0));
    CHECK(velocityIn({.strength = 5, .radius = 2}, at({3, 0, 0}), 1) == glm::vec3(0));
    CHECK_NEAR(velocityIn({.type = Type::Push, .strength = 3}, glm::mat4(1), 1, "{type: world_forces, strength: 2}"),
               glm::vec3(6, 0, 0), 1e-4);
    CHECK_NEAR(velocityIn({.type = Type::Attractor, .strength = 60, .radius = 4}, at({0, 0, 1}), 1.0 / 60),
               glm::vec3(0, 0, 0.75), 1e-5);
    CHECK_NEAR(velocityIn({.type = Type::Vortex, .direction = {0, 1, 0}, .strength = 60}, at({-1, 0, 0}), 1.0 / 60),
               glm::vec3(0, 0, -1), 1e-5);
}

TEST_CASE("die_past_axis kills where the coordinate is crossed, in the world or along the emitter") {
    const auto deathOf = [](const std::string& start, const std::string& keys) {
        Rig rig(oneParticle(start, "{type: die_past_axis, " + keys + "}"), at({10, 10, 0}) * scaled(glm::vec3(2)), {},
                {.events = {.deaths = true}});
        return rig.play(5).events.at(0).particle.position;
    };
    CHECK_NEAR(deathOf("velocity: [1, -2, 0]", "below: 1.3"), glm::vec3(14.35, 1.3, 0), 1e-3);
    CHECK_NEAR(deathOf("velocity: [1, 0, 0]", "axis: x, above: 1.3, space: local"), glm::vec3(12.6, 10, 0), 1e-3);
}

TEST_CASE("looks over life multiply the start values, so nothing compounds") {
    const Effect effect =
        oneParticle(R"(lifetime: 2, size: 4, color: "#ff8080", alpha: 0.5, speed: 5)",
                    R"({type: fade_over_life}, {type: scale_over_life, value: 0.5, x: [[0, 1], [1, 5]], y: 3},)"
                    R"({type: color_over_life, value: [[0, "#000"], [1, "#fff"]]})");
    Rig rig(effect);
    const Particle particle = rig.play(0.5).only();
    CHECK_NEAR(particle.color, glm::vec4(0.25, 32 / 255.0, 32 / 255.0, 0.375), 1e-5);
    CHECK_EQ(particle.size, 2);
    CHECK_NEAR(rig.drawn().at(0).size, glm::vec2(4, 6), 1e-5);
}

TEST_CASE("color_over_speed goes by the place in its range, and rotate_over_life adds to spin") {
    CHECK_NEAR(
        after(1, "velocity: [3, 4, 0]", R"({type: color_over_speed, range: [4, 8], value: [[0, "#00f"], [1, "#f00"]]})")
            .color,
        glm::vec4(0.25, 0, 0.75, 1), 1e-5);
    CHECK_NEAR(
        after(1, "lifetime: 2, rotation: 5, spin: 10", "{type: rotate_over_life, value: [[0, 0], [1, 400]]}").rotation,
        5 + 10 + 100, 1e-2);
}
