#include <fmt/format.h>

#include "allocation_count.h"
#include "support/support.h"

using namespace test;

namespace {

/// One particle, which its size names.
std::string marker(int name, float z, const std::string& render = "", const std::string& more = "") {
    return fmt::format(
        "{{offset: [0, 0, {}], emission: {{bursts: [{{count: 1}}]}}, start: {{size: {}}}, render: {{{}}}, {}}},", z,
        name, render, more);
}

struct Listed {
    explicit Listed(const World& world, const View& view = viewFrom({0, 0, 50})) { list.build(world, view); }
    explicit Listed(const std::string& emitters) : Listed(Rig(effectOf(emitters)).play(0.5).world) {}

    /// The sizes in order, with a bar between batches and a T for trails.
    [[nodiscard]] std::string order() const {
        std::string text;
        for (const Batch& batch : list.batches()) {
            if (!text.empty()) text += '|';
            if (batch.geometry == Batch::Geometry::Trails) {
                text += 'T';
                continue;
            }
            for (const Billboard& quad : list.billboards().subspan(batch.first, batch.count))
                text += std::to_string(std::lround(quad.size.x));
        }
        return text;
    }

    DrawList list;
};

}  // namespace

TEST_CASE("a higher layer comes after every lower one, however far away, in the same batch") {
    CHECK_EQ(Listed(marker(4, -900, "layer: 2") + marker(2, 0) + marker(3, 5) + marker(1, 20, "layer: -1")).order(),
             "1234");
}

TEST_CASE("sort_bias moves an emitter's particles forward by that many metres") {
    CHECK_EQ(Listed(marker(2, 0, "sort_bias: 1.1") + marker(1, 1) + marker(3, 1.2F)).order(), "123");
    CHECK_EQ(Listed(marker(3, 0, "sort_bias: 99") + marker(2, 1) + marker(1, 2, "sort_bias: -1.1, sort: none")).order(),
             "123");
}

TEST_CASE("oldest_first and newest_first order an emitter by age, as one block among the rest") {
    const auto orderWith = [](const std::string& sort) {
        // Sizes 1 to 5, each further away than the one before.
        return Listed(marker(8, -3) + marker(9, 3) + marker(7, 0.5F) +
                      "{duration: 0.5, emission: {rate: 10}, start: {size: [[0, 1], [1, 6]], velocity: [0, 0, 2]}, "
                      "render: {sort: " +
                      sort + "}}")
            .order();
    };
    CHECK_EQ(orderWith("depth"), "85473219");
    CHECK_EQ(orderWith("oldest_first"), "81234579");
    CHECK_EQ(orderWith("newest_first"), "85432179");
    CHECK_EQ(orderWith("none"), "81234579");
}

TEST_CASE("the particles of one burst are oldest and newest by their ids") {
    for (const bool oldestFirst : {true, false}) {
        Rig rig(emitterOf(fmt::format("render: {{sort: {}}}", oldestFirst ? "oldest_first" : "newest_first")));
        rig.world.emit(rig.handle,
                       std::array<ParticleDef, 4>{{{.lifetime = 0.1F}, {.size = 1}, {.size = 2}, {.size = 3}}});
        CHECK_EQ(Listed(rig.play(0.5).world).order(), oldestFirst ? "123" : "321");
    }
}

TEST_CASE("meshes, materials and trails split the batch at their depth, and the other passes stand apart") {
    const std::string around = marker(1, -2) + marker(3, 2);
    CHECK_EQ(Listed(around + marker(2, 0, "mesh: 'builtin:cube'")).order(), "1|2|3");
    CHECK_EQ(Listed(around + marker(2, 0, "material: {}")).order(), "1|2|3");
    CHECK_EQ(Listed(around + marker(2, 0, "", "trail: {}, affectors: [{type: acceleration}]")).order(), "12|T|3");
    CHECK_EQ(Listed(marker(5, 0, "layer: -5", "channel: overlay") + marker(4, -9, "distortion: 1") + around +
                    marker(2, 9, "blend: opaque"))
                 .order(),
             "2|13|4|5");
}

TEST_CASE("a layer that only adds light isn't sorted or split, and one particle that covers changes that") {
    const std::string glows =
        marker(3, 2, "glow: true") + marker(2, 0, "glow: true, mesh: 'builtin:cube'") + marker(1, -2, "blend: one_one");
    CHECK_EQ(Listed(glows).order(), "31|2");
    CHECK_EQ(Listed(glows + marker(4, 4)).order(), "1|2|34");
}

