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

/// Editing leaves old kernels behind. Beyond this many, those that no emitter uses go.
constexpr std::size_t mostKernels = 1024;

struct Hook {
    std::string_view name;
    std::string_view Glsl::*piece;
};

std::vector<Hook> hooksOf(Kernel kernel) {
    constexpr Hook shade{"shade", &Glsl::shade};
    if (kernel == Kernel::Birth) return {{"place", &Glsl::place}, {"init", &Glsl::init}};
    constexpr Hook constrain{"constrain", &Glsl::constrain};
    if (kernel != Kernel::Step && kernel != Kernel::WatchedStep) return {constrain, shade};
    return {{"apply", &Glsl::apply}, {"steer", &Glsl::steer}, constrain, shade};
}

bool mentions(std::string_view code, std::string_view name) { return findName(code, name) != std::string_view::npos; }

/// An emitter's own part of a kernel, with a name for each piece, for messages.
class OwnText {
public:
    std::vector<GLuint> components;

    OwnText(Kernel kernel, const EmitterProgram& emitter, std::string_view userCode) {
        const bool steps = kernel == Kernel::Step || kernel == Kernel::WatchedStep;
        std::string calls;
        for (const Hook& hook : hooksOf(kernel)) {
            calls += fmt::format("void {}All() {{", hook.name);
            // Only a watched step looks at its particles.
            if (kernel != Kernel::Step || hook.piece != &Glsl::shade) {
                calls += addHook(hook, emitter.shape, emitter);
                for (const ComponentProgram& affector : emitter.affectors) {
                    // Between ticks only the built-in constraints run, as on the CPU.
                    if (steps || hook.piece != &Glsl::constrain ||
                        (emitter.hasBuiltinConstraints && affector.type->spansInstances))
                        calls += addHook(hook, affector, emitter);
                }
            }
            calls += " }\n";
        }
        const std::string hooks = whole();
        if (steps) calls += storesFor(hooks + std::string(userCode));
        add("", calls);
        pieces_.emplace(pieces_.begin(), "",
                        declarations(mentions(hooks, "ownChannels") ? emitter.glslChannels.size() : 0));
        // What the emitter has no part for is left out of the kernel.
        switches_ = fmt::format(
            "const bool isWatched = {}, hasTrail = {}, hasDrift = {}, constrains = {}, meetsDepth = {};",
            kernel == Kernel::WatchedStep, kernel != Kernel::Billboards && emitter.definition->trail,
            steps && (emitter.shader != nullptr || calls.find("steerAll() { }") == std::string::npos),
            steps ? emitter.constrains : emitter.hasBuiltinConstraints, kernel != Kernel::Birth && emitter.meetsDepth);
    }

    [[nodiscard]] std::string whole() const {
        std::string all = switches_;
        for (const auto& [name, text] : pieces_) all += text;
        return all;
    }

    void insertInto(std::vector<gl::Source>& sources) const {
        sources.insert(sources.begin(), {.text = switches_});
        for (const auto& [name, text] : pieces_) sources.insert(sources.end() - 1, {name, text});
    }

private:
    void add(std::string name, std::string text) { pieces_.emplace_back(std::move(name), std::move(text)); }

