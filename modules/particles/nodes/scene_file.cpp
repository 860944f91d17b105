#include <mote/effect_file.h>
#include <mote/particle_nodes.h>
#include <mote/scene_file.h>

#include <fmt/format.h>
#include "disk.h"
#include "effect_data.h"
#include "effect_limits.h"
#include "particle_node_types.h"
#include "scene_io.h"
#include "serialisers.h"
#include "value_check.h"
#include "warn.h"
#include "workload.h"

namespace mote {
namespace detail {
namespace {

struct EffectLoad {
    const Registry* registry = nullptr;
    std::map<std::string, std::optional<Effect>> files{};
    std::size_t emitters = 0;
    double prewarm = 0;
};

/// An effect that is written out in the scene: as it was read, or as it is to be written.
struct Embedded {
    std::optional<Data> text{};
    std::optional<Effect> effect{};

    bool operator==(const Embedded& other) const { return !text && !effect && !other.text && !other.effect; }
};

bool readEmbedded(const Data& data, Embedded& embedded, Reader& /*reader*/) {
    embedded.text = data;
    return true;
}

Data writeEmbedded(const Embedded& embedded, const Writer& writer) {
    return embedded.effect ? writeEffect(embedded.effect->definition(), writer) : Data::map();
}

const FieldType& fieldType(Tag<Embedded> /*tag*/) {
    static constexpr FieldType type = leafType<Embedded, readEmbedded, writeEmbedded>();
    return type;
}

struct EffectContent : NodeContent {
    static constexpr std::string_view name = "effect";
    static constexpr std::string_view help = "An `EffectNode`.";

    AssetPath file;
    Embedded embedded;
    bool plays = true;
    std::optional<std::uint32_t> seed;
    std::vector<Argument> parameters;
    Color tint;
    float timeScale = 1;
    float rateScale = 1;
    std::uint32_t mask = 1;
    Effect effect;

    EffectContent() = default;
    explicit EffectContent(const EffectNode& node) : plays(node.state() != PlayState::Stopped), seed(node.seed()) {
        const std::optional<InstanceInfo> info = node.world().info(node.handle());
        const Effect& played = node.effect();
        file = played.file();
        if (file.path.empty()) embedded.effect = played;
        if (!info) return;
        tint = info->tint;
        timeScale = info->timeScale;
        rateScale = info->rateScale;
        mask = info->mask;
        const std::vector<Parameter>& declared = played.definition().parameters;
        for (std::size_t i = 0; i < declared.size(); i++) {
            const ParameterValue& value = info->parameters[i].value;
            if (value != declared[i].value) parameters.push_back({declared[i].name, value});
        }
    }

    void describe(Fields& fields) override {
        fields.add("file", file).help("An effect or emitter file,");
        fields.add("effect", embedded).help("or what would be in one, without the `version`.");
        fields.add("play", plays).help("Off leaves it stopped.");
        fields.add("seed", seed).help("In place of the effect's.");
        fields.add("parameters", parameters).help("Values for the effect's parameters.");
        fields.add("tint", tint).help("Multiplies its colours.");
        fields.add("time_scale", timeScale).between(0, 100).help("How fast it plays.");
        fields.add("rate_scale", rateScale).between(0, 1e6).help("Multiplies its rates.");
        fields.add("mask", mask).help("A camera sees it if their masks share a bit.");
        fields.require(file.path.empty() != (embedded == Embedded{}), "file",
                       "this node needs either a 'file' or an 'effect'");
    }

    void prepare(SceneLoad& load, const Site& site) override {
        const std::optional<Effect> loaded = read(load, site);
        if (!loaded) return;
        effect = *loaded;
        checkArguments(parameters, effect.definition().parameters, {}, site.key("parameters"));
        check(site);

        auto& sums = std::any_cast<EffectLoad&>(load.module);
        if ((sums.emitters += effect.emitterCount()) > limits::emittersInScene) {
            site.report(fmt::format("the scene has more than {} emitters", limits::emittersInScene));
        } else if (plays && (sums.prewarm += prewarmWork(EffectProgram::of(effect))) > limits::prewarmWork) {
            site.report(
                fmt::format("prewarming the scene would take more than {:.0f} steps of a particle; shorten 'prewarm'",
                            limits::prewarmWork));
        }
    }

