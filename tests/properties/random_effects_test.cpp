#include <hwy/highway.h>

#include <algorithm>
#include <set>

#include "program.h"
#include "support/dice.h"
#include "support/every_field.h"
#include "support/random_effect.h"
#include "support/soundness.h"

using namespace test;

namespace {

std::uint64_t hashAfterASecond(const Effect& effect, double fps, WorldSettings settings = {}) {
    Rig rig(effect, at({0.1, 0, 0}) * turned(20, {1, 0, 1}), std::move(settings));
    rig.world.add(ForceField{.radius = 3});
    return rig.play(1, fps).world.hash();
}

void checkCountsAddUp(const Effect& effect) {
    // Deaths are counted from their events, since `Counts::died` is only a difference.
    Rig rig(effect, glm::mat4(1), {.maxEvents = 1'000'000}, {.events = {.deaths = true}});
    // A prewarm sends no events.
    rig.world.update(0);
    const std::uint64_t diedInPrewarm = rig.counts().died;
    for (int look = 0; look < 4; look++) {
        const std::size_t alive = checkSound(rig.play(0.3).world, rig.handle);
        std::multiset<std::pair<std::uint32_t, std::uint32_t>> dead;
        for (const Event& event : rig.events) {
            if (event.type == Event::Type::Death) dead.emplace(event.particle.emitter, event.particle.id);
        }
        // A particle whose trail outlives it is listed until the trail has run out.
        const auto lingering = std::ranges::count_if(rig.particles(), [&](const Particle& one) {
            const std::optional<TrailDef>& trail =
                detail::EffectProgram::of(effect).emitters[one.emitter].definition->trail;
            return trail && trail->outlives && dead.contains({one.emitter, one.id});
        });
        CHECK_EQ(rig.counts().spawned - diedInPrewarm, alive - static_cast<std::size_t>(lingering) + dead.size());
        CHECK_EQ(rig.world.liveParticles(), alive);
        for (const Billboard& drawn : rig.drawn())
            REQUIRE(std::isfinite(drawn.position.x + drawn.position.y + drawn.position.z));
    }
}

/// Returns whether the effect has particles after a second, without which the hashes say nothing.
bool checkProperties(const Effect& effect) {
    const std::string text = formatEffect(effect).value();
    INFO(text);
    const Effect loaded = parseEffect(text).value();
    CHECK(loaded.definition() == effect.definition());
    checkCountsAddUp(effect);

    const std::uint64_t hash = hashAfterASecond(effect, 60);
    CHECK_EQ(hashAfterASecond(loaded, 15), hash);
    CHECK_EQ(hashAfterASecond(effect, 144, {.threads = 3}), hash);
    CHECK_EQ(hashAfterASecond(effect, 60, {.simd = Simd::Scalar}), hash);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        CHECK_EQ(hashAfterASecond(effect, 60), hash);
    }
    hwy::SetSupportedTargetsForTest(0);
    return hash != 0;
}

}  // namespace

TEST_CASE(
    "random effects round-trip, add up, stay finite, and give one hash at any frame rate, thread count and instruction "
    "set") {
    std::uint32_t lively = 0;
    for (std::uint32_t seed = 0; seed < seedCount(200); seed++) {
        INFO("seed ", seed);
        lively += checkProperties(randomEffect(seed)) ? 1U : 0U;
    }
    CHECK_GT(lively, seedCount(200) * 3 / 4);
}

TEST_CASE("so does a random effect for each key, which has that key set") {
    std::map<std::string, std::vector<Variant>> byKey;
    for (Variant& variant : everyField()) {
        // The user's own GLSL runs only on the GPU.
        if (variant.path.find("(shader)") != std::string::npos) continue;
        byKey[variant.path.empty() ? variant.change : variant.path].push_back(std::move(variant));
    }
    CHECK_GT(byKey.size(), 250);
    std::uint32_t seed = 0;
    std::uint32_t lively = 0;
    for (std::uint32_t round = 0; round < std::max(seedCount(200) / 200, 1U); round++) {
        for (const auto& [key, variants] : byKey) {
            Variant variant = variants[Dice(++seed).below(variants.size())];
            INFO("seed ", seed, ", ", variant.change);
            for (EffectPart& part : variant.changed.emitters) {
                if (auto* emitter = std::get_if<EmitterDef>(&part))
                    emitter->maxParticles = std::min(emitter->maxParticles, 400);
            }
            lively += checkProperties(scrambled(variant.changed, seed, variant.path)) ? 1U : 0U;
        }
    }
    CHECK_GT(lively, seed * 3 / 4);
}
