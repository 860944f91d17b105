#include "gpu_library.h"

#include <fmt/format.h>

#include <list>

#include "effect_limits.h"
#include "gpu_fixed_values.h"
#include "gpu_shader_text.h"
#include "light_gatherer.h"
#include "motion.h"
#include "parent_frames.h"
#include "spawn_request.h"
#include "trails.h"

namespace mote::detail {
namespace {

void addEnumerations(GlslWriter& glsl) {
    glsl.addChoices("form", choiceNames(ValueForm{}));
    glsl.addConstant("overLife", static_cast<std::size_t>(ValueClock::Life));
    glsl.addConstant("overPhase", static_cast<std::size_t>(ValueClock::Phase));
    glsl.addConstant("moteOverSpeed", static_cast<std::size_t>(ValueClock::Speed));
    glsl.addConstant("moteOverStep", static_cast<std::size_t>(ValueClock::Step));
    glsl.addChoices("birth", choiceNames(BirthMode{}));
    glsl.addChoices("moteArray", choiceNames(ItemArray{}));
    glsl.addChoices("value", fixedValueNames);
    glsl.addChoices("when", choiceNames(When{}));
    glsl.addChoices("facing", choiceNames(Facing{}));
    glsl.addChoices("frames", choiceNames(FrameMode{}));
    glsl.addChoices("space", choiceNames(Space{}), "int");
    glsl.addChoices("from", choiceNames(From{}), "int");
    const auto add = [&glsl](std::string_view name, auto value) {
        glsl.addConstant(name, static_cast<std::size_t>(value));
    };
    add("sortDepth", Sort::Depth);
    add("sortNewestFirst", Sort::NewestFirst);
    add("easeSmooth", Ease::Smooth);
    add("easeStep", Ease::Step);
    add("headingOwn", Heading::Own);
    add("headingOutward", Heading::Outward);
    add("headingInward", Heading::Inward);
    add("headingRandom", Heading::Random);
}

void addConstants(GlslWriter& glsl) {
    for (const auto& [name, number] : std::initializer_list<std::pair<std::string_view, std::size_t>>{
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
             {"moteAtRibbon", Ribbon},
             {"moteAtTextureIndex", TextureIndex},
             {"moteAnchorScale", AnchorScale},
             {"moteParentId", ParentId},
             {"moteParentLink", ParentLink},
             {"moteBuiltinChannels", FirstCustom},
             {"moteFixedValueCount", fixedValueNames.size()},
             {"moteLightsPerRow", LightGatherer::mostLights}})
        glsl.addConstant(name, number);
    for (const auto& [name, number] :
         std::initializer_list<std::pair<std::string_view, float>>{{"mostBirths", limits::births},
                                                                   {"expiryShare", expiryShare},
                                                                   {"shortestLifetime", shortestLifetime},
                                                                   {"moteRestingSpeed", restingSpeed},
                                                                   {"moteLeastFrameScale", leastFrameScale},
                                                                   {"moteTrailBend", TrailSpacing::bend},
                                                                   {"moteCornerShare", TrailSpacing::cornerShare}})
        glsl.addConstant(name, number);
    glsl.text += fmt::format("#define depthUnit {}\n", GLuint{SceneDepthUnit});
}

/// Puts a kernel's source together: generated declarations, and then files.
class KernelText {
public:
    explicit KernelText(std::size_t invocations = groupSize) {
        glsl.text = fmt::format("layout(local_size_x = {}) in;\n", invocations);
        addEnumerations(glsl);
        addConstants(glsl);
        addBuffer(CountsBinding, "uint counts");
        addBuffer(WorkBinding, "uint work");
        addBuffer(JobsBinding, "uvec4 moteJobs", readOnly);
        glsl.addReader<glsl::Job>("moteJobs[{}]");
        glsl.addPlaces<glsl::Counters>("moteCounter");
        files_.push_back(shaders::base);
    }

    GlslWriter glsl;

    KernelText& define(std::string_view name) {
        glsl.text += fmt::format("#define {}\n", name);
        return *this;
    }

    KernelText& with(std::initializer_list<gl::Source> files) {
        files_.insert(files_.end(), files);
        return *this;
    }

    /// A buffer of records, for a kernel to read, to write, or both.
    template <class Record>
    KernelText& withRecords(Binding binding, std::string_view name, bool writes) {
        addBuffer(binding, fmt::format("uvec4 {}", name), writes ? "" : readOnly);
        glsl.addReader<Record>(fmt::format("{}[{{}}]", name));
        if (writes) glsl.addWriter<Record>(fmt::format("{}[{{0}}] = {{1}}", name));
        return *this;
    }

    KernelText& withBuffer(Binding binding, std::string_view declaration, std::string_view access = "") {
        addBuffer(binding, declaration, access);
        return *this;
    }