TEST_CASE("emitters at equal depth keep their order from frame to frame, as blocks or not") {
    const std::string sheet =
        "emission: {rate: 200}, shape: {type: box, plane: xy}, start: {lifetime: [0.1, 0.4], size: ";
    Rig rig(
        effectOf(fmt::format("{{{0}1}}, render: {{sort: oldest_first}}}}, {{{0}2}}}}, {{{0}3}}, render: {{sort: "
                             "newest_first}}}}, {{{0}4}}}}",
                             sheet)));
    rig.play(0.5).play(0.5, 144, [&rig](double) {
        const std::string order = Listed(rig.world, flatViewFrom({0, 0, 5})).order();
        CHECK((std::is_sorted(order.begin(), order.end()) && order.front() == '1' && order.back() == '4'));
    });
}

TEST_CASE("fixed bounds cull an emitter as a whole") {
    CHECK_EQ(Listed(marker(1, 0, "", "bounds: {min: [900, -1, -1], max: [999, 1, 1]}") +
                    marker(2, 0, "", "bounds: {min: [9, -1, -1], max: [999, 1, 1]}"))
                 .order(),
             "2");
}

TEST_CASE("a few particles are a light each, and a cloud is one light with all their strength, in sight or not") {
    Rig pair(emitterOf("start: {size: 0.2}, render: {light: 3}"));
    pair.world.emit(pair.handle,
                    std::array<ParticleDef, 2>{{{.position = glm::vec3(1, 0, 99), .color = Color{1, 0.5F, 0, 0.5F}},
                                                {.position = glm::vec3(9, 0, 99)}}});
    const Listed apart(pair.world);
    REQUIRE_EQ(apart.list.lights().size(), 2);
    CHECK(apart.list.billboards().empty());
    CHECK_NEAR(apart.list.lights()[0].position, glm::vec3(1, 0, 99), 1e-5);
    CHECK_NEAR(apart.list.lights()[0].color, glm::vec3(1.5, 1.5 * 0.214, 0), 1e-3);
    CHECK_NEAR(apart.list.lights()[0].radius, 0.1, 1e-4);

    const Listed cloud(
        "{offset: [0, 2, 0], emission: {bursts: [{count: 2000}]}, shape: {type: sphere, radius: 1, from: surface}, "
        "start: {size: 0}, render: {light: 0.01}}");
    REQUIRE_EQ(cloud.list.lights().size(), 1);
    CHECK_NEAR(cloud.list.lights()[0].position, glm::vec3(0, 2, 0), 0.06);
    CHECK_NEAR(cloud.list.lights()[0].color, glm::vec3(20), 1e-3);
    CHECK_NEAR(cloud.list.lights()[0].radius, 1, 0.01);
}

TEST_CASE("a list has room for any library effect's lights, trails and batches as they come and go") {
    for (const auto& entry : std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/assets/effects")) {
        if (!entry.path().string().ends_with(".effect.yaml")) continue;
        INFO(entry.path());
        Rig rig(loadEffect(entry.path()).value());
        const View view = viewFrom({0, 5, 60});
        DrawList list;
        list.build(rig.play(4).world, view);
        std::uint64_t allocations = 0;
        for (int frame = 0; frame < 200; frame++) {
            rig.world.update(1.0 / 20);
            const std::uint64_t before = cli::allocationCount();
            list.build(rig.world, view);
            allocations += cli::allocationCount() - before;
        }
        CHECK_EQ(allocations, 0);
    }
}

TEST_CASE("a steady frame allocates nothing, whatever is drawn") {
    const std::string stream = "emission: {rate: 300}, shape: {type: sphere}, start: {speed: 2}, ";
    Rig rig(effectOf(fmt::format(
        "{{{0}trail: {{}}}}, {{{0}trail: {{mode: ribbon}}, render: {{texture: 'builtin:smoke', light: 1, sort: "
        "oldest_first}}}},"
        "{{{0}render: {{mesh: 'builtin:cube', material: {{uniforms: {{a_uniform_with_a_long_name: 1}}}}}}}}",
        stream)));
    rig.world.setTexture(rig.handle, "builtin:flake");
    DrawList list;
    const std::array lights{Light{}};
    View view = viewFrom({0, 0, 20});
    view.lights = lights;
    std::uint64_t before = 0;
    for (int frame = 0; frame < 600; frame++) {
        if (frame == 300) before = cli::allocationCount();
        rig.world.setUniform(rig.handle, "a_uniform_with_a_long_name", frame);
        rig.world.update(1.0 / 144);
        list.build(rig.world, view);
    }
    CHECK_EQ(cli::allocationCount(), before);
    CHECK_GT(list.trailPoints().size(), 3000);
}
