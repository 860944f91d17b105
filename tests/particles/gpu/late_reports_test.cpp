#include <fmt/format.h>

#include "simulation.h"
#include "support/gpu.h"

// What can go wrong because the CPU hears of the GPU's particles only later.

using namespace test;

namespace {

using Pass = std::function<void(double)>;

const std::string once = "emission: {bursts: [{count: 1}]}";
const SpawnOptions withDeaths{.seed = 1, .events = {.deaths = true}};

Effect parentAnd(const std::string& parent, const std::string& link, const std::string& child,
                 const std::string& both = "") {
    return effectOf(fmt::format(
        "{{name: parent, {0}, {1}, sub_emitters: [{{emitter: child, {2}}}], {4}}}, {{name: child, {3}, {4}}}", once,
        parent, link, child, both));
}

std::ptrdiff_t countOf(const Rig& rig, Event::Type type) {
    return std::count_if(rig.events.begin(), rig.events.end(),
                         [type](const Event& event) { return event.type == type; });
}

}  // namespace

TEST_CASE("the children of many instances share the budget, and get it again as others die") {
    const Effect effect = parentAnd("start: {lifetime: 0.05}", "count: 900", "start: {lifetime: 0.2}");
    GpuRig rig(effect, glm::mat4(1), {.budget = 1000, .backend = Backend::Gpu});
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 10; i++) rig.world.spawn(effect);
        CHECK_NEAR(rig.play(0.1).world.liveParticles(), 994, 6);
        CHECK_EQ(rig.play(0.3).world.liveParticles(), 0);
    }
}

TEST_CASE("particles that outlive what their births foretold are still drawn") {
    const std::string look = "name: child, start: {lifetime: 0.3, size: 2}, render: {texture: 'builtin:square'}";
    const std::string lasting = "start: {lifetime: 9, size: 2}, render: {texture: 'builtin:square'}";
    GpuRig unlinked(parentAnd("start: {size: 0}", "when: birth, count: 1", lasting));
    unlinked.run(0.1).world.reconfigure(unlinked.handle, emitterOf("name: child, " + lasting));
    CHECK_NEAR(unlinked.canvas.draw(unlinked.run(0.5).world).color(), glm::vec3(1), step);

    GpuRig prolonged(emitterOf(once + ", " + look));
    prolonged.run(0.1).world.reconfigure(
        prolonged.handle,
        emitterOf(once + ", " + look +
                  ", affectors: [{type: shader, code: 'void process(inout Particle p) { p.lifetime = 9.0; }'}]"));
    CHECK_NEAR(prolonged.canvas.draw(prolonged.run(0.5).world).color(), glm::vec3(1), step);
}

TEST_CASE("an instance doesn't finish while it may have children that haven't been reported") {
    GpuRig released(parentAnd("space: local", "when: birth, count: 50", "start: {lifetime: 0.5}"));
    released.run(1.0 / 60).world.release(released.handle);
    CHECK_EQ(released.play(0.2).counts("child").alive, 50);
    CHECK_FALSE(released.run(0.5).world.contains(released.handle));

    for (int ticks = 1; ticks < 12; ticks++) {
        GpuRig stopped(parentAnd("start: {lifetime: 0.01}", "",
                                 "delay: 0.1, duration: 1, emission: {rate: 1}, start: {lifetime: 0.2}"));
        stopped.run(ticks / 60.0).world.stop(stopped.handle, {.subEmitters = true});
        CHECK_EQ(stopped.play(0.4).counts().alive, 0);
        CHECK_EQ(countOf(stopped, Event::Type::Finished), 1);
    }
}

TEST_CASE("Finished comes once and last after a clear or a fade, even if the game keeps clearing") {
    for (const float fade : {0.0F, 0.1F}) {
        GpuRig rig(emitterOf("emission: {rate: 600}, start: {lifetime: [0.05, 0.4]}"), glm::mat4(1),
                   {.backend = Backend::Gpu}, withDeaths);
        rig.run(0.2).world.stop(rig.handle, {.fade = fade});
        rig.run(0.25, 60, [&](double) {
            if (fade == 0) rig.world.clear(rig.handle);
        });
        CHECK_EQ(countOf(rig, Event::Type::Finished), 1);
        CHECK(rig.events.back().type == Event::Type::Finished);
        // It has given up its room on the GPU, and takes it again when it plays.
        CHECK_FALSE(detail::Simulation::of(rig.world).find(rig.handle)->emitters[0].onGpu);
        rig.world.play(rig.handle);
        CHECK(rig.run(0.05).particles().empty());
        CHECK_GT(rig.play(0).particles().size(), 20);
    }
}

TEST_CASE("a long seek on the GPU gives the CPU's particles") {
    checkBothBackEnds(
        effectOf("{emission: {rate: 10}}, {emission: {rate: 20}}, {emission: {rate: 30}, start: {speed: 1}}"),
        [](Rig& rig, const Pass& pass) {
            rig.world.seek(rig.handle, 600);
            pass(0.1);
        });
}

TEST_CASE("late events and bounds are in the coordinates of the origin as it is when they arrive") {
    GpuRig rig(emitterOf("emission: {rate: 120}, start: {lifetime: 0.05}"), glm::mat4(1), {.backend = Backend::Gpu},
               withDeaths);
    rig.run(0.1);
    for (int frame = 1; frame <= 20; frame++) {
        rig.world.shiftOrigin({1000, 0, 0});
        rig.events.clear();
        rig.run(1.0 / 60);
        REQUIRE_FALSE(rig.events.empty());
        for (const Event& event : rig.events) CHECK_NEAR(event.particle.position.x, -1000 * frame, 0.01);
        CHECK_NEAR(rig.world.bounds(rig.handle).value().min.x, -1000 * frame, 0.1);
    }
}

TEST_CASE("events of what a restored snapshot has undone never arrive") {
    GpuRig rig(emitterOf("emission: {bursts: [{count: 5}]}, start: {lifetime: 0.2}"), glm::mat4(1),
               {.backend = Backend::Gpu}, withDeaths);
    const Snapshot snapshot = rig.play(0.1).world.snapshot();
    for (const bool hasArrived : {false, true}) {
        rig.world.step(10);
        hasArrived ? rig.canvas.renderer.finish(rig.world) : rig.canvas.renderer.simulate(rig.world);
        rig.world.restore(snapshot);
    }
    CHECK_EQ(countOf(rig.run(0.5), Event::Type::Death), 5);
    CHECK_EQ(countOf(rig, Event::Type::Finished), 1);
}

TEST_CASE("children's plays go on through a change of tick rate or of their link") {
    const std::string child = "duration: 1, emission: {rate: 40}, start: {lifetime: 9, speed: 1}";
    for (const std::string when : {"when: birth", "when: attached"}) {
        checkBothBackEnds(parentAnd("start: {lifetime: 9}", when, child), [&](Rig& rig, const Pass& pass) {
            pass(0.3);
            rig.world.reconfigure(rig.handle, parentAnd("start: {lifetime: 9}", when, child, "tick_rate: 20"));
            pass(1);
        });
    }
    checkBothBackEnds(parentAnd("start: {}", "when: birth", child), [&](Rig& rig, const Pass& pass) {
        pass(0.3);
        rig.world.reconfigure(rig.handle, parentAnd("start: {}", "when: birth, count: 1", child));
        pass(1);
    });
}
