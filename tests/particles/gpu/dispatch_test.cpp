#include "dispatch_count.h"
#include "support/gpu.h"

using namespace test;

TEST_CASE("a frame's dispatches don't grow with the number of tiny emitters") {
    const auto dispatchesFor = [](int copies) {
        GpuRig rig(emitterOf("emission: {rate: 9000}"));
        const Effect tiny = emitterOf("emission: {rate: 60}");
        for (int i = 0; i < copies; i++) rig.world.spawn(tiny);
        rig.run(0.1);
        CHECK(rig.world.backend(rig.handle).backend == Backend::Gpu);
        const cli::DispatchCount count;
        rig.run(1.0 / 60).canvas.draw(rig.world);
        const int dispatches = count.take();
        rig.canvas.renderer.finish(rig.world);
        CHECK_EQ(rig.world.liveParticles(), 1050 + 7 * copies);
        CHECK(rig.canvas.warnings.empty());
        return dispatches;
    };
    const int few = dispatchesFor(50);
    CHECK_GT(few, 0);
    CHECK_LE(dispatchesFor(2000), few + 8);
}
