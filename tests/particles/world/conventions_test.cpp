#include <glm/gtc/matrix_transform.hpp>

#include "support/conventions.h"

namespace test {
namespace {

TEST_CASE("under each convention, a moving effect has the usual one's hash, and its particles in the host's units") {
    const Effect effect = projectEffect("assets/effects/fireball.effect.yaml");
    for (const Convention& convention : conventions()) {
        INFO(convention.name);
        Rig usual(effect, at({1, 2, 0}), convention.usualSettings());
        Rig other(effect, convention.transform(at({1, 2, 0})), convention.settings);
        CHECK(usual.world.setPoint(usual.handle, "target", {4, 1, -2}));
        CHECK(other.world.setPoint(other.handle, "target", convention.point({4, 1, -2})));
        const glm::mat4 moved = at({2, 2.5F, 0.5F}) * turned(40, {1, 2, 3});
        usual.world.setTransform(usual.handle, moved);
        other.world.setTransform(other.handle, convention.transform(moved));
        const std::vector<Particle> expected = usual.play(0.6).particles();
        const std::vector<Particle> found = other.play(0.6).particles();
        CHECK_EQ(other.world.hash(), usual.world.hash());
        REQUIRE((expected.size() > 10 && found.size() == expected.size()));
        CHECK_NEAR(found.back().position, convention.point(expected.back().position), 1e-3);
        CHECK_NEAR(found.back().velocity, convention.point(expected.back().velocity), 1e-3);
        CHECK_NEAR(found.back().size, expected.back().size * convention.factors.x, 1e-4);
        CHECK_NEAR(other.world.info(other.handle).value().transform[3], convention.transform(moved)[3], 1e-4);
        const Box bounds = other.world.bounds(other.handle).value();
        CHECK_EQ(glm::clamp(found.back().position, bounds.min, bounds.max), found.back().position);
    }
}

TEST_CASE("no effect of the library takes y = 0 for the ground, which in pixels is the top of the screen") {
    const WorldSettings pixels{.pixelsPerMetre = 32};
    for (const auto& file : std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/assets/effects")) {
        INFO(file.path().filename().string());
        const Effect effect = loadEffect(file.path()).value();
        struct Reach {
            float top = 0;
            float bottom = 0;
            float count = 0;
        };
        const auto reachAt = [&](float y) {
            Rig rig(effect, at({400, y, 0}), pixels);
            rig.world.setPoint(rig.handle, "target", {500, y, 0});
            Reach reach;
            for (int moment = 0; moment < 12; moment++) {
                for (const Particle& particle : rig.play(0.1).particles()) {
                    reach.top = std::min(reach.top, particle.position.y - y);
                    reach.bottom = std::max(reach.bottom, particle.position.y - y);
                    reach.count++;
                }
            }
            return reach;
        };
        // Turbulence differs from place to place.
        const Reach expected = reachAt(0);
        const Reach found = reachAt(1000);
        const float margin = 0.25F * (expected.bottom - expected.top) + 1;
        CHECK_NEAR(found.top, expected.top, margin);
        CHECK_NEAR(found.bottom, expected.bottom, margin);
        CHECK_NEAR(found.count, expected.count, 0.03F * expected.count);
    }
}

TEST_CASE("in a world in pixels things fall towards +Y, and a left-handed one has forward along +Z") {
    Rig flat(oneParticle("", "{type: acceleration, value: [0, -10, 0]}"), at({100, 50, 0}), {.pixelsPerMetre = 32});
    CHECK_NEAR(flat.play(1).only().position, glm::vec3(100, 50 + 32 * 5, 0), 3);
    Rig left(oneParticle("velocity: [0, 0, -2]"), glm::mat4(1), {.isLeftHanded = true});
    CHECK_NEAR(left.play(1).only().position, glm::vec3(0, 0, 2), 1e-4);
}

TEST_CASE("colliders, the ray caster, force fields, emitting by hand and events are in the host's axes and units") {
    const Effect effect = emitterOf(
        "start: {lifetime: 9}, affectors: [{type: world_forces}, {type: collision, scene: true, kill: true}]");
    for (const Convention& convention : conventions()) {
        const glm::vec3 way = glm::normalize(glm::vec3(2, 1, 2));
        const glm::vec3 hostWay = glm::normalize(convention.point(way));
        const float metre = convention.factors.x;
        for (const std::string_view solid : {"plane", "sphere", "mesh", "ray caster"}) {
            INFO(convention.name, ", ", solid);
            Rig rig(effect, glm::mat4(1), convention.settings, {.events = {.collisions = true}});
            World& world = rig.world;
            if (solid == "plane") world.add(Collider::plane(hostWay * (3 * metre), -hostWay));
            if (solid == "sphere") world.add(Collider::sphere({0, 0, 0}, metre), at(hostWay * (4 * metre)));
            const glm::vec3 across = glm::normalize(glm::cross(hostWay, {1, 0, 0})) * metre;
            const glm::vec3 middle = hostWay * (3 * metre);
            if (solid == "mesh")
                world.add(Collider::mesh({.positions = {middle + across, middle - across + glm::cross(hostWay, across),
                                                        middle - across - glm::cross(hostWay, across)},
                                          .indices = {0, 1, 2}}));
            if (solid == "ray caster") {
                world.setRayCaster([&](std::span<const Ray> rays, std::span<RayHit> hits) {
                    for (std::size_t i = 0; i < rays.size(); i++)
                        hits[i] = {(3 * metre - glm::dot(rays[i].from, hostWay)) /
                                       glm::dot(rays[i].to - rays[i].from, hostWay),
                                   -hostWay};
                });
            }
            // From 1 m at 1 m/s, with 2 m/s² it reaches 3 m after a second.
            world.add(ForceField{ForceField::Type::Push, hostWay, 2 * metre});
            const ParticleDef thrown{.position = hostWay * metre, .velocity = hostWay * metre};
            world.emit(rig.handle, {&thrown, 1});
            rig.play(1.5);
            REQUIRE_FALSE(rig.events.empty());
            CHECK_NEAR(rig.events[0].time, 1, 0.02);
            CHECK_NEAR(rig.events[0].particle.position / metre, hostWay * 3.0F, 0.01);
            CHECK_NEAR(rig.events[0].normal, -hostWay, 1e-3);
        }
    }
}

TEST_CASE("shifting the origin of a world in pixels moves its particles by that many pixels") {
    Rig rig(oneParticle(""), at({100, 50, 0}), {.pixelsPerMetre = 32});
    rig.play(0.1).world.shiftOrigin({64, 16, 0});
    CHECK_NEAR(rig.only().position, glm::vec3(36, 34, 0), 1e-4);
}

TEST_CASE("the overlay stays in the screen's pixels under any convention") {
    Rig rig(oneParticle("size: 8", "", "channel: overlay"), at({100, 50, 0}),
            {.unitsPerMetre = 100, .isLeftHanded = true});
    CHECK_NEAR(rig.play(0.1).only().position, glm::vec3(100, 50, 0), 1e-4);
    CHECK_EQ(rig.only().size, 8);
}

TEST_CASE("a view that can't work gets one warning with the cause, and a snapshot of another world gets one too") {
    const auto warningsFor = [](const View& view) {
        std::string said;
        Rig rig(oneParticle(""), glm::mat4(1),
                {.onWarning = [&said](const Diagnostic& each) { said += each.message + '\n'; }});
        for (int frame = 0; frame < 2; frame++) static_cast<void>(rig.play(0.1).drawn(view));
        return said;
    };
    const View good = viewFrom({0, 0, 5});
    CHECK_EQ(warningsFor(good), "");
    CHECK_EQ(warningsFor({scaled({2, 2, 0}), good.projection}),
             "a view can't work, since its view matrix is flat; a 2D one needs a z scale of 1\n");
    checkContains(warningsFor({good.view, glm::mat4(0)}), "no width or no height");
    checkContains(warningsFor({good.view * forever, good.projection}), "no number");
    const View side = viewFrom({5, 0, 0});
    checkContains(warningsFor({glm::mat4(1), side.projection * side.view}), "turns the camera too");

    std::string said;
    World world({.onWarning = [&said](const Diagnostic& each) { said = each.message; }});
    world.restore(World().snapshot());
    checkContains(said, "of another world");
}

}  // namespace
}  // namespace test
