#include <fmt/format.h>

#include "support/support.h"

using namespace test;

namespace {

/// After t seconds it is at (0, 0, t), turned by 90 t degrees about z, and of size 1 + t.
std::string hubWith(const std::string& link, double lifetime = 4) {
    return fmt::format(
        "{{name: hub, emission: {{bursts: [{{count: 1}}]}}, start: {{lifetime: {0}, size: 1, velocity: [0, 0, 1], "
        "spin: 90}}, "
        "affectors: [{{type: scale_over_life, value: [[0, 1], [1, {1}]]}}], sub_emitters: [{{{2}}}]}}, ",
        lifetime, 1 + lifetime, link);
}

/// One particle of size 0.5, a metre along x.
std::string moonWith(const std::string& keys, const std::string& name = "moon") {
    return fmt::format(
        "{{name: {}, offset: [1, 0, 0], emission: {{bursts: [{{count: 1}}]}}, start: {{lifetime: 9, size: 0.5}}, "
        "{}}}, ",
        name, keys);
}

const std::string atBirth = "emitter: moon, when: birth";

}  // namespace

TEST_CASE("a child in its parent's space follows as that moves, turns and grows") {
    const Particle moon = Rig(effectOf(hubWith(atBirth) + moonWith("space: parent"))).play(1).only("moon");
    CHECK_NEAR(moon.position, glm::vec3(0, 2, 1), 1e-4);
    CHECK_NEAR(moon.size, 1, 1e-4);
}

TEST_CASE("a child takes what it doesn't follow once, in the tick of its birth") {
    const auto placeWith = [](const std::string& follow) {
        return Rig(effectOf(hubWith(atBirth) + moonWith("space: parent, follow: " + follow)))
            .play(1)
            .only("moon")
            .position;
    };
    // The parent's rotation and size are known at the end of that tick.
    const float size = 1 + 1.0F / 60;
    const glm::vec3 way(std::cos(glm::radians(1.5F)), std::sin(glm::radians(1.5F)), 0);
    CHECK_NEAR(placeWith("[]"), way * size, 1e-4);
    CHECK_NEAR(placeWith("[position]"), way * size + glm::vec3(0, 0, 1), 1e-4);
    CHECK_NEAR(placeWith("[rotation]"), glm::vec3(0, size, 0), 1e-4);
    CHECK_NEAR(placeWith("[scale]"), way * 2.0F, 1e-4);
}

TEST_CASE("a child that ignores its parent's rotation or size has the effect's") {
    const auto moonThat = [](const std::string& key) {
        const Effect effect = effectOf(hubWith(atBirth) + moonWith("space: parent, " + key + ": true"));
        return Rig(effect, turned(180, {0, 0, 1}) * scaled(glm::vec3(3))).play(1).only("moon");
    };
    CHECK_NEAR(moonThat("ignore_rotation").position, glm::vec3(-6, 0, 3), 1e-3);
    CHECK_NEAR(moonThat("ignore_scale").position, glm::vec3(0, -3, 3), 1e-3);
    CHECK_NEAR(moonThat("ignore_scale").size, 1.5, 1e-4);
}

TEST_CASE("frames nest: a grandchild goes with both of its ancestors, and with the node") {
    const Effect effect =
        effectOf(hubWith(atBirth) + moonWith("space: parent, sub_emitters: [{emitter: leaf, when: birth}]") +
                 moonWith("space: parent", "leaf"));
    const Particle leaf = Rig(effect, at({5, 0, 0}) * scaled(glm::vec3(2))).play(1).only("leaf");
    CHECK_NEAR(leaf.position, glm::vec3(5, 6, 2), 1e-3);
    CHECK_NEAR(leaf.size, 1, 1e-4);
}

