#include "dispatch_count.h"
#include "support/gpu.h"

using namespace test;

namespace {

/// The most in any of a few frames, each of which is a tick and a draw.
int dispatchesFor(const std::string& path, int instances) {
    const Effect effect = projectEffect(path);
    Rig cpu(effect);
    GpuRig gpu(effect);
    for (int i = 1; i < instances; i++) {
        const glm::mat4 place = at(glm::vec3(glm::ivec3(i % 50, 0, -i / 50)));
        cpu.world.spawn(effect, place, {.seed = i});
        gpu.world.spawn(effect, place, {.seed = i});
    }
    cpu.play(0.35);
    gpu.run(0.2);
    const cli::DispatchCount count;
    int most = 0;
    for (int frame = 0; frame < 9; frame++) {
        gpu.run(1.0 / 60).canvas.draw(gpu.world, viewFrom({10, 5, 60}));
        most = std::max(most, count.take());
    }
    gpu.canvas.renderer.finish(gpu.world);
    CHECK_GT(gpu.world.liveParticles(), instances);
    CHECK_EQ(gpu.world.liveParticles(), cpu.world.liveParticles());
    for (const EffectHandle handle : gpu.world.instances()) CHECK(gpu.world.backend(handle).backend == Backend::Gpu);
    CHECK(gpu.canvas.warnings.empty());
    return most;
}

}  // namespace

TEST_CASE("a swarm of 2,000 runs wholly on the GPU in at most 30 dispatches a frame") {
    CHECK_LE(dispatchesFor("bench/effects/spark.effect.yaml", 2000), 30);
}

TEST_CASE("200 campfires take as many dispatches as one") {
    const std::string campfire = "bench/busy_scene/effects/campfire.effect.yaml";
    const int one = dispatchesFor(campfire, 1);
    CHECK_GT(one, 0);
    CHECK_EQ(dispatchesFor(campfire, 200), one);
}
