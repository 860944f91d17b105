#include "gpu_library.h"

#include <fmt/format.h>

#include "effect_limits.h"
#include "glsl_binding.h"
#include "gpu_transfer.h"
#include "motion.h"
#include "programs.h"
#include "trails.h"

namespace mote::detail {
namespace {

constexpr gl::Source base{
    "gpu_base.glsl",
#include "gpu_base.glsl.inc"
};
constexpr gl::Source math{
    "gpu_math.glsl",
#include "gpu_math.glsl.inc"
};
constexpr gl::Source particle{
    "gpu_particle.glsl",
#include "gpu_particle.glsl.inc"
};
constexpr gl::Source hooks{
    "gpu_hooks.glsl",
#include "gpu_hooks.glsl.inc"
};
constexpr gl::Source birth{
    "gpu_birth.glsl",
#include "gpu_birth.glsl.inc"
};
constexpr gl::Source step{
    "gpu_step.glsl",
#include "gpu_step.glsl.inc"
};
constexpr gl::Source schedule{
    "gpu_schedule.glsl",
#include "gpu_schedule.glsl.inc"
};
constexpr gl::Source plan{
    "gpu_plan.glsl",
#include "gpu_plan.glsl.inc"
};
constexpr gl::Source scan{
    "gpu_scan.glsl",
#include "gpu_scan.glsl.inc"
};
constexpr gl::Source sort{
    "gpu_sort.glsl",
#include "gpu_sort.glsl.inc"
};
constexpr gl::Source upkeep{
    "gpu_upkeep.glsl",
#include "gpu_upkeep.glsl.inc"
};
constexpr gl::Source order{
    "gpu_order.glsl",
#include "gpu_order.glsl.inc"
};
constexpr gl::Source appearance{
    "gpu_appearance.glsl",
#include "gpu_appearance.glsl.inc"
};
constexpr gl::Source billboards{
    "gpu_billboards.glsl",
#include "gpu_billboards.glsl.inc"
};
constexpr gl::Source looks{
    "gpu_looks.glsl",
#include "gpu_looks.glsl.inc"
};
constexpr gl::Source trailVertices{
    "gpu_trail_vertices.glsl",
#include "gpu_trail_vertices.glsl.inc"
};
constexpr gl::Source lights{
    "gpu_lights.glsl",
#include "gpu_lights.glsl.inc"
};
constexpr gl::Source trails{
    "gpu_trails.glsl",
#include "gpu_trails.glsl.inc"
};

std::string makeConstants() {
    std::string text;
    const auto name = [&text](std::string_view word, auto number, std::string_view type = "uint") {
        text += fmt::format("const {0} {1} = {0}({2}); ", type, word, static_cast<int>(number));
    };
    const auto list = [&name](std::initializer_list<std::string_view> words, std::string_view type = "uint") {
        for (const std::string_view& word : words) name(word, &word - words.begin(), type);
    };
#define MOTE_NAME(counter) #counter,
    list({MOTE_COUNTERS(MOTE_NAME)});
    name("Bounds", counter::Bounds);
    name("Lights", counter::Lights);
    name("PerPool", counter::PerPool);

    // In the order of their enums.
    list({"formSame", "formKeys", "formOptions", "formAbsent"});
    list({"overLife", "overPhase"});
    list({"easeLinear", "easeSmooth", "easeStep"});
    list({"whenBirth", "whenDeath", "whenCollision", "whenAttached"});
    list({"headingOwn", "headingOutward", "headingInward", "headingRandom"});
    list({"birthInTick", "birthAtOnce", "birthPreview"});
    list({"facingCamera", "facingYAxis", "facingStretched", "facingDirection", "facingFixed"});
    list({"sortDepth", "sortOldestFirst", "sortNewestFirst"});
    list({"framesOverLife", "framesRandom", "framesFixed", "framesFps"});
    list({"spaceWorld", "spaceLocal"}, "int");
    list({"fromVolume", "fromSurface", "fromEdge"}, "int");

    for (std::size_t i = 0; i < fixedValueNames.size(); i++)
        name(fmt::format("value{}", fixedValueNames[i]), i * wordsPerValue);
    for (const auto& [word, number] : std::initializer_list<std::pair<std::string_view, std::size_t>>{
             {"atPosition", PositionX},
             {"atVelocity", VelocityX},
             {"atAge", Age},
             {"atLifetime", Lifetime},
             {"atId", Id},
             {"atSize", Size},
             {"atStretch", StretchX},
             {"atRotation", RotationX},
             {"atSpin", SpinX},
             {"atColor", Red},
             {"atCustom", CustomX},
             {"atDrift", DriftX},
             {"atHits", Hits},
             {"atBirthPhase", BirthPhase},
             {"atTurn", TurnX},
             {"atRibbon", Ribbon},
             {"atTextureIndex", TextureIndex},
             {"shapeWord", fixedValueNames.size() * wordsPerValue},
             {"wordsPerBurst", wordsPerBurst},
             {"wordsPerLink", wordsPerLink},
             {"wordsPerSubInstance", wordsPerSubInstance},
             {"wordsPerTrigger", wordsPerTrigger},
             {"wordsPerSpawnBatch", wordsPerSpawnBatch},
             {"wordsPerTrailVertex", wordsPerTrailVertex},
             {"rowsPerCarrier", RowLayout::rowsPerCarrier},
             {"workHeader", workHeader},
             {"sortBlock", sortBlock},
             {"triggerIsNewborn", 256},
             {"triggerIsDead", 512}})
        name(word, number);
    name("mostBirths", limits::births, "float");
    for (const auto& [word, number] :
         std::initializer_list<std::pair<std::string_view, float>>{{"expiryShare", expiryShare},
                                                                   {"shortestLifetime", shortestLifetime},
                                                                   {"moteRestingSpeed", restingSpeed},
                                                                   {"moteTrailBend", TrailSpacing::bend},
                                                                   {"moteCornerShare", TrailSpacing::cornerShare}})
        text += fmt::format("const float {} = {:.9e}; ", word, number);
    return text + fmt::format("\n#define depthUnit {}", GLuint{SceneDepthUnit});
}

}  // namespace

std::vector<gl::Source> piecesOf(Kernel kernel) {
    static const std::string constants = makeConstants();
    static const std::string blocks = fmt::format(
        "layout(std140, binding = 0) uniform MoteTick {{ {} }} tick;\n"
        "layout(std140, binding = 1) uniform MoteViewUniforms {{ {} }} moteView;",
        glsl::TickInputs::members, glsl::LookInputs::members);
    static const std::string alone = fmt::format("layout(local_size_x = {}) in;", groupSize);
    constexpr std::string_view together = "layout(local_size_x = 256) in;";

    const gl::Source inputs{.text = blocks};
    const auto with = [](std::string_view size, std::string_view defines, std::initializer_list<gl::Source> own) {
        std::vector<gl::Source> pieces{{.text = size}, {.text = defines}, {.text = constants}, base};
        pieces.insert(pieces.end(), own);
        return pieces;
    };
    switch (kernel) {
        case Kernel::Scan: return with(together, "", {scan});
        case Kernel::CountDigits: return with(together, "#define COUNTS", {sort});
        case Kernel::SortDigits: return with(together, "", {sort});
        case Kernel::Compact: return with(alone, "#define COMPACT", {upkeep});
        case Kernel::Edit: return with(alone, "#define EDIT", {math, upkeep});
        case Kernel::Tally: return with(alone, "#define TALLY", {upkeep});
        case Kernel::Events: return with(alone, "#define EVENTS", {upkeep});
        case Kernel::Plan: return with(alone, "", {math, inputs, particle, schedule, plan});
        case Kernel::Local: return with(alone, "#define LOCAL", {order});
        case Kernel::Gather: return with(alone, "#define GATHER", {order});
        case Kernel::Cut: return with(alone, "#define CUT", {order});
        case Kernel::Looks: return with(alone, "", {math, inputs, particle, appearance, looks});
        case Kernel::Lights: return with(together, "", {math, inputs, particle, order, appearance, lights});
        case Kernel::Trails: return with(alone, "", {math, inputs, particle, order, appearance, trails});
        case Kernel::Ribbons:
            return with(alone, "#define RIBBONS", {math, inputs, particle, order, appearance, trails});
        case Kernel::Birth: return with(alone, "", {math, inputs, particle, hooks, birth});
        case Kernel::Step:
        case Kernel::WatchedStep: return with(alone, "", {math, inputs, particle, hooks, step});
        case Kernel::Billboards:
            return with(alone, "#define LOOKS", {math, inputs, particle, hooks, order, appearance, billboards});
        case Kernel::TrailVertices:
            return with(alone, "#define LOOKS", {math, inputs, particle, hooks, order, appearance, trailVertices});
    }
    return {};
}

}  // namespace mote::detail
