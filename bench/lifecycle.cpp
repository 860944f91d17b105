// Times what effects cost apart from their particles: starting and retiring one, and 10,000 that sleep or have
// finished. Usage: lifecycle EFFECT_FILE. Prints one JSON line, with medians in nanoseconds.
#include <fmt/format.h>
#include <mote/effect_file.h>
#include <mote/world.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "allocation_count.h"
#include "clock.h"

namespace {

using namespace mote;

constexpr int side = 100;

class Timer {
public:
    std::uint64_t allocations = 0;

    /// Of `work(round)`, once it is warm.
    template <class Work>
    double median(Work work) {
        constexpr int rounds = 300;
        std::array<double, rounds> times{};
        for (int round = 0; round < rounds; round++) work(round);
        const std::uint64_t before = cli::allocationCount();
        for (int round = 0; round < rounds; round++) {
            const double start = cli::nanoseconds(1);
            work(round);
            times.at(static_cast<std::size_t>(round)) = cli::nanoseconds(1) - start;
        }
        allocations += cli::allocationCount() - before;
        std::sort(times.begin(), times.end());
        return times[rounds / 2];
    }
};

std::vector<EffectHandle> fill(World& world, const Effect& effect) {
    std::vector<EffectHandle> handles(std::size_t{side} * side);
    for (std::size_t i = 0; i < handles.size(); i++)
        handles[i] = world.spawn(effect, glm::translate(glm::mat4(1), glm::vec3(i % side, 0, i / side) * 2.0F));
    return handles;
}

/// It walks past, and looks away.
void look(World& world, int round) {
    const glm::vec3 eye(static_cast<float>(round) * 0.1F, 2, -60);
    const View view{glm::lookAt(eye, eye - glm::vec3(0, 0, 1), glm::vec3(0, 1, 0)),
                    glm::perspective(1.0F, 1.8F, 0.1F, 500.0F)};
    world.setViewers({&view, 1});
}

void run(const Effect& effect) {
    Timer timer;
    World busy({.budget = noBudget});
    // Each gives birth to its first particle, in a tick that is part of the time.
    std::array<EffectHandle, 100> handles{};
    const double start = timer.median([&](int) {
        for (EffectHandle& handle : handles) handle = busy.spawn(effect);
        busy.step();
        for (const EffectHandle handle : handles) busy.destroy(handle);
    });

    EffectDef drowsy = effect.definition();
    for (EffectPart& part : drowsy.emitters) std::get<EmitterDef>(part).offscreen = Offscreen::Sleep;
    World asleep({.budget = noBudget});
    fill(asleep, Effect::create(drowsy).value());
    World over({.budget = noBudget});
    const std::vector<EffectHandle> ended = fill(over, effect);
    over.step(10);
    for (const EffectHandle handle : ended) over.stop(handle);
    look(asleep, 0);
    for (World* world : {&asleep, &over}) {
        world->step(600);
        if (world->liveParticles() > 0) throw std::runtime_error("the effects haven't come to rest");
    }
    const auto frameOf = [&timer](World& world) {
        return timer.median([&world](int round) {
            look(world, round);
            world.update(1.0 / 60);
        });
    };
    const double sleeping = frameOf(asleep);
    const double finished = frameOf(over);
    fmt::print(R"({{"start_ns": {:.0f}, "sleeping_ns": {:.0f}, "finished_ns": {:.0f}, "allocations": {}}})"
               "\n",
               start / handles.size(), sleeping, finished, timer.allocations);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 2) throw std::runtime_error("usage: lifecycle EFFECT_FILE");
        run(loadEffect(argv[1]).value());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
