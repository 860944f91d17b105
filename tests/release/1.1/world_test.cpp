// The rest of Mote::particles.
#include <mote/blocks.h>
#include <mote/draw_list.h>
#include <mote/geometry_def.h>
#include <mote/look_detail.h>
#include <mote/surface_def.h>
#include <mote/world_info.h>
#include <mote/world_settings.h>

#include <algorithm>

#include "release.h"

namespace release11::world {

using namespace mote;
using doctest::Approx;
using glm::vec2;
using glm::vec3;

const View front{.view = at({0, 0, -50}), .projection = glm::ortho(-40.0F, 40.0F, -40.0F, 40.0F, 1.0F, 99.0F)};

TEST_CASE("1.1: time scales, quality, memory, and what a world tells of itself") {
    World world({.memory = std::pmr::new_delete_resource(),
                 .measuresTime = true,
                 .quality = 0.5F,
                 .castsRaysBetweenTicks = true});
    world.reserveMemory(4'000'000);
    const Effect effect = oneParticle();
    const EffectHandle slowed = world.spawn(effect, at({1, 2, 3}), {.seed = 4, .tag = 5});
    const EffectHandle hud = world.spawn(effect);
    world.setUnscaledTime(hud, true);
    world.setEvents(slowed, {.deaths = true});
    world.setTimeScale(0.5F);
    world.setQuality(world.quality() * 2);
    world.step(60);
    CHECK((world.timeScale() == 0.5F && world.quality() == 1 && world.instances() == std::vector{slowed, hud}));
    CHECK((world.isActive(hud) && world.isActive(hud, "dot") && world.bounds(hud, "dot").has_value()));

    const InstanceInfo info = world.info(slowed).value();
    CHECK((info.time == Approx(0.5) && world.info(hud).value().time == Approx(1)));
    CHECK((info.effect.emitterCount() == 1 && info.transform == at({1, 2, 3}) && info.seed == 4 && info.tag == 5));
    CHECK((info.parameters.at(0).name == "aim" && info.tint == Color{} && info.timeScale == 1 && info.rateScale == 1 &&
           info.mask == 1));
    const EffectStatistics all = world.statistics().at(0);
    const EmitterStatistics& dot = all.emitters.at(0);
    CHECK((all.effect.emitterCount() == 1 && all.instances == 2 && all.particles == 2 && all.bytes == dot.bytes &&
           all.seconds == dot.seconds));
    CHECK((dot.name == "dot" && dot.particles == 2 && dot.ticks == 90));
    const MemoryUsage before = world.memory();
    world.trimMemory();
    CHECK((before.held >= 4'000'000 && before.used > 0 && world.memory().held < before.held));
}

TEST_CASE("1.1: other axes and units, and a world in pixels") {
    World world({.unitsPerMetre = 100, .isLeftHanded = true});
    const EffectHandle handle = world.spawn(oneParticle("offset: $aim"));
    CHECK(world.setPoint(handle, "aim", {100, 200, 300}));
    world.step();
    CHECK(isNear(world.particles(handle).at(0).position / 100.0F, {1, 2, 3}));

    World flat({.pixelsPerMetre = 10});
    const EffectHandle above = flat.spawn(oneParticle("offset: [0, 1, 0], render: {layer: 2}"), at({50, 50, 0}));
    flat.step();
    CHECK(isNear(flat.particles(above).at(0).position, {50, 40, 0}));
    const auto countIn = [&flat](glm::ivec2 layers, vec2 yRange) {
        View view = view2d({100, 100}, {0, 0});
        view.layers = layers;
        view.tilt = 0;
        view.sortsByY = true;
        view.yRange = yRange;
        DrawList list;
        list.build(flat, view);
        return list.billboards().size();
    };
    CHECK((countIn({2, 2}, {45, 55}) == 1 && countIn({0, 1}, {45, 55}) == 0 && countIn({2, 2}, {55, 99}) == 0));
}

TEST_CASE("1.1: flipbooks, particles by hand and mesh colliders") {
    World world;
    const EffectHandle handle = world.spawn(
        oneParticle("affectors: [{type: collision, scene: true, kill: true}], render: {frames: {mode: fixed}}"),
        glm::mat4(1), {.play = false});
    CHECK(world.setFlipbook(handle, Image(4, 1), FrameLayout{.grid = vec2(4, 1), .rects = {}}, "dot"));
    world.emit(handle, std::array{ParticleDef{.position = vec3(0, 1, 0),
                                              .velocity = vec3(0, -2, 0),
                                              .spin = 90.0F,
                                              .stretch = vec2(2, 3),
                                              .frame = 2.0F}});
    DrawList list;
    list.reserve(DrawCapacity{.billboards = 9, .trailPoints = 9, .emitters = 9});
    list.build(world, front);
    CHECK((list.billboards()[0].size == vec2(2, 3) && list.looks()[list.billboards()[0].look].frame == 2));

    Mesh floor = Mesh::plane();
    floor.colors.assign(floor.positions.size(), glm::vec4(1));
    floor.submeshes = {
        Submesh{.firstIndex = 0, .indexCount = 6, .color = Color{}, .texture = nullptr, .alphaCutoff = 0}};
    Collider named{.type = Collider::Type::Mesh, .file = {"builtin:plane"}};
    CHECK(named.prepare(Files()).ok());
    world.add(named, at({9, 0, 0}));
    world.add(Collider::mesh(floor));
    world.step(20);
    CHECK_EQ(world.particles(handle).at(0).rotation, Approx(30));
    world.step(20);
    CHECK_EQ(world.counts(handle).died, 1);
}

TEST_CASE("1.1: the draw list's new kinds of geometry") {
    const auto listOf = [](const std::string& keys, const auto& check) {
        World world;
        const EffectHandle handle = world.spawn(oneParticle(keys));
        world.step();
        world.setTransform(handle, at({1, 0, 0}));
        world.step(10);
        DrawList list;
        list.build(world, front);
        REQUIRE_FALSE(list.batches().empty());
        check(list);
        list.buildOpaque(world, front);
        CHECK(list.billboards().empty());
    };
    listOf(
        "render: {ring: {inner: 1, outer: 2, arc: 90, color: [[0, '#f00'], [1, '#00f']]}, uv_tiling: [2, 3], layers: "
        "[{amount: 0.5}]}",
        [](const DrawList& list) {
            const LookDetail detail = list.detailOf(list.billboards()[0].look);
            const Style& style = list.styles()[detail.style];
            CHECK((list.batches()[0].geometry == Batch::Geometry::Rings && list.batches()[0].material() == nullptr));
            CHECK((style.isDetailed && style.hasSurface && style.ringColors.front() == Color{1, 0, 0}));
            CHECK((detail.ring == glm::vec4(1, 2, 0, 0) && detail.arc == 90 && detail.intensity == 1 &&
                   detail.uvTiling == vec2(2, 3)));
            CHECK((detail.amounts.x == 0.5F && detail.layerOffsets[0] == vec2(0)));
        });
    listOf("render: {beam: {to: [4, 5, 6], space: world, jitter: 2, bow: 3}}", [](const DrawList& list) {
        const LookDetail detail = list.detailOf(list.billboards()[0].look);
        CHECK((list.batches()[0].geometry == Batch::Geometry::Beams && isNear(detail.to, {4, 5, 6}) &&
               detail.jitter == 2 && detail.bow == 3));
    });
    listOf("render: {decal: {depth: 2}}", [](const DrawList& list) {
        CHECK((list.batches()[0].geometry == Batch::Geometry::Decals &&
               list.detailOf(list.billboards()[0].look).depth == 2));
    });
    listOf("render: {half_resolution: true}", [](const DrawList& list) { CHECK(list.batches()[0].isHalfResolution); });
    listOf("space: local, trail: {smoothing: 2, surface: true}, render: {dissolve: 0.5}", [](const DrawList& list) {
        const auto trail = std::ranges::find(list.batches(), Batch::Geometry::Trails, &Batch::geometry);
        CHECK((trail != list.batches().end() && trail->smoothing == 2 && list.trailPoints()[0].dissolve() == 0.5F));
    });
}

struct Stairs {
    static constexpr std::string_view type = "stairs";
    float rise = 1;
    vec3 foot{0};

