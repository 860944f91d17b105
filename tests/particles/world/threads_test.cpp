#include <future>

#include "support/support.h"

using namespace test;

TEST_CASE("worlds on several threads load, share and play effects, and each gets what it would alone") {
    const Effect shared = projectEffect("assets/effects/explosion.effect.yaml");
    const auto play = [&shared] {
        Rig rig(shared);
        rig.world.spawn(projectEffect("tests/support/firework.effect.yaml"));
        return rig.play(0.5).world.hash() + rig.drawn().size();
    };
    std::array<std::future<std::uint64_t>, 3> results;
    for (auto& result : results) result = std::async(std::launch::async, play);
    const std::uint64_t alone = play();
    for (auto& result : results) CHECK_EQ(result.get(), alone);
}

TEST_CASE("one thread reads a draw list while another updates its world, and destroys what is in it") {
    std::optional<Rig> rig(projectEffect("assets/effects/campfire.effect.yaml"));
    DrawList list;
    list.build(rig->play(1).world, viewFrom({0, 1, 5}));
    const auto sum = [&list] {
        double total = 0;
        for (const Billboard& each : list.billboards())
            total += each.position.y * list.styles()[list.looks()[each.look].style].render->intensity;
        return total;
    };
    const double before = sum();
    std::future<double> meanwhile = std::async(std::launch::async, sum);
    rig->play(0.5);
    rig.reset();
    CHECK_GT(before, 0);
    CHECK_EQ(meanwhile.get(), before);
    CHECK_EQ(sum(), before);
}

TEST_CASE("threads that remove the dead of one large emitter together leave what one would") {
    const Effect effect = emitterOf(
        "max_particles: 100000, emission: {bursts: [{count: 100000}]}, start: {lifetime: [0, 0.4], speed: [1, 2]}");
    CHECK_EQ(Rig(effect, glm::mat4(1), {.budget = noBudget, .threads = 4}).play(0.2).world.hash(),
             Rig(effect).play(0.2).world.hash());
}
