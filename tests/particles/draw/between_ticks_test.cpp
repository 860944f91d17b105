#include <fmt/format.h>

#include <algorithm>

#include "support/support.h"

using namespace test;

namespace {

const std::string wall =
    "{type: collision, bounce: 1, colliders: [{type: plane, point: [1.01, 0, 0], normal: [-1, 0, 0]}]}";

std::vector<glm::vec3> trailOf(const World& world) {
    DrawList list;
    list.build(world, flatViewFrom({0, 0, 500}, glm::vec3(0), 1000));
    std::vector<glm::vec3> places;
    for (const TrailPoint& point : list.trailPoints()) places.push_back(point.position);
    return places;
}

}  // namespace

TEST_CASE("in slow motion, a particle that bounces is drawn on its true way, and never inside the wall") {
    for (const std::string space : {"world", "local"}) {
        Rig rig(oneParticle("velocity: [29, 0, 0]", wall, "space: " + space));
        rig.world.setTimeScale(rig.handle, 0.1F);
        for (int frame = 1; frame <= 50; frame++) {
            const double travelled = 29 * 0.1 * frame / 60;
            CHECK_NEAR(rig.play(1.0 / 60).drawn().at(0).position.x, std::min(travelled, 2.02 - travelled), 2e-3);
        }
    }
}

TEST_CASE("between ticks, a particle that is killed on its way is gone from that moment") {
    for (const std::string killer :
         {"{type: collision, kill: true, colliders: [{type: plane, point: [1.2, 0, 0], normal: [-1, 0, 0]}]}",
          "{type: towards_point, point: [1.5, 0, 0], strength: 0, kill_radius: 0.3}"}) {
        INFO(killer);
        Rig rig(oneParticle("velocity: [30, 0, 0]", killer));
        for (int frame = 1; frame < 30; frame++)
            CHECK_EQ(rig.play(1.0 / 599, 599).drawn().size(), 30.0 * frame / 599 < 1.2 ? 1 : 0);
    }
}

TEST_CASE("a trail reaches the corner of a bounce, at any moment") {
    Rig rig(oneParticle("velocity: [60, 10, 0]", wall, "offset: [-1.5, 0, 0], trail: {lifetime: 0.5}"));
    rig.play(26.0 / 600, 600);
    for (int frame = 0; frame < 100; frame++) {
        const std::vector<glm::vec3> places = trailOf(rig.play(1.0 / 600, 600).world);
        const auto farthest = std::ranges::max_element(places, {}, [](glm::vec3 place) { return place.x; });
        REQUIRE(farthest != places.end());
        CHECK_NEAR(*farthest, glm::vec3(1.01, 2.51 / 6, 0), 2e-3);
    }
}

TEST_CASE("a long trail on a circle is round") {
    Rig rig(oneParticle("", "", "space: local, trail: {lifetime: 10}"));
    const auto placeAt = [](double time) { return turned(static_cast<float>(360 * time), {0, 0, 1}) * at({1, 0, 0}); };
    rig.world.teleport(rig.handle, placeAt(0));
    rig.play(12, 60, [&](double time) { rig.world.setTransform(rig.handle, placeAt(time)); });
    const std::vector<glm::vec3> places = trailOf(rig.world);
    float length = 0;
    float innermost = 1;
    for (std::size_t i = 1; i < places.size(); i++) {
        length += glm::distance(places[i - 1], places[i]);
        innermost = std::min(innermost, glm::length(places[i - 1] + places[i]) / 2);
    }
    CHECK_GT(innermost, 0.99);
    CHECK_NEAR(length, 10 * 2 * 3.14159, 0.2);
}

TEST_CASE("a particle that comes to rest keeps its last heading") {
    for (const std::string brake : {"{type: limit_speed, value: [[0, 5], [0.005, 0]]}", "{type: drag, value: 60}",
                                    "{type: acceleration, value: [0, -9, 0]}, {type: collision, bounce: 0, friction: "
                                    "1, colliders: [{type: plane}]}"}) {
        INFO(brake);
        Rig rig(
            oneParticle("velocity: [3, 0, 0], size: 0.5", brake, "render: {facing: stretched, stretch_by_speed: 1}"));
        CHECK_NEAR(rig.play(0.05).drawn().at(0).rotation, -90, 1);
        CHECK_LT(glm::length(rig.play(2.01, 100).only().velocity), 1e-6);
        CHECK_NEAR(rig.drawn().at(0).rotation, -90, 1);
        CHECK_NEAR(rig.drawn().at(0).size, glm::vec2(0.5), 1e-3);
    }
}

TEST_CASE("three angles on a quad get a warning, in any form") {
    const auto messageFor = [](const std::string& keys) {
        return parseEffect("version: 1\nemitters:\n  - " + keys).message();
    };
    for (const std::string value : {"[10, 20, 30]", "{min: [0, 0, 0], max: [0, 90, 0]}",
                                    "{pick: [[0, 0, 5], [5, 0, 0]]}", "{curve: [[0, [0, 0, 0]], [1, [9, 0, 0]]]}"}) {
        for (const std::string key : {"rotation", "spin"}) {
            const std::string start = fmt::format("duration: 1\n    start: {{{}: {}}}", key, value);
            checkContains(messageFor(start), ":4:");
            checkContains(messageFor(start), fmt::format("the other two angles of '{}' do nothing", key));
            CHECK_EQ(messageFor(start + "\n    render: {mesh: 'builtin:cube'}"), "");
        }
    }
    CHECK_EQ(messageFor("start: {rotation: [0, 0, 30], spin: [-90, 90]}"), "");
}

TEST_CASE("drawing calls the host's ray caster only if the game allows it") {
    for (const bool isAllowed : {false, true}) {
        Rig rig(oneParticle("velocity: [60, 0, 0]", "{type: collision, scene: true, bounce: 0}"), glm::mat4(1),
                {.castsRaysBetweenTicks = isAllowed});
        int calls = 0;
        rig.world.setRayCaster([&calls](std::span<const Ray> rays, std::span<RayHit> hits) {
            calls++;
            const Ray& ray = rays.front();
            if (ray.to.x > 1.25F) hits.front() = {(1.25F - ray.from.x) / (ray.to.x - ray.from.x), {-1, 0, 0}};
        });
        rig.world.update(1.5 / 60);
        const int inUpdate = calls;
        CHECK_NEAR(rig.drawn().at(0).position.x, isAllowed ? 1.25 : 1.5, 1e-3);
        CHECK(rig.world.bounds(rig.handle));
        CHECK_EQ(calls > inUpdate, isAllowed);
    }
}
