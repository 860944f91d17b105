#include "gpu_fusion.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "glsl_binding.h"
#include "glsl_globals.h"
#include "uniforms.h"
#include "warn.h"

namespace mote::detail {
namespace {

/// Editing leaves old kernels behind. Beyond this many, those that no emitter uses are deleted.
constexpr std::size_t mostKernels = 1024;

struct Hook {
    std::string_view name;
    std::string_view Glsl::*piece;
};

bool ticks(Kernel kernel) { return kernel == Kernel::Tick || kernel == Kernel::WatchedTick; }

std::vector<Hook> hooksOf(Kernel kernel) {
    std::vector<Hook> hooks{{"constrain", &Glsl::constrain}, {"shade", &Glsl::shade}};
    if (ticks(kernel))
        hooks.insert(
            hooks.end(),
            {{"place", &Glsl::place}, {"init", &Glsl::init}, {"apply", &Glsl::apply}, {"steer", &Glsl::steer}});
    return hooks;
}

/// A step writes back only what its hooks may have changed.
std::string storesFor(Writes writes) {
    struct Stored {
        Writes part;
        std::string_view statement;
    };
    constexpr std::array members{Stored{Writes::Lifetime, "store(atLifetime, max(p.lifetime, 0.0));"},
                                 Stored{Writes::Size, "store(atSize, p.size);"},
                                 Stored{Writes::Stretch, "store(atStretch, p.stretch);"},
                                 Stored{Writes::Rotation, "store(atRotation, p.rotation);"},
                                 Stored{Writes::Spin, "store(atSpin, p.spin);"},
                                 Stored{Writes::Color, "store(atColor, p.color);"},
                                 Stored{Writes::Custom, "store(atCustom, p.custom);"},
                                 Stored{Writes::Orientation, "store(atTurn, p.orientation);"}};
    std::string stores = "void storeChanged() { ";
    for (const Stored& member : members) stores += includes(writes, member.part) ? member.statement : "";
    return stores + " }\n";
}

/// An emitter's own part of a kernel, with a name for each piece, for messages.
class OwnText {
public:
    std::vector<glm::uvec2> components;

    OwnText(Kernel kernel, const EmitterProgram& emitter) {
        const bool steps = ticks(kernel);
        std::string calls;
        for (const Hook& hook : hooksOf(kernel)) {
            calls += fmt::format("void {}All() {{", hook.name);
            forEachComponent(emitter, [&](const ComponentProgram& component) {
                // `Kernel::Tick` needs no appearance, so it leaves out `shade`. Between ticks only the built-in
                // constraints run, as on the CPU.
                const bool isBuiltinConstraint = emitter.hasBuiltinConstraints && component.type->spansInstances;
                if (hook.piece == &Glsl::shade ? kernel != Kernel::Tick : steps || isBuiltinConstraint)
                    calls += addHook(hook, component, emitter);
            });
            calls += " }\n";
        }
        const std::size_t channels = pieces_.empty() ? 0 : emitter.glslChannels.size();
        pieces_.emplace(pieces_.begin(), "", declarations(channels) + (steps ? storesFor(emitter.glslWrites) : ""));
        pieces_.emplace_back("", calls);
        // These constants let the compiler drop the features that the emitter doesn't use.
        switches_ =
            fmt::format("const bool isWatched = {}, hasTrail = {}, hasDrift = {}, constrains = {}, meetsDepth = {};",
                        kernel == Kernel::WatchedTick, kernel != Kernel::Billboards && emitter.definition->trail,
                        hasSteering_ || (steps && (emitter.shader != nullptr || emitter.livesInParent)),
                        steps ? emitter.constrains : emitter.hasBuiltinConstraints, emitter.meetsDepth);
        switches_ += fmt::format(
            "const bool moteLivesInParent = {}, moteTracksParent = {}, moteGivesFrames = {}, moteOutlives = {};",
            steps && emitter.livesInParent, steps && emitter.parentChannels,
            kernel == Kernel::WatchedTick && emitter.childrenNeedFrames, emitter.diedAtChannel.has_value());
    }

