#include <hwy/highway.h>

#include <algorithm>
#include <cstdlib>

#include <set>

#include "support/random_effect.h"
#include "support/soundness.h"

using namespace test;

namespace {

std::uint64_t hashAfterASecond(const Effect& effect, double fps, WorldSettings settings = {}) {
    Rig rig(effect, at({0.1, 0, 0}) * turned(20, {1, 0, 1}), std::move(settings));
    rig.world.add(ForceField{.radius = 3});
    return rig.play(1, fps).world.hash();
}

}  // namespace

TEST_CASE(
    "random effects round-trip, add up, stay finite, and give one hash at any frame rate, thread count and instruction "
    "set") {
    std::uint32_t lively = 0;
    for (std::uint32_t seed = 0; seed < seedCount(200); seed++) {
        const Effect effect = randomEffect(seed);
        const std::string text = formatEffect(effect).value();
        INFO("seed ", seed, ":\n", text);
        const Effect loaded = parseEffect(text).value();
        CHECK(loaded.definition() == effect.definition());

        // Deaths are counted from their events, since `Counts::died` is only a difference.
        Rig rig(effect, glm::mat4(1), {.maxEvents = 1'000'000}, {.events = {.deaths = true}});
        for (int look = 0; look < 4; look++) {
            const std::size_t alive = checkSound(rig.play(0.3).world, rig.handle);
            std::multiset<std::pair<std::uint32_t, std::uint32_t>> dead;
            for (const Event& event : rig.events) {
                if (event.type == Event::Type::Death) dead.emplace(event.particle.emitter, event.particle.id);
            }
            // One whose trail outlives it is listed until that has run out.
            const auto lingering = std::ranges::count_if(rig.particles(), [&](const Particle& one) {
                const std::optional<TrailDef>& trail =
                    std::get<EmitterDef>(effect.definition().emitters[one.emitter]).trail;
                return trail && trail->outlives && dead.contains({one.emitter, one.id});
            });
            CHECK_EQ(rig.counts().spawned, alive - static_cast<std::size_t>(lingering) + dead.size());
            CHECK_EQ(rig.world.liveParticles(), alive);
            for (const Billboard& drawn : rig.drawn())
                REQUIRE(std::isfinite(drawn.position.x + drawn.position.y + drawn.position.z));
        }

        const std::uint64_t hash = hashAfterASecond(effect, 60);
        lively += hash != 0 ? 1 : 0;
        CHECK_EQ(hashAfterASecond(loaded, 15), hash);
        CHECK_EQ(hashAfterASecond(effect, 144, {.threads = 3}), hash);
        CHECK_EQ(hashAfterASecond(effect, 60, {.simd = Simd::Scalar}), hash);
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            CHECK_EQ(hashAfterASecond(effect, 60), hash);
        }
        hwy::SetSupportedTargetsForTest(0);
    }
    CHECK_GT(lively, seedCount(200) * 3 / 4);
}
