#include "support/conventions.h"
#include "support/gpu.h"

namespace test {
namespace {

TEST_CASE("a world on the GPU is saved after a capture, and plays on as the one that never stopped") {
    const std::vector<Effect> effects{
        emitterOf("name: jet, emission: {rate: 90}, shape: {type: cone}, start: {speed: 2}")};
    GpuRig original(effects[0]);
    checkContains(original.run(0.3).world.save().message(),
                  "'jet' is on the GPU; call ParticleRenderer::capture first");
    GpuRig loaded(effects[0]);
    REQUIRE_EQ(loaded.world.load(original.play(0.3).world.save().value(), effects).message(), "");
    checkSame(original.play(0.3), loaded.play(0.3));
    CHECK_EQ(loaded.world.backend(loaded.handle).backend, Backend::Gpu);
}

TEST_CASE("a world in pixels draws the same on both back ends, sorted by y") {
    std::vector<Image> pictures;
    for (const Backend backend : {Backend::Cpu, Backend::Gpu}) {
        World world({.backend = backend, .pixelsPerMetre = 32});
        world.spawn(quadOf("size: 1, color: '#ff0000', velocity: [0, 4, 1]", ""), at({30, 40, 0}));
        world.spawn(quadOf("size: 1, color: '#00ff00'", ""), at({38, 32, 0}));
        View view = view2d({side, side});
        view.sortsByY = true;
        sharedCanvas().renderer.simulate(world);
        world.update(0.1);
        pictures.push_back(sharedCanvas().draw(world, view).picture);
        CHECK_NEAR(sharedCanvas().color(), glm::vec3(1, 0, 0), step);
    }
    checkAlike(pictures[0], pictures[1]);
}

}  // namespace
}  // namespace test