    [[nodiscard]] std::string declarations(std::size_t channels) const {
        return fmt::format(R"(
            uniform uint moteComponents[{2}];
            float ownChannels[{1}] = float[]({3}0.0);
            int ownRow(int number) {{ return int(words[tick.channelsAt + uint(number)].x); }}
            void clearOwnChannels() {{ for (int k = 0; k < {0}; k++) ownChannels[k] = 0.0; }}
            void loadOwnChannels() {{
                for (int k = 0; k < {0}; k++) ownChannels[k] = ownRow(k) < 0 ? 0.0 : item(uint(ownRow(k)), slot);
            }}
            void storeOwnChannels() {{
                for (int k = 0; k < {0}; k++) if (ownRow(k) >= 0) setItem(uint(ownRow(k)), slot, ownChannels[k]);
            }}
            void start(inout Particle particle);
            void process(inout Particle particle);)",
                           channels, channels + 1, components.size() + 1,
                           fmt::join(std::vector<std::string_view>(channels, "0.0, "), ""));
    }

    /// Adds the component's GLSL for this hook as a function, and returns the statement that calls it.
    std::string addHook(const Hook& hook, const ComponentProgram& component, const EmitterProgram& emitter) {
        const std::string_view piece = component.glsl.*hook.piece;
        if (piece.empty()) return {};
        const std::string_view functions = component.glsl.functions;
        if (functions_.insert(functions).second)
            add(fmt::format("{} (functions)", component.type->name), std::string(functions));
        // Each is a function, so that it may return early.
        const std::string call = fmt::format("{}{}()", hook.name, components.size());
        add(fmt::format("{} ({})", component.type->name, hook.name),
            fmt::format("void {} {{ component = moteComponents[{}]; {}\n}}", call, components.size(),
                        resolveGlsl(piece, component, emitter)));
        components.push_back(narrowed(component.word));
        return fmt::format(" {};", call);
    }

    /// A step writes back only what its GLSL could have changed.
    static std::string storesFor(const std::string& code) {
        constexpr std::array<std::array<std::string_view, 2>, 8> members{{{"lifetime", "atLifetime"},
                                                                          {"size", "atSize"},
                                                                          {"stretch", "atStretch"},
                                                                          {"rotation", "atRotation"},
                                                                          {"spin", "atSpin"},
                                                                          {"color", "atColor"},
                                                                          {"custom", "atCustom"},
                                                                          {"orientation", "atTurn"}}};
        std::string stores = "void storeChanged() {";
        for (const auto& [member, channel] : members) {
            bool isNamed = false;
            for (std::size_t at = code.find(member); at != std::string::npos; at = code.find(member, at + 1))
                isNamed = isNamed || !std::string_view(code).substr(0, at).ends_with("look.");
            if (isNamed) stores += fmt::format(" store({}, p.{});", channel, member);
        }
        return stores + " }";
    }

    std::vector<std::pair<std::string, std::string>> pieces_;
    std::set<std::string_view> functions_;
    std::string switches_;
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
    const bool runsShader =
        emitter.shader != nullptr && kernel != Kernel::Billboards && kernel != Kernel::TrailVertices;
    const OwnText own(kernel, emitter, runsShader ? std::string_view(shader.source.code) : "");
    std::string key = fmt::format("{} {}", static_cast<int>(kernel), own.whole());
    if (runsShader) {
        key += shader.source.code;
        // A program keeps its uniforms' values, which an emitter that doesn't list them mustn't find there.
        for (const Uniform& uniform : shader.uniforms)
            key += fmt::format(" {} {}", uniform.name, uniform.value.form.index());
    }
    if (const auto known = kernels_.find(key); known != kernels_.end()) return {known->second, own.components};

    if (kernels_.size() >= mostKernels)
        std::erase_if(kernels_, [](const auto& item) { return item.second.use_count() <= 1; });
    std::shared_ptr<const FusedProgram>& fused = kernels_[key];
    std::vector<gl::Source> pieces = piecesOf(kernel);
    own.insertInto(pieces);
    try {
        fused =
            std::make_shared<FusedProgram>(runsShader ? compileWith(device_.context, pieces, shader)
                                                      : FusedProgram{gl::Program::compute(device_.context, pieces)});
        device_.warmUp(fused->program);
    } catch (const Error& error) {
        for (const Diagnostic& said : error.diagnostics()) report(device_.onWarning, said);
    }
    return {fused, own.components};
}

std::optional<EmitterKernels> Fusion::fuse(const EmitterProgram& emitter, const ShaderAffector& shader) {
    EmitterKernels kernels;
    for (const auto& [kernel, fused] :
         {std::pair(Kernel::Birth, &kernels.birth), std::pair(Kernel::Step, &kernels.step),
          std::pair(Kernel::WatchedStep, &kernels.watchedStep), std::pair(Kernel::Billboards, &kernels.billboards),
          std::pair(Kernel::TrailVertices, &kernels.trailVertices)}) {
        *fused = fuse(kernel, emitter, shader);
        if (!fused->shared) return std::nullopt;
    }
    kernels.mayKillAtBirth = mentions(shader.source.code, "alive");
    for (const ComponentProgram& affector : emitter.affectors) {
        kernels.mayKillAtBirth = kernels.mayKillAtBirth || mentions(affector.glsl.init, "alive") ||
                                 mentions(affector.glsl.functions, "alive");
    }
    return kernels;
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
