// Times a snapshot and a restore of a world that plays many instances of the effects in a folder. It uses only the
// interface of release 1.0, so it builds against any release.
//
//     library-crowd FOLDER [INSTANCES]

#include <mote/effect_file.h>
#include <mote/world.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <glm/gtc/matrix_transform.hpp>
#include <string>
#include <vector>

namespace {

constexpr int rounds = 41;

std::vector<mote::Effect> loadFolder(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
    std::sort(files.begin(), files.end());
    std::vector<mote::Effect> effects;
    effects.reserve(files.size());
    for (const std::filesystem::path& file : files) effects.push_back(mote::loadEffect(file).value());
    return effects;
}

template <class Work>
double millisecondsOf(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 2) return 2;
    const std::vector<mote::Effect> effects = loadFolder(argv[1]);
    const int instances = argc > 2 ? std::stoi(argv[2]) : 200;
    mote::World world({.backend = mote::Backend::Cpu});
    for (int i = 0; i < instances; i++) {
        const glm::vec3 position(i % 16 * 8, 0, i / 16 * 8);
        world.spawn(effects[static_cast<std::size_t>(i) % effects.size()], glm::translate(glm::mat4(1), position));
        world.step();
    }

    // As rollback networking does: keep a snapshot, play on, go back to it, and play those ticks again.
    mote::Snapshot snapshot;
    std::vector<double> snapshots;
    std::vector<double> restores;
    std::vector<double> ticks;
    for (int round = 0; round < rounds; round++) {
        snapshots.push_back(millisecondsOf([&] { snapshot = world.snapshot(); }));
        const double first = millisecondsOf([&] { world.step(); });
        world.step(2);
        restores.push_back(millisecondsOf([&] { world.restore(snapshot); }));
        ticks.push_back((first + millisecondsOf([&] { world.step(); })) / 2);
        world.step(2);
    }
    std::printf(R"({"snapshot_ms":%.3f,"restore_ms":%.3f,"next_tick_ms":%.3f,"live":%zu,"hash":"%016llx"})"
                "\n",
                median(snapshots), median(restores), median(ticks), world.liveParticles(),
                static_cast<unsigned long long>(world.hash()));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
