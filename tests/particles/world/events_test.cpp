#include <set>

#include "support/support.h"

using namespace test;

namespace {

const SpawnOptions listening{.seed = 1, .tag = 77, .events = {.deaths = true, .collisions = true}};

}  // namespace

TEST_CASE("a death event has the particle as it was at that moment") {
    Rig rig(oneParticle(R"(lifetime: 0.505, speed: 2, size: 3, spin: 100, color: "#f00")",
                        "{type: scale_over_life, value: [[0, 1], [1, 0.5]]}"),
            at({1, 0, 0}), {}, listening);
    REQUIRE_EQ(rig.play(1).events.size(), 2);
    const Event& death = rig.events.front();
    CHECK((death.type == Event::Type::Death && death.effect == rig.handle && death.tag == 77));
    CHECK_NEAR(death.time, 0.505, 1e-5);
    CHECK_NEAR(death.particle.position, glm::vec3(1, 1.01, 0), 1e-5);
    CHECK_NEAR(death.particle.velocity, glm::vec3(0, 2, 0), 1e-5);
    CHECK_NEAR(glm::vec3(death.particle.age, death.particle.size, death.particle.rotation), glm::vec3(0.505, 1.5, 50.5),
               1e-3);
    CHECK_EQ(death.particle.color, Color{1, 0, 0});
    CHECK_EQ(rig.events.back().type, Event::Type::Finished);
}

TEST_CASE("each bounce is one event, and lying still is none") {
    Rig rig(oneParticle("", "{type: acceleration}, {type: collision, bounce: 0.5, colliders: [{type: plane}]}"),
            at({0, 1, 0}), {}, listening);
    const std::size_t bounces = rig.play(3).events.size();
    CHECK_NEAR(bounces, 4, 1);
    CHECK_NEAR(rig.events[0].time, std::sqrt(2 / 9.81), 1e-3);
    CHECK_NEAR(rig.events[0].particle.velocity.y, -std::sqrt(2 * 9.81), 0.01);
    CHECK(rig.events[0].normal == glm::vec3(0, 1, 0));
    CHECK_EQ(rig.play(3).events.size(), bounces);
}

TEST_CASE("events come exactly once and in order, polled or by callback, at any frame rate and thread count") {
    const Effect effect =
        emitterOf("max_particles: 40000, duration: 0.5, emission: {rate: 60000}, start: {lifetime: [0.1, 1]}");
    std::vector<std::uint32_t> first;
    for (const auto& [fps, threads] : {std::pair(60, 1), std::pair(15, 3), std::pair(240, 1)}) {
        Rig rig(effect, glm::mat4(1), {.threads = threads}, listening);
        std::vector<std::uint32_t> called;
        rig.world.setEventHandler([&called](const Event& event) { called.push_back(event.particle.id); });
        std::vector<std::uint32_t> polled;
        for (const Event& event : rig.play(2, fps).events) polled.push_back(event.particle.id);
        CHECK(std::is_sorted(rig.events.begin(), rig.events.end(),
                             [](const Event& a, const Event& b) { return a.time < b.time - 1e-12; }));
        CHECK_EQ(polled.size(), 30001);
        CHECK_EQ(std::set(polled.begin(), polled.end()).size(), 30000);
        CHECK(called == polled);
        if (first.empty()) first = polled;
        CHECK(polled == first);
    }
}

TEST_CASE("an overflow is counted, warns once, and never loses finished") {
    int warnings = 0;
    Rig rig(emitterOf("emission: {bursts: [{count: 150, cycles: 2}]}"), glm::mat4(1),
            {.maxEvents = 100, .onWarning = [&warnings](const Diagnostic&) { warnings++; }}, listening);
    CHECK_EQ(rig.play(3).events.size(), 201);
    CHECK_EQ(rig.world.lostEvents(), 100);
    CHECK_EQ(warnings, 1);
}

TEST_CASE("a handler may destroy and spawn effects, or throw, and no event is lost") {
    const Effect effect = emitterOf("emission: {bursts: [{count: 3}]}, start: {lifetime: 0.01}");
    Rig rig(effect, glm::mat4(1), {}, listening);
    int calls = 0;
    rig.world.setEventHandler([&](const Event& event) {
        rig.world.destroy(event.effect);
        for (int i = 0; i < 50; i++) rig.world.spawn(effect, glm::mat4(1), {.play = false});
        if (++calls == 2) throw std::runtime_error("from the game");
    });
    CHECK_THROWS_AS(rig.world.step(), std::runtime_error);
    rig.world.step();
    CHECK_EQ(calls, 4);
}

TEST_CASE("listening changes no particle") {
    const Effect effect = projectEffect("bench/effects/spark.effect.yaml");
    CHECK_EQ(Rig(effect, glm::mat4(1), {}, listening).play(3).world.hash(), Rig(effect).play(3).world.hash());
}
