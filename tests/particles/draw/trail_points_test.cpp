#include "support/support.h"

using namespace test;

namespace {

using Path = std::vector<glm::vec3>;

/// Each from its head.
std::vector<Path> pathsOf(const World& world, glm::vec3 middle = glm::vec3(0)) {
    DrawList list;
    list.build(world, flatViewFrom(middle + glm::vec3(0, 0, 500), middle, 1000));
    std::vector<Path> paths;
    for (const TrailPoint& point : list.trailPoints()) {
        if (point.startsTrail != 0) paths.emplace_back();
        paths.back().push_back(point.position);
    }
    return paths;
}

Path onlyPath(const World& world) {
    const std::vector<Path> paths = pathsOf(world);
    REQUIRE_EQ(paths.size(), 1);
    return paths.front();
}

float lengthOf(const Path& path) {
    float length = 0;
    for (std::size_t i = 1; i < path.size(); i++) length += glm::distance(path[i - 1], path[i]);
    return length;
}

/// One particle that rides on the node, and a point that leaves a ribbon.
std::array<Effect, 2> followers() {
    return {oneParticle("", "", "space: local, trail: {lifetime: 0.25}"),
            emitterOf("emission: {rate: 25}, trail: {mode: ribbon, lifetime: 0.25}")};
}

void drive(Rig& rig, double seconds, double fps, glm::vec3 from) {
    rig.world.teleport(rig.handle, at(from));
    rig.play(seconds, fps,
             [&](double time) { rig.world.setTransform(rig.handle, at(from + glm::vec3(200 * time, 0, 0))); });
}

}  // namespace

TEST_CASE("a new trail starts where its particle was born, with no vertex at the origin") {
    Rig rig(emitterOf("emission: {rate: 37}, start: {lifetime: 0.3, velocity: [0, 10, 0]}, trail: {}"),
            at({50, 20, 0}));
    rig.play(1, 144, [&rig](double) {
        for (const Path& path : pathsOf(rig.world)) {
            CHECK_NEAR(path.back(), glm::vec3(50, 20, 0), 1e-4);
            CHECK_NEAR(lengthOf(path), path.front().y - 20, 1e-3);
        }
    });
    CHECK_GE(pathsOf(rig.world).size(), 10);
}

TEST_CASE("a trail is as long as the way of its lifetime, at any frame rate and tick rate") {
    for (const double fps : {15.0, 60.0, 144.0, 240.0}) {
        for (const std::string rate : {"20", "60", "240"}) {
            for (const double lifetime : {0.01, 0.4, 3.0}) {
                Rig rig(oneParticle("velocity: [10, 0, 0]", "",
                                    "tick_rate: " + rate + ", trail: {lifetime: " + std::to_string(lifetime) + "}"));
                rig.play(4, fps).play(0.2, fps,
                                      [&](double) { CHECK_NEAR(lengthOf(onlyPath(rig.world)), 10 * lifetime, 2e-3); });
            }
        }
    }
}

TEST_CASE("a trail follows a curved way, with points min_distance apart, and shrinks to nothing at rest") {
    Rig thrown(oneParticle("velocity: [5, 5, 0]", "{type: acceleration, value: [0, -10, 0]}",
                           "trail: {lifetime: 2, min_distance: 0.5}"));
    const Path arc = onlyPath(thrown.play(1).world);
    for (const glm::vec3 point : arc) CHECK_NEAR(point.y, point.x - point.x * point.x / 5, 1e-4);
    for (std::size_t i = 2; i < arc.size(); i++) CHECK_NEAR(glm::distance(arc[i - 1], arc[i]), 0.65, 0.15);

    Rig resting(
        oneParticle("velocity: [5, 0, 0]", "{type: drag, value: 20}", "trail: {lifetime: 0.2, min_distance: 0}"));
    CHECK_GT(lengthOf(onlyPath(resting.play(0.1).world)), 0.2);
    for (const Path& path : pathsOf(resting.play(2).world)) CHECK_LT(lengthOf(path), 1e-3);
}

TEST_CASE("the head of a trail or a ribbon touches a fast emitter in every frame") {
    for (const Effect& effect : followers()) {
        for (const double fps : {30.0, 144.0}) {
            Rig rig(effect);
            drive(rig, 0.5, fps, glm::vec3(0));
            for (int frame = 1; frame < 20; frame++) {
                const glm::vec3 place(100 + 200 * frame / fps, 0, 0);
                rig.world.setTransform(rig.handle, at(place));
                rig.world.update(1 / fps);
                CHECK_NEAR(onlyPath(rig.world).front(), place, 1e-3);
                CHECK_NEAR(lengthOf(onlyPath(rig.world)), 50, 1e-2);
            }
        }
    }
}