    KernelText& withInputs() {
        glsl.text += fmt::format("layout(binding = {}) uniform usamplerBuffer moteInputs;\n", GLuint{inputsUnit});
        glsl.text += "uvec4 moteInput(uint at) { return texelFetch(moteInputs, int(at)); }\n";
        glsl.addReader<glsl::Tick, glsl::Emitter, glsl::Value, glsl::Key, glsl::Component>("moteInput({})");
        return *this;
    }

    template <class... Records>
    KernelText& reading() {
        glsl.addReader<Records...>("moteInput({})");
        return *this;
    }

    KernelText& withRow() { return withBuffer(StateBinding, "uint state").with({shaders::row}); }
    KernelText& withParticle() { return withInputs().withRow().with({shaders::math, shaders::particle}); }

    KernelText& withCarried() {
        glsl.text += "uvec4 moteCarriedWord(uint word);\nvoid moteSetCarriedWord(uint word, uvec4 bits);\n";
        glsl.addReader<glsl::Carried>("moteCarriedWord({})");
        glsl.addWriter<glsl::Carried>("moteSetCarriedWord({0}, {1})");
        return withRecords<glsl::SubInstance>(SubInstancesBinding, "moteSubInstances", true);
    }

    KernelText& withOrder() {
        addCommandLayout(glsl);
        glsl.addPlaces<glsl::SortHeader>("moteSortHeader");
        glsl.addPlaces<glsl::Part>("motePart");
        glsl.addPlaces<glsl::Segment>("moteSegment");
        return withBuffer(OrderBinding, "uint moteOrder").with({shaders::order});
    }

    KernelText& withSorting() {
        glsl.addConstant("digitCount", digitCount);
        glsl.addConstant("sortTile", sortTile);
        return withOrder();
    }

    /// For the kernels that look at particles. With `runsHooks`, they shade and constrain them.
    KernelText& withAppearance(bool runsHooks) {
        withParticle().reading<glsl::LookInputs>();
        if (runsHooks) define("LOOKS").with({shaders::hooks});
        return with({shaders::appearance});
    }

    /// The generated text is added to `kept`, which the pieces point into.
    std::vector<gl::Source> finish(std::list<std::string>& kept) {
        files_.insert(files_.begin(), {"(generated)", kept.emplace_back(std::move(glsl.text))});
        return std::move(files_);
    }

    static constexpr std::string_view readOnly = "restrict readonly";

private:
    void addBuffer(Binding binding, std::string_view declaration, std::string_view access = "") {
        glsl.text += fmt::format("layout(std430, binding = {0}) {1} buffer MoteBuffer{0} {{ {2}[]; }};\n",
                                 GLuint{binding}, access, declaration);
    }