    [[nodiscard]] std::string whole() const {
        std::string all = switches_;
        for (const auto& [name, text] : pieces_) all += text;
        return all;
    }

    void addTo(std::vector<gl::Source>& sources) const {
        sources.insert(sources.begin(), {.text = switches_});
        for (const auto& [name, text] : pieces_) sources.push_back({name, text});
    }

private:
    [[nodiscard]] std::string declarations(std::size_t channels) const {
        return fmt::format(R"(
            uniform uvec2 moteComponents[{2}];
            float moteOwnChannels[{1}];
            uint moteOwnChannel(int number) {{ return moteInput(moteEmitter.channelsAt + uint(number)).x; }}
            void clearOwnChannels(float frame) {{
                for (int k = 0; k < {0}; k++) moteOwnChannels[k] = moteOwnChannel(k) == moteEmitter.frameChannel ? frame : 0.0;
            }}
            void loadOwnChannels() {{ for (int k = 0; k < {0}; k++) moteOwnChannels[k] = stored(moteOwnChannel(k), 0.0); }}
            void storeOwnChannels() {{ for (int k = 0; k < {0}; k++) store(moteOwnChannel(k), moteOwnChannels[k]); }}
            void start(inout Particle particle);
            void process(inout Particle particle);
            )",
                           channels, channels + 1, components.size() + 1);
    }

    /// Adds the component's GLSL for this hook as a function, and returns the statements that call it.
    std::string addHook(const Hook& hook, const ComponentProgram& component, const EmitterProgram& emitter) {
        const std::string_view piece = component.glsl.*hook.piece;
        if (piece.empty()) return {};
        hasSteering_ = hasSteering_ || hook.piece == &Glsl::steer;
        const std::string_view functions = component.glsl.functions;
        if (functions_.insert(functions).second)
            pieces_.emplace_back(fmt::format("{} (functions)", component.type->name), functions);
        // Each hook is a function, so that it may return early.
        const std::size_t number = components.size();
        pieces_.emplace_back(
            fmt::format("{} ({})", component.type->name, hook.name),
            fmt::format("void moteHook{}() {{ {}\n}}", number, resolveGlsl(piece, component, emitter)));
        components.emplace_back(component.number, component.firstField);
        return fmt::format(" moteEnterComponent(moteComponents[{0}]); moteHook{0}();", number);
    }

    std::vector<std::pair<std::string, std::string>> pieces_;
    std::set<std::string_view> functions_;
    std::string switches_;
    bool hasSteering_ = false;
};

/// The user's code comes last, so that its macros can't reach Mote's. Where both declare the same name, Mote's is
/// renamed, so no name that Mote adds can break the user's code.
FusedProgram compileWith(const gl::Context& context, std::vector<gl::Source> pieces, const ShaderAffector& shader) {
    const ShaderSource& source = shader.source;
    std::set<std::string_view> ours;
    std::set<std::string_view> theirs;
    for (const gl::Source& piece : pieces) findGlobals(piece.text, ours);
    findGlobals(source.code, theirs);
    std::string before;
    std::string after = "#undef depthUnit\n";
    for (const std::string_view name : {"start", "process"}) {
        if (theirs.erase(name) == 0) after += fmt::format("void {}(inout Particle particle) {{}}\n", name);
    }
    for (const std::string_view name : theirs) {
        if (!ours.contains(name) || name == "main" || name == "Particle") continue;
        before += fmt::format("#define {0} mote_{0}\n", name);
        after += fmt::format("#undef {}\n", name);
    }
    const std::string_view origin = source.origin.empty() ? "shader" : std::string_view(source.origin);
    pieces.insert(pieces.begin(), {.text = before});
    pieces.insert(pieces.end(), {{.text = after}, {origin, source.code, source.line, source.keepsLines}});
    FusedProgram fused{gl::Program::compute(context, pieces)};
    fused.program.use();
    fused.uniforms = UserUniforms(fused.program, shader.uniforms, {&source});
    return fused;
}

}  // namespace

