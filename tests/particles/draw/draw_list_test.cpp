#include "support/support.h"

using namespace test;

TEST_CASE("all emitters are sorted together: by distance in perspective, and by depth without") {
    const std::string cloud = "{emission: {bursts: [{count: 3000}]}, shape: {type: sphere, radius: 5}}";
    Rig rig(effectOf(cloud + "," + cloud));
    const glm::vec3 eye(3, 4, 20);
    const std::vector<Billboard> near = rig.play(0.1).drawn(viewFrom(eye));
    CHECK_EQ(near.size(), 6000);
    CHECK(std::is_sorted(near.begin(), near.end(), [eye](const Billboard& a, const Billboard& b) {
        return glm::distance(a.position, eye) > glm::distance(b.position, eye) + 1e-5F;
    }));

    // With a near plane behind the eye, depths have both signs.
    View flat = flatViewFrom({0, 0, 0}, {0, 0, -1}, 9);
    flat.projection[3][2] = 0;
    const std::vector<Billboard> level = rig.drawn(flat);
    CHECK_EQ(level.size(), 6000);
    CHECK(std::is_sorted(level.begin(), level.end(),
                         [](const Billboard& a, const Billboard& b) { return a.position.z < b.position.z; }));
}

TEST_CASE("particles at equal depth stay in the order of their birth while others die") {
    Rig rig(
        emitterOf("duration: 10, emission: {rate: 900}, shape: {type: box, plane: xy}, start: {lifetime: [0.1, 1], "
                  "size: [[0, 1], [1, 11]]}"));
    rig.play(1).play(0.5, 144, [&rig](double) {
        const std::vector<Billboard> quads = rig.drawn();
        CHECK_GT(quads.size(), 400);
        CHECK(std::is_sorted(quads.begin(), quads.end(),
                             [](const Billboard& a, const Billboard& b) { return a.size.x < b.size.x; }));
    });
}

TEST_CASE("what is out of sight is culled, but not a quad that reaches in") {
    Rig rig(emitterOf("name: a"));
    rig.world.emit(rig.handle, std::array<ParticleDef, 3>{{{.position = glm::vec3(1.4, 0, 0), .size = 1},
                                                           {.position = glm::vec3(3, 0, 0), .size = 1},
                                                           {.position = glm::vec3(0, 0, 9), .size = 1}}});
    const std::vector<Billboard> quads = rig.drawn(flatViewFrom({0, 0, 5}));
    REQUIRE_EQ(quads.size(), 1);
    CHECK_EQ(quads.front().position.x, 1.4F);
}

TEST_CASE("a stretched quad points along its way on the screen, and grows by it") {
    const Billboard quad =
        Rig(oneParticle("velocity: [-3, 3, 50], size: 1", "", "render: {facing: stretched, stretch_by_speed: 0.5}"))
            .play(0.1)
            .drawn()
            .at(0);
    CHECK_NEAR(quad.rotation, 45, 1e-3);
    CHECK_NEAR(quad.size, glm::vec2(1, 1 + 1.5 * std::sqrt(2)), 1e-5);
}

TEST_CASE("a list outlives its world and its effect") {
    DrawList list;
    list.build(Rig(oneParticle("color: '#ff800040'", "", "render: {intensity: 3}")).play(0.1).world,
               viewFrom({0, 0, 5}));
    REQUIRE_EQ(list.billboards().size(), 1);
    CHECK_EQ(list.billboards().front().color, 0x400080ffU);
    CHECK_EQ(list.styles()[list.looks()[list.billboards().front().look].style].render->intensity, 3);
}