    std::vector<gl::Source> files_;
};

void describeTick(KernelText& text) {
    text.withParticle().reading<glsl::Child, glsl::Link, glsl::Batch, glsl::Override>();
    text.withRecords<glsl::Trigger>(TriggersBinding, "triggers", true);
    text.withBuffer(BatchesBinding, "uvec4 moteBatches", KernelText::readOnly);
    text.glsl.addReader<glsl::Batch>("moteBatches[{}]", "PlannedBatch");
    text.withBuffer(MeshBinding, "vec4 meshTable", KernelText::readOnly);
    text.with({shaders::wide, shaders::hooks, shaders::birth, shaders::tick});
}

void describePlan(KernelText& text) {
    text.glsl.addConstant("tickUnits", std::size_t{tickUnits});
    text.withParticle().withCarried().reading<glsl::Child, glsl::Burst, glsl::Link>();
    text.withRecords<glsl::Trigger>(TriggersBinding, "triggers", false);
    text.withRecords<glsl::Batch>(BatchesBinding, "moteBatches", true);
    text.with({shaders::wide, shaders::schedule, shaders::plan});
}

void describeFollow(KernelText& text) {
    text.glsl.addChoices("moteFollow", choiceNames(FollowStage{}));
    text.withParticle().reading<glsl::Child, glsl::Link>();
    text.withRecords<glsl::Trigger>(TriggersBinding, "triggers", false).with({shaders::follow});
}

void describeLooks(KernelText& text) {
    text.withAppearance(false).withOrder().reading<glsl::DetailValue>();
    text.withRecords<Billboard>(ItemsBinding, "moteItems", true).withRecords<Look>(OutputBinding, "looks", true);
    text.glsl.addConstant("moteDetailDepth", offsetof(LookDetail, depth) / sizeof(float));
    text.glsl.addConstant("moteDetailTo", offsetof(LookDetail, to) / sizeof(float));
    text.glsl.addConstant("moteDetailFloats", std::tuple_size_v<DetailFloats>);
    text.with({shaders::looks});
}

void describeEvents(KernelText& text) {
    text.glsl.addChoices("events", choiceNames(EventStage{}));
    text.withRecords<glsl::Trigger>(TriggersBinding, "triggers", false).withBuffer(EventsBinding, "uvec4 events");
    text.glsl.addWriter<glsl::Trigger>("events[{0}] = {1}");
    text.with({shaders::group, shaders::events});
}

void describeMeasuring(KernelText& text, Kernel kernel) {
    const bool sumsLights = kernel == Kernel::Lights;
    text.withAppearance(!sumsLights).withRecords<glsl::Glow>(ItemsBinding, "moteItems", !sumsLights);
    if (sumsLights) {
        text.withRecords<glsl::LightSum>(MeasurementsBinding, "moteMeasurements", true).with({shaders::lights});
    } else {
        text.withBuffer(MeasurementsBinding, "uint moteMeasurements").with({shaders::measure});
    }
}

void describeTrails(KernelText& text, Kernel kernel) {
    if (kernel == Kernel::Ribbons) text.define("RIBBONS").glsl.addChoices("ribbons", choiceNames(RibbonStage{}));
    text.withAppearance(false).withOrder().withRecords<glsl::TrailVertex>(ItemsBinding, "moteItems", false);
    text.withRecords<TrailPoint>(OutputBinding, "points", true).with({shaders::trails});
}

void describeLocal(KernelText& text) {
    text.withOrder().withRecords<Billboard>(ItemsBinding, "moteItems", true);
    text.withBuffer(LocalKeysBinding, "uint moteLocalKeys", KernelText::readOnly);
    text.withBuffer(OutputBinding, "uvec4 moteLocalBillboards", KernelText::readOnly).with({shaders::local});
}

void describe(KernelText& text, Kernel kernel) {
    switch (kernel) {
        case Kernel::Scan: text.with({shaders::group, shaders::scan}); return;
        case Kernel::Compact:
            text.withRow().withBuffer(SpareBinding, "uint moteSpare").with({shaders::group, shaders::compact});
            return;
        case Kernel::Edit:
            text.withInputs().reading<glsl::Edit>().withRow().withCarried();
            text.with({shaders::math, shaders::wide, shaders::edit});
            return;
        case Kernel::Admit:
            text.withInputs().reading<glsl::Child>().with({shaders::group, shaders::wide, shaders::admit});
            return;
        case Kernel::Events: return describeEvents(text);
        case Kernel::Plan: return describePlan(text);
        case Kernel::Follow: return describeFollow(text);
        case Kernel::Lights:
        case Kernel::Measure: return describeMeasuring(text, kernel);
        case Kernel::Place: text.withOrder().with({shaders::group, shaders::place}); return;
        case Kernel::Tiles:
            text.withSorting().with({shaders::group, shaders::tiles}).glsl.addReader<glsl::SegmentJob>("moteJobs[{}]");
            return;
        case Kernel::CountDigits: text.define("COUNTS").withSorting().with({shaders::sort}); return;
        case Kernel::SortDigits: text.withSorting().with({shaders::group, shaders::sort}); return;
        case Kernel::Local: return describeLocal(text);
        case Kernel::Cut: return text.withOrder().with({shaders::cut}).glsl.addReader<glsl::CutJob>("moteJobs[{}]");
        case Kernel::Looks: return describeLooks(text);
        case Kernel::Trails:
        case Kernel::Ribbons: return describeTrails(text, kernel);
        case Kernel::Tick:
        case Kernel::WatchedTick: return describeTick(text);
        case Kernel::Billboards:
            text.withAppearance(true).withOrder().withRecords<Billboard>(ItemsBinding, "moteItems", true);
            text.with({shaders::billboards});
            return;
        case Kernel::TrailVertices:
            text.withAppearance(true).withOrder().withRecords<glsl::TrailVertex>(ItemsBinding, "moteItems", true);
            text.with({shaders::trailVertices});
            return;
    }
}

struct Library {
    Library() {
        for (std::size_t i = 0; i <= static_cast<std::size_t>(Kernel::TrailVertices); i++) {
            const auto kernel = static_cast<Kernel>(i);
            KernelText text(kernel == Kernel::CountDigits || kernel == Kernel::SortDigits ? digitCount : groupSize);
            describe(text, kernel);
            pieces.push_back(text.finish(generated));
        }
    }

    std::list<std::string> generated;
    std::vector<std::vector<gl::Source>> pieces;
};

}  // namespace

const std::vector<gl::Source>& piecesOf(Kernel kernel) {
    static const Library library;
    return library.pieces.at(static_cast<std::size_t>(kernel));
}

}  // namespace mote::detail
