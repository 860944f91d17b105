#include <set>

#include "support/support.h"

using namespace test;

namespace {

using Place = std::array<float, 3>;

/// The billboards and trail points of a list for `view` whose middles `narrow` sees.
std::multiset<Place> placesSeen(const World& world, const View& view, const View& narrow) {
    DrawList list;
    list.build(world, view);
    std::multiset<Place> places;
    const auto add = [&](glm::vec3 place) {
        const glm::vec4 clip = narrow.projection * narrow.view * glm::vec4(place, 1);
        if (glm::all(glm::lessThan(glm::abs(glm::vec3(clip)), glm::vec3(clip.w))))
            places.insert({place.x, place.y, place.z});
    };
    for (const Batch& batch : list.batches()) {
        for (std::size_t i = batch.first; batch.pass != Batch::Pass::Overlay && i < batch.first + batch.count; i++)
            add(batch.geometry == Batch::Geometry::Trails ? list.trailPoints()[i].position
                                                          : list.billboards()[i].position);
    }
    return places;
}

void spawnLibrary(World& world) {
    std::set<std::filesystem::path> files;
    for (const auto& file : std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/assets/effects"))
        files.insert(file.path());
    float angle = 0;
    for (const std::filesystem::path& file : files) {
        const Effect effect = loadEffect(file).value();
        for (const float distance : {6.0F, 25.0F})
            world.spawn(effect, turned(angle += 47, {0, 1, 0}) * at({distance, 0, 0}));
    }
}

}  // namespace

TEST_CASE("culling whole emitters and pages leaves out nothing that is in sight") {
    World world({.budget = noBudget});
    spawnLibrary(world);
    const View everything = flatViewFrom({0, 0, 500}, glm::vec3(0), 1000);
    for (int turn = 0; turn < 12; turn++) {
        world.update(0.155);
        const glm::vec3 eye(0, 2, 0);
        const View narrow = viewFrom(eye, eye + glm::vec3(std::sin(turn), turn % 3 * 0.3, std::cos(turn)));
        const std::multiset<Place> expected = placesSeen(world, everything, narrow);
        CHECK_GT(expected.size(), 100);
        CHECK(placesSeen(world, narrow, narrow) == expected);
    }
}

TEST_CASE("a list is the same on any number of threads") {
    const auto listWith = [](int threads) {
        World world({.budget = noBudget, .threads = threads});
        spawnLibrary(world);
        for (int frame = 0; frame < 10; frame++) world.update(0.163);
        DrawList list;
        list.build(world, viewFrom({0, 5, 40}));
        // The looks may be in any order.
        std::vector<std::array<float, 8>> drawn;
        for (const Billboard& b : list.billboards()) {
            const Look& look = list.looks()[b.look];
            drawn.push_back({b.position.x, b.position.z, b.size.y, b.rotation, static_cast<float>(b.color), look.frame,
                             look.orientation.w, static_cast<float>(look.style)});
        }
        for (const TrailPoint& p : list.trailPoints())
            drawn.push_back({p.position.x, p.position.z, p.width, p.u, static_cast<float>(p.color),
                             static_cast<float>(p.startsTrail)});
        for (const Batch& batch : list.batches())
            drawn.push_back({static_cast<float>(batch.first), static_cast<float>(batch.count)});
        for (const Light& light : list.lights()) drawn.push_back({light.position.x, light.color.r});
        return drawn;
    };
    const auto alone = listWith(1);
    CHECK_GT(alone.size(), 20000);
    CHECK(listWith(3) == alone);
}

TEST_CASE("opaque meshes of many instances are one batch, and so are trails that only add light") {
    const Effect effect = effectOf(
        "{emission: {rate: 20}, start: {speed: 1}, render: {mesh: 'builtin:cube', blend: opaque}},"
        "{emission: {rate: 20}, start: {speed: 1}, render: {blend: opaque}},"
        "{emission: {rate: 20}, start: {speed: 1}, render: {blend: additive}, trail: {}}");
    World world;
    for (int i = 0; i < 30; i++) world.spawn(effect, at({0, 0, -i}));
    world.step(30);
    DrawList list;
    list.build(world, viewFrom({0, 0, 9}));
    CHECK_EQ(list.billboards().size(), 900);
    CHECK_EQ(list.batches().size(), 4);
}
