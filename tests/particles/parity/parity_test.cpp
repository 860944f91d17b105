#include "program.h"
#include "support/every_field.h"
#include "support/gpu.h"

using namespace test;

namespace {

/// The user's GLSL and the depth buffer are the GPU's alone.
bool isExempt(const Effect& effect) {
    const std::vector<detail::EmitterProgram>& emitters = detail::EffectProgram::of(effect).emitters;
    return std::any_of(emitters.begin(), emitters.end(), [](const detail::EmitterProgram& emitter) {
        return emitter.shader != nullptr || emitter.meetsDepth;
    });
}

/// Turbulence steers it onto something that it bounces off.
bool isChaotic(const Effect& effect) {
    const std::vector<detail::EmitterProgram>& emitters = detail::EffectProgram::of(effect).emitters;
    return std::any_of(emitters.begin(), emitters.end(), [](const detail::EmitterProgram& emitter) {
        const auto has = [&emitter](std::string_view type) {
            return std::any_of(emitter.affectors.begin(), emitter.affectors.end(),
                               [type](const detail::ComponentProgram& each) { return each.type->name == type; });
        };
        return has("turbulence") && has("collision");
    });
}

/// There, rounding can decide whether a particle grazes a collider or misses it, and from then on it is elsewhere and
/// has other children. That takes a miss of about a micrometre, which few have, while any mistake in the physics would
/// move most particles. So the measure is that 999 in 1,000 are matched and within a millimetre.
void checkNearlySame(const Rig& cpu, const Rig& gpu) {
    const Difference difference = differenceOf(cpu, gpu);
    CHECK_GT(difference.compared, 0);
    CHECK_LE(difference.unmatched + difference.strays, difference.compared / 1000);
    CHECK_LT(difference.looks, 1e-3);
    CHECK_LT(difference.velocity, 1e-2);
}

void checkAfterTwoSeconds(const Effect& effect, const glm::mat4& transform) {
    // Few ticks, since each costs a software driver some milliseconds, however few its particles.
    Rig cpu(effect, transform, {.tickRate = 10, .budget = noBudget});
    GpuRig gpu(effect, transform, {.tickRate = 10, .budget = noBudget, .backend = Backend::Gpu});
    checkSame(cpu.play(2, 4), gpu.play(2, 4));
    CHECK(gpu.world.backend(gpu.handle).backend == Backend::Gpu);
    CHECK(gpu.canvas.warnings.empty());
}

}  // namespace

TEST_CASE("every shape and affector, with every field in every form, gives the CPU's particles") {
    const glm::mat4 transform = at({1, 0.2F, -1}) * turned(30, {1, 2, 3}) * scaled({1.5F, 1, 1.2F});
    std::vector<Variant> variants = everyField();
    for (const EffectDef& base : everyType()) variants.push_back({"as it is by default", base});
    std::size_t compared = 0;
    for (const Variant& variant : variants) {
        INFO(variant.change);
        const Effect effect = Effect::create(variant.changed).value();
        if (isExempt(effect)) continue;
        checkAfterTwoSeconds(effect, transform);
        compared++;
    }
    CHECK_GT(compared, 1100);
}

TEST_CASE("every effect of the library gives the CPU's particles") {
    std::size_t effects = 0;
    for (const char* folder : {"/assets/effects", "/bench/effects"}) {
        for (const auto& entry : std::filesystem::directory_iterator(std::string(MOTE_SOURCE_DIR) + folder)) {
            if (!entry.path().string().ends_with(".effect.yaml")) continue;
            INFO(entry.path().string());
            const Effect effect = loadEffect(entry.path()).value();
            Rig cpu(effect);
            GpuRig gpu(effect);
            // After 2 s, or else at the last tenth of a second at which it has particles.
            int tenths = 0;
            Rig trial(effect);
            for (int i = 1; i <= 20; i++) tenths = trial.play(0.1, 10).counts().alive > 0 ? i : tenths;
            cpu.play(0.1 * tenths, 10);
            gpu.play(0.1 * tenths, 10);
            isChaotic(effect) ? checkNearlySame(cpu, gpu) : checkSame(cpu, gpu);
            effects++;
        }
    }
    CHECK_GE(effects, 38);
}

TEST_CASE("a Z-up world gives the CPU's particles") {
    for (const char* name : {"assets/effects/campfire.effect.yaml", "assets/effects/rain.effect.yaml"}) {
        const glm::mat4 transform = at({1, 2, 0.5F}) * turned(30, {0, 0, 1});
        Rig cpu(projectEffect(name), transform, {.budget = noBudget, .up = Up::Z});
        GpuRig gpu(projectEffect(name), transform, {.budget = noBudget, .backend = Backend::Gpu, .up = Up::Z});
        checkSame(cpu.play(1, 10), gpu.play(1, 10));
    }
}