FusedKernel Fusion::fuse(Kernel kernel, const EmitterProgram& emitter, const ShaderAffector& shader) {
    const bool runsShader = emitter.shader != nullptr && ticks(kernel);
    const OwnText own(kernel, emitter);
    std::string key = fmt::format("{} {}", static_cast<int>(kernel), own.whole());
    if (runsShader) {
        key += shader.source.code;
        // A program keeps its uniforms' values, so emitters that list different uniforms mustn't share one.
        for (const Uniform& uniform : shader.uniforms)
            key += fmt::format(" {} {}", uniform.name, uniform.value.form.index());
    }
    if (const auto known = kernels_.find(key); known != kernels_.end()) return {known->second, own.components};

    if (kernels_.size() >= mostKernels)
        std::erase_if(kernels_, [](const auto& item) { return item.second.use_count() <= 1; });
    std::shared_ptr<const FusedProgram>& fused = kernels_[key];
    std::vector<gl::Source> pieces = piecesOf(kernel);
    own.addTo(pieces);
    try {
        fused =
            std::make_shared<FusedProgram>(runsShader ? compileWith(device_.context, pieces, shader)
                                                      : FusedProgram{gl::Program::compute(device_.context, pieces)});
    } catch (const Error& error) {
        const bool isUsers = runsShader && !shader.source.code.empty();
        if (!isUsers) device_.refuse(refusalOf(error, fmt::format("'{}' runs", emitter.name)));
        for (const Diagnostic& said : isUsers ? error.diagnostics() : Diagnostics()) report(device_.onWarning, said);
    }
    return {fused, own.components};
}

std::optional<EmitterKernels> Fusion::fuse(const EmitterProgram& emitter, const ShaderAffector& shader) {
    EmitterKernels kernels;
    // `WatchedTick` does all that `Tick` does, and a parent needs it in every tick.
    const Kernel tick = emitter.triggers != 0 ? Kernel::WatchedTick : Kernel::Tick;
    for (const auto& [kernel, fused] :
         {std::pair(tick, &kernels.tick), std::pair(Kernel::WatchedTick, &kernels.watchedTick),
          std::pair(Kernel::Measure, &kernels.measure), std::pair(Kernel::Billboards, &kernels.billboards),
          std::pair(Kernel::TrailVertices, &kernels.trailVertices)}) {
        if (fused == &kernels.watchedTick && emitter.triggers == 0 && emitter.shader == nullptr) continue;
        if (kernel == Kernel::TrailVertices && !emitter.definition->trail) continue;
        *fused = fuse(kernel, emitter, shader);
        if (!fused->shared) return std::nullopt;
    }
    return kernels;
}

const FusedKernel* Fusion::watchedTickOf(const EmitterKernels& kernels, const EmitterProgram& emitter) {
    if (!kernels.watchedTick.shared) kernels.watchedTick = fuse(Kernel::WatchedTick, emitter, {});
    return kernels.watchedTick.shared ? &kernels.watchedTick : nullptr;
}

std::optional<EmitterKernels> Fusion::find(const Effect& effect, const EmitterProgram& emitter) {
    if (emitter.shader == nullptr) return fuse(emitter, {});
    const ShaderAffector& shader = *emitter.shader;
    const std::string owner = fmt::format("{}\n{}\n{}", effect.file().path, shader.source.origin, emitter.name);
    if (std::optional<EmitterKernels> kernels = fuse(emitter, shader)) {
        if (!shader.source.origin.empty() || !effect.file().path.empty()) lastGood_.insert_or_assign(owner, shader);
        return kernels;
    }
    const auto good = lastGood_.find(owner);
    return fuse(emitter, good != lastGood_.end() ? good->second : ShaderAffector{});
}

}  // namespace mote::detail
