#include <set>

#include "support/support.h"

using namespace test;

namespace {

/// `count` parents that die after 0.505 s, which is within a tick.
Effect family(int count, const std::string& entries, const std::string& children, const std::string& parentKeys = "") {
    return effectOf("{name: parent, max_particles: 10000, emission: {bursts: [{count: " + std::to_string(count) +
                    "}]}, sub_emitters: [" + entries +
                    R"(], start: {lifetime: 0.505, velocity: [10, 0, 0], size: 2, color: "#ff8000"}, )" + parentKeys +
                    "}, " + children);
}

const std::string child = "{name: child, max_particles: 10000, start: {lifetime: 9}}";

}  // namespace

TEST_CASE("100 deaths with a count of 5 make 500 children, at 240 ticks and 30 frames a second too") {
    for (const std::string tickRate : {"60", "240"}) {
        Rig rig(family(100, "{emitter: child, count: 5}", child, "tick_rate: " + tickRate));
        std::set<std::uint32_t> ids;
        for (const Particle& particle : rig.play(1, 30).particles("child")) ids.insert(particle.id);
        CHECK_EQ(ids.size(), 500);
    }
}

TEST_CASE("a child is born where and when its parent died") {
    for (const std::string space : {"world", "local"}) {
        Rig rig(family(1, "{emitter: child, count: 1}", child, "affectors: [{type: acceleration}], space: " + space),
                at({0, 0, 7}));
        const Particle particle = rig.play(1).only("child");
        CHECK_NEAR(particle.position, glm::vec3(5.05, -4.905 * 0.505 * 0.505, 7), 1e-4);
        CHECK_NEAR(particle.age, 0.495, 1e-5);
    }
}

TEST_CASE("birth sets a child off once, for particles emitted by hand too") {
    Rig rig(family(3, "{when: birth, emitter: child, count: 2}", child));
    CHECK_EQ(rig.play(0.2).counts("child").spawned, 6);
    CHECK_EQ(shareOf(rig.particles("child"),
                     [](const Particle& p) { return p.position == glm::vec3(0) && std::abs(p.age - 0.2F) < 1e-5F; }),
             1);
    CHECK_EQ(rig.world.burst(rig.handle, 1), 1);
    CHECK_EQ(rig.play(1).counts("child").spawned, 8);
}

TEST_CASE("children inherit velocity, direction, colour and size") {
    Rig rig(family(1,
                   "{emitter: child, count: 1, inherit_velocity: 0.5, inherit_direction: true, inherit_color: true, "
                   "inherit_size: true}",
                   R"({name: child, start: {speed: 1, size: 0.25, color: "#ffffff80"}})",
                   "affectors: [{type: fade_over_life}]"));
    const Particle particle = rig.play(1).only("child");
    CHECK_NEAR(particle.velocity, glm::vec3(6, 0, 0), 1e-5);
    CHECK_EQ(particle.size, 0.5F);
    CHECK_EQ(particle.color, Color::hex(0xff8000, 128 / 255.0F));
}

TEST_CASE("without a count, a child plays its own emission from the spot, and never by itself") {
    Rig rig(family(
        2, "{emitter: child}",
        "{name: child, duration: 0.5, emission: {rate: 20, bursts: [{time: 0.25, count: 3}]}, start: {lifetime: 9}}"));
    CHECK_EQ(rig.play(0.5).counts("child").spawned, 0);
    CHECK(rig.play(0.1).world.isActive(rig.handle, "child"));
    CHECK_FALSE(rig.world.isActive(rig.handle, "parent"));
    CHECK_EQ(rig.play(1).counts("child").spawned, 2 * 13);
    CHECK_EQ(shareOf(rig.particles(), [](const Particle& p) { return std::abs(p.position.x - 5.05F) < 1e-4F; }), 1);
    CHECK_NEAR(shareOf(rig.particles(), [](const Particle& p) { return std::abs(p.age - (1.6F - 0.755F)) < 1e-4F; }),
               4 / 13.0, 1e-9);
}

TEST_CASE("an attached child leaves an even trail for as long as its parent lives") {
    for (const std::string emission : {"rate: 200", "rate_over_distance: 20"}) {
        Rig rig(family(1, "{when: attached, emitter: child}",
                       "{name: child, emission: {" + emission + "}, start: {lifetime: 9}}", "delay: 0.004"));
        std::vector<float> xs;
        for (const Particle& particle : rig.play(1).particles("child")) xs.push_back(particle.position.x);
        CHECK_NEAR(xs.size(), 101.5, 0.5);
        CHECK_NEAR(gapsBetween(xs), glm::vec2(0.05F), 1e-3);
        CHECK_EQ(rig.play(10).world.state(rig.handle), PlayState::Finished);
    }
}

