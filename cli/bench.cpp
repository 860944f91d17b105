#include "bench.h"

#include <fstream>
#include <iostream>

#include "allocation_count.h"
#include "clock.h"
#include "framing.h"
#include "graphics.h"

namespace mote::cli {
namespace {

constexpr float gridSpacing = 2;

/// The resident memory of the heap and the stack. Only known on Linux.
std::optional<double> residentBytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (double kilobytes = 0; word == "RssAnon:" && status >> kilobytes) return kilobytes * 1024;
    }
    return std::nullopt;
}

double rounded(double number) { return std::round(number * 1000) / 1000; }

/// Spawns the instances and plays `frames`. Instances that started together would all emit in the same frames, so their
/// starts are spread over the first quarter.
std::vector<EffectHandle> warmUp(Playback& playback, World& world, int instances, std::int64_t frames,
                                 const std::function<void()>& playFrame) {
    const int columns = static_cast<int>(std::ceil(std::sqrt(instances)));
    std::vector<EffectHandle> handles;
    std::int64_t frame = 0;
    for (int i = 0; i < instances; i++) {
        for (; frame < frames / 4 * i / instances; frame++) playFrame();
        const glm::ivec2 cell(i % columns, i / columns);
        handles.push_back(playback.spawn(world, glm::vec3(cell.x, 0, cell.y) * gridSpacing));
    }
    for (; frame < frames; frame++) playFrame();
    return handles;
}

Box boundsOf(const World& world, const std::vector<EffectHandle>& handles) {
    Box all = tools::emptyStage;
    for (const EffectHandle handle : handles) {
        const Box box = world.bounds(handle).value_or(tools::emptyStage);
        all = {glm::min(all.min, box.min), glm::max(all.max, box.max)};
    }
    const glm::vec3 margin = (all.max - all.min) / 4.0F;
    return {all.min - margin, all.max + margin};
}

}  // namespace

Json median(std::vector<double> values) {
    if (values.empty()) return {};
    std::sort(values.begin(), values.end());
    return rounded(values[values.size() / 2]);
}

bool bench(const PlayOptions& play, const BenchOptions& options) {
    Playback playback(play);
    Messages messages;
    const std::unique_ptr<Graphics> graphics =
        Graphics::open(play, {.onWarning = messages.handler(), .measuresTime = true});
    WorldSettings settings = worldSettingsFor(play, messages.handler());
    if (!graphics) settings.backend = Backend::Cpu;
    World world(settings);
    const auto playFrame = [&] {
        playback.playFrame(world);
        if (graphics) graphics->renderer.simulate(world);
    };
    if (graphics) graphics->renderer.simulate(world);
    DrawList list;
    std::vector<double> updates;
    std::vector<double> draws;
    updates.reserve(static_cast<std::size_t>(options.frames));
    draws.reserve(static_cast<std::size_t>(options.frames));
    const auto time = [&](std::vector<double>& times, auto work) {
        const double start = nanoseconds(play.threads);
        work();
        const double spent = nanoseconds(play.threads) - start;
        if (world.liveParticles() > 0) times.push_back(spent / static_cast<double>(world.liveParticles()));
    };

    const std::optional<double> bytesBefore = residentBytes();
    const std::vector<EffectHandle> handles =
        warmUp(playback, world, options.instances, std::llround(play.time.value_or(4) * play.fps), playFrame);
    const std::optional<double> bytesAfter = residentBytes();

    // Updates are timed first and alone, since drawing would evict their data from the cache. Drawing is timed below.
    std::uint64_t allocations = allocationCount();
    for (int frame = 0; frame < options.frames; frame++) time(updates, playFrame);
    allocations = allocationCount() - allocations;

    if (graphics) graphics->renderer.capture(world);
    Json result;
    result["live"] = world.liveParticles();
    const std::uint64_t hash = world.hash();
    const auto live = static_cast<double>(world.liveParticles());
    const Box box = boundsOf(world, handles);
    Camera camera;
    if (graphics) camera.aspect = static_cast<float>(options.size.x) / static_cast<float>(options.size.y);
    const auto circle = [&](int frame) {
        const float angle = static_cast<float>(frame) / 100;
        tools::aim(camera, box,
                   tools::eyeToSee(box, camera, tools::middleOf(box),
                                   glm::normalize(glm::vec3(std::sin(angle), 0.3F, std::cos(angle)))),
                   tools::middleOf(box));
        return camera.view();
    };
    // A game's frames fall between ticks, where particles are extrapolated and the next tick's births are shown.
    world.update(0.5 / world.tickRate());
    list.build(world, circle(0));
    const std::uint64_t before = allocationCount();
    for (int frame = 0; frame < options.frames; frame++) {
        playFrame();
        const View view = circle(frame);
        time(draws, [&] { list.build(world, view); });
    }
    allocations += allocationCount() - before;
    const std::optional<double> bytesWithDrawing = residentBytes();

    result["update_ns"] = median(updates);
    result["draw_ns"] = median(draws);
    result["worst_frame"] =
        updates.empty()
            ? Json()
            : Json(rounded(*std::max_element(updates.begin(), updates.end()) / median(updates).get<double>()));
    const auto perParticle = [&](std::optional<double> bytes) {
        return bytesBefore && bytes && live > 0 ? Json(rounded((*bytes - *bytesBefore) / live)) : Json();
    };
    result["bytes_per_particle"] = perParticle(bytesAfter);
    result["bytes_with_drawing"] = perParticle(bytesWithDrawing);
    result["allocations"] = allocations;
    result["simd"] = world.simd();
    result["hash"] = hashText(hash);
    if (graphics)
        result["gpu"] = benchOnGpu([&] { playback.playFrame(world); }, world, graphics->renderer, options, circle);
    std::cout << dump(result) << '\n';
    return !messages.hadErrors();
}

}  // namespace mote::cli
