#include "simulation.h"
#include "support/support.h"

using namespace test;

namespace {

const std::string large = "max_particles: 100000, emission: {rate: $rate}";

/// As if a renderer with this OpenGL had come for the world.
std::shared_ptr<const GpuInfo> attach(const World& world, GpuInfo info) {
    auto shared = std::make_shared<const GpuInfo>(std::move(info));
    detail::Simulation::of(world).backends.attach(shared);
    return shared;
}

void checkChoice(const Rig& rig, Backend backend, std::string_view reason, std::string_view emitter = {}) {
    CHECK(rig.world.backend(rig.handle, emitter).backend == backend);
    CHECK_EQ(rig.world.backend(rig.handle, emitter).reason, reason);
}

}  // namespace

TEST_CASE("auto picks a real GPU for what is large, with its sub-emitters, and says why") {
    Rig rig(
        effectOf("{name: big, " + large +
                     ", sub_emitters: [{emitter: child, count: 1}]}, {name: child}, {name: small, emission: {rate: 9}}",
                 "parameters: {rate: 100}"));
    checkChoice(rig, Backend::Cpu, "no renderer has drawn or simulated this world yet");
    const auto renderer = attach(rig.world, {true, true, "card"});
    checkChoice(rig, Backend::Cpu, "it is small");
    rig.world.setParameter(rig.handle, "rate", 50000.0F);
    rig.play(0.1);
    checkChoice(rig, Backend::Gpu, "it is large", "child");
    checkChoice(rig, Backend::Cpu, "it is small", "small");
    CHECK(rig.particles("big").empty());
    rig.world.setParameter(rig.handle, "rate", 1.0F);
    checkChoice(rig, Backend::Gpu, "it has been large");
    rig.world.setBackend(rig.handle, Backend::Cpu);
    checkChoice(rig, Backend::Cpu, "the CPU was asked for");
}

TEST_CASE("auto keeps to the CPU where the GPU would be slower, or wrong") {
    const Effect effect =
        emitterOf(large + ", affectors: [{type: collision, scene: true}]", "parameters: {rate: 50000}");
    Rig software(effect);
    const auto first = attach(software.world, {true, false, "software"});
    checkChoice(software, Backend::Cpu, "this OpenGL runs in software");

    Rig pinned(effect, glm::mat4(1), {.backend = Backend::Cpu});
    const auto second = attach(pinned.world, {true, true, "card"});
    pinned.world.setBackend(pinned.handle, Backend::Gpu);
    checkChoice(pinned, Backend::Cpu, "the CPU was asked for");

    Rig rig(effect);
    const auto third = attach(rig.world, {true, true, "card"});
    rig.world.setRayCaster([](auto&&...) { return std::nullopt; });
    checkChoice(rig, Backend::Cpu, "it collides with the host's physics");
    const auto fourth = attach(rig.world, {true, true, "card"});
    checkChoice(rig, Backend::Cpu, "several renderers draw this world, and only one could see it on the GPU");
}

TEST_CASE("a mesh collider keeps new emitters on the CPU before anything is drawn, and leaves those on the GPU there") {
    Rig rig(emitterOf(large + ", affectors: [{type: collision, scene: true}]", "parameters: {rate: 50000}"));
    const auto renderer = attach(rig.world, {true, true, "card"});
    rig.play(0.1).world.add(Collider::mesh(Mesh::plane()));
    const EffectHandle later = rig.world.spawn(rig.effect);
    rig.play(0.1);
    checkChoice(rig, Backend::Gpu, "it is large");
    CHECK(rig.particles().empty());
    CHECK(rig.world.backend(later).backend == Backend::Cpu);
    CHECK_FALSE(rig.world.particles(later).empty());
}

TEST_CASE("an emitter that is put on the GPU says once that it won't meet the host's ray caster") {
    std::vector<Diagnostic> said;
    Rig rig(emitterOf("name: rain, backend: gpu, emission: {rate: 9}, affectors: [{type: collision, scene: true}]"),
            glm::mat4(1), {.onWarning = [&said](const Diagnostic& warning) { said.push_back(warning); }});
    const auto renderer = attach(rig.world, {true, true, "card"});
    rig.play(0.1);
    CHECK(said.empty());
    for (int i = 0; i < 2; i++) {
        rig.world.setRayCaster([](auto, auto) {});
        rig.play(0.1);
    }
    REQUIRE_EQ(said.size(), 1);
    checkContains(said[0].message, "'rain' runs on the GPU");
}