TEST_CASE("a child is drawn in its parent's frame between ticks too") {
    Rig rig(effectOf(hubWith(atBirth) + moonWith("space: parent, render: {layer: 1}")), glm::mat4(1), {.tickRate = 10});
    const std::vector<Billboard> drawn = rig.play(0.55, 20).drawn();
    REQUIRE_EQ(drawn.size(), 2);
    const float angle = glm::radians(0.55F * 90);
    CHECK_NEAR(drawn[1].position, glm::vec3(1.55F * std::cos(angle), 1.55F * std::sin(angle), 0.55F), 0.03);
}

TEST_CASE("an orphan keeps the last frame, unless it dies with its parent") {
    Rig orphan(effectOf(hubWith(atBirth, 1) + moonWith("space: parent")));
    const glm::vec3 last = orphan.play(1.1).only("moon").position;
    CHECK_NEAR(last, glm::vec3(0, 2, 1), 0.07);
    CHECK_NEAR(orphan.play(1).only("moon").position, last, 1e-6);
    for (const char* space : {"space: parent", "space: world"}) {
        Rig bound(effectOf(hubWith(atBirth + ", dies_with_parent: true", 1) + moonWith(space)));
        CHECK_EQ(bound.play(0.95).counts("moon").alive, 1);
        CHECK_EQ(bound.play(0.1).counts("moon").alive, 0);
    }
}

TEST_CASE("inherit_rotation turns a child once") {
    Rig rig(effectOf(hubWith("emitter: moon, when: death, inherit_rotation: true", 1) + moonWith("")));
    CHECK_NEAR(rig.play(2).only("moon").position, glm::vec3(0, 1, 1), 1e-3);
}

TEST_CASE("a nested effect plays whole at each event, after its delay, and never by itself") {
    const TempFolder folder;
    folder.write("pop.effect.yaml",
                 "emitters: [{name: flash, emission: {bursts: [{count: 1}]}, start: {lifetime: 9}}, "
                 "{name: dust, delay: 0.5, emission: {bursts: [{count: 3}]}, start: {lifetime: 9}}]");
    Rig rig(
        loadEffect(
            folder.write(
                "shells.effect.yaml",
                "emitters: [{name: shell, emission: {bursts: [{count: 2}]}, start: {lifetime: 1, velocity: [2, 0, 0]}, "
                "sub_emitters: [{emitter: pop, when: death}]}, {name: pop, file: pop.effect.yaml, delay: 0.25, offset: "
                "[0, 1, 0]}]"))
            .value());
    CHECK_EQ(rig.play(1.2).counts().spawned, 2);
    CHECK_EQ(rig.play(0.5).counts().alive, 2);
    CHECK_EQ(rig.play(0.1).counts().alive, 8);
    for (const Particle& one : rig.particles()) CHECK_NEAR(one.position, glm::vec3(2, 1, 0), 1e-4);
}

TEST_CASE("a nested effect that plays by itself waits for its delay") {
    Rig rig(effectOf(fmt::format("{{file: '{}/tests/support/smoke.effect.yaml', delay: 1}}", MOTE_SOURCE_DIR)));
    CHECK_EQ(rig.play(0.95).counts().spawned, 0);
    CHECK_NEAR(rig.play(1).counts().spawned, 10, 1);
}

TEST_CASE("an effect that is sorted as one draws its emitters in the file's order, wherever its middle sorts") {
    const auto sizesWith = [](const std::string& top) {
        const auto at = [](int z, int size) {
            return fmt::format("{{offset: [0, 0, {}], emission: {{bursts: [{{count: 1}}]}}, start: {{size: {}}}}}, ", z,
                               size);
        };
        Rig rig(effectOf(at(2, 1) + at(-2, 2), top));
        rig.world.spawn(effectOf(at(1, 3) + at(-1, 4)));
        std::string sizes;
        for (const Billboard& one : rig.play(0.1).drawn()) sizes += fmt::format("{:.0f}", one.size.x);
        return sizes;
    };
    CHECK_EQ(sizesWith(""), "2431");
    CHECK_EQ(sizesWith("sort_as_one: true"), "4123");
}