TEST_CASE("each parent draws one group and gets all of it, and probability thins the rest") {
    Rig rig(family(4000,
                   "{emitter: a, count: 1, group: 1}, {emitter: b, count: 1, group: 1}, {emitter: c, count: 1, group: "
                   "7}, {emitter: d, count: 1, probability: 0.25}",
                   "{name: a}, {name: b}, {name: c}, {name: d}"));
    const std::uint64_t a = rig.play(1).counts("a").spawned;
    CHECK_NEAR(a, 2000, 130);
    CHECK_EQ(rig.counts("b").spawned, a);
    CHECK_EQ(rig.counts("c").spawned, 4000 - a);
    CHECK_NEAR(rig.counts("d").spawned, 1000, 110);
}

TEST_CASE("a chain runs through within one tick, whatever the order in the file") {
    Rig rig(
        effectOf("{name: c}, {name: b, start: {lifetime: 0.001}, sub_emitters: [{emitter: c, count: 3}]},"
                 "{name: a, emission: {bursts: [{count: 2}]}, start: {lifetime: 0.001}, sub_emitters: [{emitter: b, "
                 "count: 2}]}"));
    rig.world.step();
    CHECK_EQ(rig.counts("c").alive, 12);
    CHECK_NEAR(rig.particles().front().age, 1.0 / 60 - 0.002, 1e-6);
}

TEST_CASE("stopping leaves sub-emitters working, unless asked otherwise") {
    for (const bool also : {false, true}) {
        Rig rig(family(1, "{emitter: child, count: 5}", child));
        rig.play(0.2).world.stop(rig.handle, {.subEmitters = also});
        CHECK_EQ(rig.play(1).counts("child").spawned, also ? 0 : 5);
    }
}

TEST_CASE("a child's id depends on its own parent alone") {
    const auto idsWith = [](int parents) {
        std::set<std::uint32_t> ids;
        for (const Particle& particle : Rig(family(parents, "{emitter: child, count: 4}", child)).play(1).particles())
            ids.insert(particle.id);
        return ids;
    };
    const std::set<std::uint32_t> few = idsWith(3);
    const std::set<std::uint32_t> more = idsWith(9);
    CHECK_EQ(few.size(), 12);
    CHECK(std::includes(more.begin(), more.end(), few.begin(), few.end()));
}

TEST_CASE("children of a moving effect are born where their parent was at that moment, in either space") {
    const auto childX = [](const std::string& parentSpace, const std::string& childSpace) {
        Rig rig(family(1, "{emitter: child, count: 1}", "{name: child, space: " + childSpace + "}",
                       "space: " + parentSpace));
        rig.world.teleport(rig.handle, glm::mat4(1));
        return rig.play(1, 60,
                        [&rig](double time) {
                            rig.world.setTransform(rig.handle, at({100 * time, 0, 0}));
                        })
            .only("child")
            .position.x;
    };
    CHECK_NEAR(childX("local", "world"), 5.05 + 50.5, 1e-3);
    CHECK_NEAR(childX("world", "local"), 5.05 + 49.5, 1e-3);
    CHECK_NEAR(childX("local", "local"), 5.05 + 100, 1e-3);
}

TEST_CASE("a child's curves over the emitter start with each play") {
    Rig rig(family(1, "{emitter: child}",
                   "{name: child, duration: 1, emission: {bursts: [{time: 0.2, count: 1}]},"
                   " affectors: [{type: fade_over_life, value: {curve: [[0, 1], [1, 0]], over: emitter}}]}",
                   "delay: 3"));
    CHECK_NEAR(rig.play(4).only("child").color.a, 0.505, 1e-4);
}

TEST_CASE("a count over the emitter goes by the moment of the event, also at the end of a loop") {
    Rig rig(
        effectOf("{duration: 1, loop: true, emission: {bursts: [{time: 0.999, count: 1}]},"
                 " sub_emitters: [{when: birth, emitter: child, count: {curve: [[0, 0], [1, 10]], over: emitter}}]}, " +
                 child));
    CHECK_EQ(rig.play(1.1).counts("child").spawned, 10);
}

TEST_CASE("a rate over distance doesn't keep a child on a fixed spot from finishing") {
    Rig rig(family(1, "{emitter: child}", "{name: child, emission: {rate_over_distance: 5, bursts: [{count: 1}]}}"));
    CHECK_EQ(rig.play(2).world.state(rig.handle), PlayState::Finished);
}
