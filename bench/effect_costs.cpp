// What one instance of each effect in a folder costs a frame, among 20 of its kind that are all in sight. An effect
// that finishes is started again.
//
//     effect-costs FOLDER FRAMES

#include <fmt/format.h>
#include <mote/draw_list.h>
#include <mote/effect_file.h>

#include <algorithm>
#include <ctime>
#include <glm/gtc/matrix_transform.hpp>
#include <set>

namespace {

constexpr int instances = 20;
constexpr int framesPerSecond = 75;
constexpr int warmUpFrames = 4 * framesPerSecond;

template <class Work>
double microsecondsOf(Work work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC;
}

glm::mat4 placeOf(int instance) {
    return glm::translate(glm::mat4(1), glm::vec3(instance % 5 - 2, 0, instance / 5) * 6.0F);
}

/// Spawning, with the prewarm and the first tick.
double timeSpawn(const mote::Effect& effect) {
    mote::World world({.budget = mote::noBudget, .backend = mote::Backend::Cpu});
    const auto spawn = [&] {
        const mote::EffectHandle handle = world.spawn(effect);
        world.step();
        world.destroy(handle);
    };
    spawn();
    double total = 0;
    for (int i = 0; i < instances; i++) total += microsecondsOf(spawn);
    return total / instances;
}

void printCosts(const std::string& name, const mote::Effect& effect, int frames) {
    mote::World world({.budget = mote::noBudget, .backend = mote::Backend::Cpu});
    mote::DrawList list;
    const mote::View view{glm::lookAt(glm::vec3(0, 12, -70), glm::vec3(0, 10, 0), glm::vec3(0, 1, 0)),
                          glm::perspective(glm::radians(60.0F), 16.0F / 9, 0.1F, 2000.0F)};
    std::array<double, 5> means{};
    for (int frame = 0; frame < warmUpFrames + frames; frame++) {
        if (frame < warmUpFrames && frame % (warmUpFrames / instances) == 0)
            world.spawn(effect, placeOf(frame / (warmUpFrames / instances)));
        for (const mote::EffectHandle handle : world.instances()) {
            if (world.state(handle) == mote::PlayState::Finished) world.play(handle);
        }
        const double update = microsecondsOf([&] { world.update(1.0 / framesPerSecond); });
        if (frame < warmUpFrames - 2) continue;
        const double draw = microsecondsOf([&] { list.build(world, view); });
        const std::array figures{static_cast<double>(world.liveParticles()),
                                 static_cast<double>(list.trailPoints().size()), update, draw,
                                 static_cast<double>(world.statistics().front().bytes) / 1000};
        for (std::size_t i = 0; frame >= warmUpFrames && i < means.size(); i++)
            means.at(i) += figures.at(i) / frames / instances;
    }
    fmt::print(R"({{"{}":{{"particles":{},"trail_points":{},"update_us":{},"list_us":{},"spawn_us":{},"kb":{}}}}})"
               "\n",
               name, means[0], means[1], means[2], means[3], timeSpawn(effect), means[4]);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 3) return 2;
    const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(argv[1]), {});
    for (const std::filesystem::path& file : files)
        printCosts(file.stem().stem().string(), mote::loadEffect(file).value(), std::stoi(argv[2]));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