    virtual void check(const Site& /*site*/) const {}
    [[nodiscard]] Node& addTo(Node& parent) const override { return parent.add<EffectNode>(effect, seed); }

    void start(Node& made) const override {
        auto& node = static_cast<EffectNode&>(made);
        for (const Argument& argument : parameters)
            node.setParameter(argument.name, std::get<ParameterValue>(argument.value));
        node.setTint(tint);
        node.setTimeScale(timeScale);
        node.setRateScale(rateScale);
        node.setMask(mask);
        if (plays) node.play();
    }

private:
    std::optional<Effect> read(SceneLoad& load, const Site& site) const {
        auto& shared = std::any_cast<EffectLoad&>(load.module);
        const auto take = [&site](const Result<Effect>& result) {
            for (const Diagnostic& said : result.diagnostics()) note(*site.diagnostics, said);
            return result ? std::optional(result.value()) : std::nullopt;
        };
        if (embedded.text) return take(readEffect(*embedded.text, load.path, *shared.registry, load.files));
        if (file.path.empty()) return std::nullopt;
        const auto [known, isNew] = shared.files.try_emplace(file.path);
        if (!isNew) return known->second;
        const Result<Effect> result = loadEffect(fromUtf8(file.path), *shared.registry, load.files);
        if (!result && result.diagnostics().front().line == 0) {
            site.key("file").relay(result);
            return std::nullopt;
        }
        return known->second = take(result);
    }
};

struct EmitterContent : EffectContent {
    static constexpr std::string_view name = "emitter";
    static constexpr std::string_view help = "A `ParticleNode`, whose effect is exactly one emitter.";

    using EffectContent::EffectContent;

    void check(const Site& site) const override {
        const std::vector<EffectPart>& parts = effect.definition().emitters;
        if (parts.size() != 1 || !std::holds_alternative<EmitterDef>(parts.front()))
            site.key("type").report("an 'emitter' node plays exactly one emitter; use `type: effect`");
    }
    [[nodiscard]] Node& addTo(Node& parent) const override { return parent.add<ParticleNode>(effect, seed); }
};

template <class Thing>
struct SurroundingContent : NodeContent {
    static constexpr bool isCollider = std::same_as<Thing, Collider>;
    static constexpr std::string_view name = isCollider ? "collider" : "force_field";
    static constexpr std::string_view help =
        isCollider ? "A solid for `collision` with `scene: true`." : "A force for `world_forces`.";

    Thing thing;

    SurroundingContent() = default;
    explicit SurroundingContent(const SurroundingNode<Thing>& node) : thing(node.get()) {}

    void describe(Fields& fields) override {
        fields.add(isCollider ? "collider" : "field", thing).help("Along the node's axes.");
    }
    [[nodiscard]] Node& addTo(Node& parent) const override { return parent.add<SurroundingNode<Thing>>(thing); }
};

}  // namespace

NodeTypes allNodeTypes() {
    NodeTypes types = engineNodeTypes();
    types.insert(types.end(), {nodeType<EffectNode, EffectContent>(), nodeType<ParticleNode, EmitterContent>(),
                               nodeType<ColliderNode, SurroundingContent<Collider>>(),
                               nodeType<ForceFieldNode, SurroundingContent<ForceField>>()});
    return types;
}

Status readParticleScene(Scene& scene, SceneLoad& load, const Registry& registry) {
    load.module = EffectLoad{&registry};
    Status status = readScene(scene, allNodeTypes(), load);
    // A mesh that couldn't be read has to be reported the next time too.
    std::erase_if(load.meshes, [](const auto& mesh) { return !mesh.second; });
    return status;
}

}  // namespace detail

Status loadScene(Scene& scene, const std::filesystem::path& path, const Registry& registry, const Files& files) {
    detail::SceneLoad load{.path = path, .files = files};
    return detail::readParticleScene(scene, load, registry);
}

Status saveScene(const Scene& scene, const std::filesystem::path& path) {
    return detail::writeScene(scene, detail::allNodeTypes(), path);
}

}  // namespace mote