TEST_CASE("no trail or ribbon runs along a teleport") {
    for (const Effect& effect : followers()) {
        Rig rig(effect);
        drive(rig, 0.5, 60, glm::vec3(0));
        drive(rig, 0.1, 60, {0, 300, 0});
        const std::vector<Path> paths = pathsOf(rig.world);
        CHECK_FALSE(paths.empty());
        for (const Path& path : paths) CHECK_NEAR(path.front().y, path.back().y, 1e-3);
    }
}

TEST_CASE("with `space: local` a trail follows the node too") {
    Rig rig(oneParticle("velocity: [0, 4, 0]", "", "space: local, trail: {space: local}"));
    drive(rig, 1, 60, glm::vec3(0));
    CHECK_NEAR(onlyPath(rig.world).back(), glm::vec3(200, 2, 0), 1e-3);
}

TEST_CASE("each parent gets a ribbon of its own") {
    Rig rig(
        effectOf("{emission: {bursts: [{count: 5}]}, shape: {type: sphere, radius: 0}, start: {speed: 10, lifetime: "
                 "9}, sub_emitters: [{when: attached, emitter: tail}]},"
                 "{name: tail, emission: {rate: 100}, start: {lifetime: 0.5}, trail: {mode: ribbon}}"));
    const std::vector<Path> paths = pathsOf(rig.play(1).world);
    CHECK_EQ(paths.size(), 5);
    for (const Path& path : paths) CHECK_NEAR(lengthOf(path), 4.9, 0.11);
}

TEST_CASE("after the origin shifts by 10 km, trails are where they were on screen") {
    const glm::vec3 far(10000, 0, 0);
    for (const Effect& effect : {followers()[0], followers()[1], oneParticle("velocity: [0, 9, 0]", "", "trail: {}")}) {
        Rig rig(effect);
        drive(rig, 0.5, 60, far);
        const Path before = pathsOf(rig.world, far).at(0);
        rig.world.shiftOrigin(far);
        const Path after = onlyPath(rig.world);
        CHECK_NEAR(after.front(), before.front() - far, 2e-3);
        CHECK_NEAR(after.back(), before.back() - far, 2e-3);
        CHECK_NEAR(lengthOf(after), lengthOf(before), 1e-2);
    }
}

TEST_CASE("the bounds hold trails and ribbons with their width, pivoted quads, and meshes") {
    for (const std::string trail : {"{width: 3}", "{mode: ribbon, width: 3}"}) {
        Rig rig(emitterOf("emission: {rate: 3}, start: {velocity: [0, 40, 0]}, trail: " + trail));
        drive(rig, 0.9, 144, glm::vec3(0));
        const Box box = rig.world.bounds(rig.handle).value();
        for (const Path& path : pathsOf(rig.world)) {
            for (const glm::vec3 point : path) CHECK(glm::clamp(point, box.min + 1.5F, box.max - 1.5F) == point);
        }
        CHECK_FALSE(pathsOf(rig.world).empty());
    }
    for (const auto& [render, reach] :
         {std::pair("pivot: [0, -2]", 2.55F), std::pair("mesh: 'builtin:cube'", 0.866F)}) {
        Rig rig(oneParticle("size: 1", "", std::string("render: {") + render + "}"));
        CHECK_GE(rig.play(0.1).world.bounds(rig.handle).value().max.x, reach);
    }
}

TEST_CASE("a trail is drawn while only its tail is in sight, and culled after that") {
    Rig rig(oneParticle("velocity: [10, 0, 0]", "", "trail: {lifetime: 1}"));
    DrawList list;
    list.build(rig.play(1).world, flatViewFrom({0, 0, 5}));
    CHECK((list.billboards().empty() && !list.trailPoints().empty()));
    list.build(rig.play(0.5).world, flatViewFrom({0, 0, 5}));
    CHECK(list.batches().empty());
}

TEST_CASE("trails come back with a snapshot, are the same on any number of threads, and outlast an edit") {
    const std::string sparks =
        "emission: {rate: 9000}, max_particles: 20000, shape: {type: sphere}, start: {speed: 5, lifetime: [0.1, 2]}, "
        "trail: {lifetime: ";
    Rig rig(emitterOf(sparks + "0.1}"));
    const Snapshot snapshot = rig.play(1).world.snapshot();
    const std::vector<Path> paths = pathsOf(rig.play(0.5).world);
    rig.world.restore(snapshot);
    CHECK(pathsOf(rig.play(0.5).world) == paths);
    CHECK(pathsOf(Rig(rig.effect, glm::mat4(1), {.threads = 3}).play(1.5, 30).world) == paths);

    Rig one(oneParticle("velocity: [10, 0, 0]", "", "trail: {lifetime: 0.5}"));
    one.play(1).world.reconfigure(one.handle, oneParticle("", "", "trail: {lifetime: 0.2}"));
    CHECK_NEAR(lengthOf(onlyPath(one.world)), 2, 1e-3);
}
