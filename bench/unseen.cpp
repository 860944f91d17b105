// Times what a game doesn't see or touch: effects behind the camera, and colliders and force fields that are far away.
// It uses only the interface of release 1.0, so it builds against any release.
//
//     unseen FOLDER        with the sixteen effects of release 1.0

#include <mote/draw_list.h>
#include <mote/effect_file.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <glm/gtc/matrix_transform.hpp>
#include <string>
#include <vector>

namespace {

constexpr double frameSeconds = 1.0 / 75;
constexpr int frames = 300;
constexpr int farThings = 1000;

template <class Work>
double millisecondsOf(Work work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) * 1e3 / CLOCKS_PER_SEC;
}

void spawnGrid(mote::World& world, const mote::Effect& effect, int count, float spacing) {
    for (int i = 0; i < count; i++)
        world.spawn(effect, glm::translate(glm::mat4(1), glm::vec3(i % 5 - 2, 0, i / 5) * spacing));
    world.step(240);
}

/// The draw list of 20 fireworks in a frame, in sight and then behind the camera.
std::array<double, 2> timeFireworks(const mote::Effect& fireworks) {
    mote::World world({.budget = mote::noBudget, .backend = mote::Backend::Cpu});
    spawnGrid(world, fireworks, 20, 10);
    const glm::vec3 eye(0, 15, -90);
    std::array<mote::DrawList, 2> lists;
    std::array<double, 2> times{};
    for (int frame = 0; frame < frames; frame++) {
        world.update(frameSeconds);
        // Each takes its turn at being first, when the particles are still in the cache.
        for (const int turn : {frame, frame + 1}) {
            const std::size_t behind = turn % 2 == 0 ? 0 : 1;
            const mote::View view{glm::lookAt(eye, eye + glm::vec3(0, 0, behind == 1 ? -1 : 1), glm::vec3(0, 1, 0)),
                                  glm::perspective(glm::radians(60.0F), 16.0F / 9, 0.1F, 2000.0F)};
            times.at(behind) += millisecondsOf([&] { lists.at(behind).build(world, view); }) / frames;
        }
    }
    return times;
}

/// A whole frame of 100 emitters that meet the world's colliders and fields: with no far ones, with colliders, and with
/// fields.
std::array<double, 3> timeSurroundings() {
    const mote::Effect effect = mote::parseEffect(R"(
version: 1
emitters:
  - emission: {rate: 100}
    shape: {type: cone, angle: 25}
    start: {lifetime: [1.5, 2.5], speed: [3, 5], size: 0.05}
    affectors:
      - {type: acceleration, value: [0, -9.81, 0]}
      - {type: world_forces}
      - {type: collision, scene: true}
)")
                                    .value();
    const mote::WorldSettings settings{.budget = mote::noBudget, .backend = mote::Backend::Cpu};
    std::array<mote::World, 3> worlds{mote::World(settings), mote::World(settings), mote::World(settings)};
    for (int i = 0; i < farThings; i++) {
        const glm::mat4 place = glm::translate(glm::mat4(1), glm::vec3(200 + i % 32 * 8, 0, i / 32 * 8));
        worlds[1].add(mote::Collider{.type = mote::Collider::Type::Sphere}, place);
        worlds[2].add(mote::ForceField{.radius = 3}, place);
    }
    for (mote::World& world : worlds) {
        world.add(mote::Collider{.type = mote::Collider::Type::Plane});
        spawnGrid(world, effect, 100, 3);
    }
    const mote::View view{glm::lookAt(glm::vec3(0, 10, -20), glm::vec3(0, 0, 20), glm::vec3(0, 1, 0)),
                          glm::perspective(glm::radians(60.0F), 16.0F / 9, 0.1F, 2000.0F)};
    mote::DrawList list;
    std::array<double, 3> times{};
    for (int frame = 0; frame < frames / 5; frame++) {
        for (std::size_t i = 0; i < worlds.size(); i++) {
            times.at(i) += 5.0 / frames * millisecondsOf([&] {
                               worlds.at(i).update(frameSeconds);
                               list.build(worlds.at(i), view);
                           });
        }
    }
    return times;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 2) return 2;
    const auto [inSight, behind] =
        timeFireworks(mote::loadEffect(std::string(argv[1]) + "/fireworks.effect.yaml").value());
    const auto [alone, colliders, fields] = timeSurroundings();
    std::printf(R"({"in_sight_ms":%.4f,"behind_ms":%.4f,"alone_ms":%.4f,"colliders_ms":%.4f,"fields_ms":%.4f})"
                "\n",
                inSight, behind, alone, colliders, fields);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