    void describe(Fields& fields) {
        fields.add("rise", rise).advanced().whole().startsAs("2");
        fields.add("foot", foot).point();
    }
    void place(ShapeBlock& block) const {
        for (std::size_t i = 0; i < block.count; i++) block.position.set(i, {block.steps, rise * block.step[i], 0});
    }
};

struct Deepen {
    static constexpr std::string_view type = "deepen";

    void describe(Fields& /*fields*/) {}
    [[nodiscard]] std::vector<std::string> channels() const { return {"flipbook.frame"}; }
    void init(ParticleBlock& block) const { std::fill_n(block.channel("flipbook.frame"), block.count, 3.0F); }
    void shade(AppearanceBlock& block) const {
        if (block.depth != nullptr) std::fill_n(block.depth, block.count, 2.0F);
    }
    [[nodiscard]] Glsl glsl() const {
        return {.writes = Writes::Nothing | Writes::Lifetime | Writes::Size | Writes::Stretch | Writes::Rotation |
                          Writes::Spin | Writes::Color | Writes::Custom | Writes::Orientation};
    }
};

TEST_CASE("1.1: types of one's own see steps, and choose a flipbook's frame") {
    const Effect effect =
        parseEffect(
            "{emission: {bursts: [{count: 3}]}, shape: {type: stairs, rise: 4, steps: 3}, affectors: [{type: deepen}], "
            "render: {frames: {grid: [2, 2], mode: fixed}}}",
            "a.emitter.yaml", Registry().add<Stairs>().add<Deepen>())
            .value();
    World world;
    const EffectHandle handle = world.spawn(effect);
    world.step();
    CHECK(isNear(world.particles(handle).at(1).position, {3, 2, 0}));
    DrawList list;
    list.build(world, front);
    CHECK((list.looks()[list.billboards()[0].look].frame == 3 && Glsl{}.writes == Writes::Everything));
}

// saved.world has the seed 11, and was saved after 1.25 s and half a tick. From the oldest, it has an instance of
// thrown.effect.yaml at 1, 2, 3, a paused one, and two of every_new_key.effect.yaml, of which the last is out of
// sight and partly asleep; a free slot; a plane at y = -20, a mesh collider and a force field; and one viewer.
TEST_CASE("1.1: a world that this release has saved loads, and plays on") {
    const std::vector<Effect> effects{loadEffect(pathOf("every_new_key.effect.yaml")).value(),
                                      loadEffect(pathOf("thrown.effect.yaml")).value()};
    const std::string bytes = Files().read(pathOf("saved.world")).value();
    World world({.seed = 11, .onWarning = fail});
    REQUIRE_EQ(world.load(std::as_bytes(std::span(bytes)), effects).message(), "");
    const std::vector<EffectHandle> all = world.instances();
    REQUIRE_EQ(all.size(), 4);
    CHECK((world.time() == Approx(1.25) && world.timeSinceTick() == Approx(0.5 / 60) && world.liveParticles() == 70));
    CHECK((world.info(all[0]).value().tag == 77 && world.info(all[0]).value().tint == Color{1, 0, 0} &&
           world.state(all[1]) == PlayState::Paused));

    // Thrown at 4 m/s along x, and falling at 8 m/s².
    const auto thrownAt = [](float seconds) { return vec3(1 + 4 * seconds, 2 - 4 * seconds * seconds, 3); };
    CHECK(isNear(world.particles(all[0]).at(0).position, thrownAt(1.25F)));
    DrawList list;
    list.build(world, front);
    CHECK_FALSE(list.trailPoints().empty());
    const std::uint64_t spawned = world.counts(all[2]).spawned;
    world.step(45);
    CHECK((isNear(world.particles(all[0]).at(0).position, thrownAt(2)) && world.counts(all[2]).spawned > spawned));
    world.step(60);
    CHECK_EQ(world.counts(all[0]).died, 1);

    World again({.seed = 11});
    const Result<std::vector<std::byte>> saved = world.save();
    CHECK((again.load(saved.value(), effects).ok() && again.hash() == world.hash()));
}

}  // namespace release11::world
