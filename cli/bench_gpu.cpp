#include <chrono>

#include "bench.h"
#include "dispatch_count.h"
#include "gl_target.h"

namespace mote::cli {

Json benchOnGpu(const std::function<void()>& updateWorld, World& world, ParticleRenderer& renderer,
                const BenchOptions& options, const CameraPath& path) {
    const gl::Context context;
    const gl::Target target(context, options.size, GL_RGBA16F, true);
    std::array<std::vector<double>, 4> milliseconds;
    std::vector<double> dispatches;
    const DispatchCount count;
    // Frame -1 isn't timed, since drivers put off compiling until the first draw.
    for (int frame = -1; frame < options.frames; frame++) {
        const auto start = std::chrono::steady_clock::now();
        updateWorld();
        target.bind();
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        renderer.draw(world, path(frame), {.linear = true});
        glFinish();
        const GpuTimes times = renderer.times();
        const int dispatched = count.take();
        if (frame < 0) continue;
        dispatches.push_back(dispatched);
        milliseconds[0].push_back(times.simulate * 1e3);
        milliseconds[1].push_back(times.sort * 1e3);
        milliseconds[2].push_back(times.draw * 1e3);
        milliseconds[3].push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    return {{"renderer", renderer.gpu().name},     {"simulate_ms", median(milliseconds[0])},
            {"sort_ms", median(milliseconds[1])},  {"draw_ms", median(milliseconds[2])},
            {"frame_ms", median(milliseconds[3])}, {"dispatches", median(dispatches)}};
}

}  // namespace mote::cli
