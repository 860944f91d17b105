#include "particle_node_types.h"

#include <fmt/format.h>
#include <mote/effect_file.h>

#include "disk.h"
#include "effect_data.h"
#include "effect_limits.h"
#include "effect_links.h"
#include "scalar_text.h"
#include "scene_io.h"
#include "serialisers.h"
#include "value_check.h"
#include "warn.h"
#include "workload.h"

// How effect and emitter nodes are written in a scene file.
namespace mote::detail {
namespace {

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

bool readNodeArguments(const Data& data, NodeArguments& arguments, Reader& reader) {
    static constexpr std::array<std::string_view, 1> keys{"node"};
    Data plain = data;
    std::erase_if(plain.items, [&](const Data& item) {
        const Data* node = data.isMap() ? item.find("node") : nullptr;
        if (node != nullptr && reader.allowOnly(item, keys)) readLeaf(*node, arguments.followed[item.key], reader);
        return node != nullptr;
    });
    reader.read(plain, &arguments.values, typeOf<std::vector<Argument>>());
    return true;
}

Data writeNodeArguments(const NodeArguments& arguments, const Writer& writer) {
    Data map = writer.write(&arguments.values, typeOf<std::vector<Argument>>());
    for (const auto& [parameter, node] : arguments.followed)
        map.set(parameter, Data::map().set("node", Data::scalar(node)));
    return map;
}

const NodeRecord* nearestModel(const SceneLoad& load) {
    const auto found = std::find_if(load.ancestors.rbegin(), load.ancestors.rend(), [](const NodeRecord* record) {
        return record->type != nullptr && record->type->name == "model";
    });
    return found != load.ancestors.rend() ? *found : nullptr;
}

/// Whether a file could find the node by its name.
bool hasOwnName(const Node& node) {
    int count = 0;
    if (node.scene() != nullptr)
        node.scene()->root().forEach([&](const Node& each) { count += each.name == node.name ? 1 : 0; });
    return !node.name.empty() && count == 1 && node.parent() != nullptr;
}

struct EffectContent : NodeContent {
    static constexpr std::string_view name = "effect";
    static constexpr std::string_view help = "An `EffectNode`.";

    AssetPath file;
    Embedded embedded;
    bool plays = true;
    std::optional<std::uint32_t> seed;
    NodeArguments parameters;
    Color tint;
    float timeScale = 1;
    float rateScale = 1;
    std::uint32_t mask = 1;
    std::string emitFrom;
    std::vector<ClipCue> cues;
    Effect effect;
    std::vector<std::pair<std::string, const NodeRecord*>> followed;  ///< Valid until the scene's record is replaced.
    const NodeRecord* surfaceRecord = nullptr;
    bool linksAreNamed = true;

    EffectContent() = default;
    explicit EffectContent(const EffectNode& node) : plays(node.state() != PlayState::Stopped), seed(node.seed()) {
        const std::optional<InstanceInfo> info = node.world().info(node.handle());
        const Effect& played = node.effect();
        file = played.file();
        if (file.path.empty()) embedded.effect = played;
        if (const EffectLinks* links = EffectLinks::of(node)) copyLinks(node, *links);
        if (!info) return;
        tint = info->tint;
        timeScale = info->timeScale;
        rateScale = info->rateScale;
        mask = info->mask;
        const std::vector<Parameter>& declared = played.definition().parameters;
        for (std::size_t i = 0; i < declared.size(); i++) {
            const ParameterValue& value = info->parameters[i].value;
            if (value != declared[i].value && !parameters.followed.contains(declared[i].name))
                parameters.values.push_back({declared[i].name, value});
        }
    }

    void copyLinks(const EffectNode& node, const EffectLinks& links) {
        cues = links.cues;
        plays = plays || !cues.empty();
        for (const EffectLinks::Followed& each : links.followed) {
            const Node* target = each.node.lock().get();
            if (target != nullptr) parameters.followed[each.parameter] = target->name;
            linksAreNamed = linksAreNamed && (target == nullptr || hasOwnName(*target));
        }
        const Node* source = links.surface.lock().get();
        if (source == nullptr || source == modelAbove(node)) return;
        emitFrom = source->name;
        linksAreNamed = linksAreNamed && hasOwnName(*source);
    }

    void describe(Fields& fields) override {
        fields.add("file", file).help("The effect or emitter file to play. Give this or `effect`.");
        fields.add("effect", embedded)
            .role(detail::FieldRole::Structure)
            .help("In place of `file`: the keys of an effect file, without the `version`.");
        fields.add("play", plays).help("Off leaves the effect stopped.");
        fields.add("seed", seed).help("Overrides the effect's seed.");
        fields.add("parameters", parameters)
            .help("Values for the effect's parameters. `{node: NAME}` keeps one at that node's position.");
        fields.add("tint", tint).help("Multiplies the effect's colours.");
        fields.add("time_scale", timeScale).between(0, 100).help("Playback speed, where 1 is normal.");
        fields.add("rate_scale", rateScale).between(0, 1e6).help("Multiplies the effect's emission rates.");
        fields.add("mask", mask).advanced().help("A camera sees the effect if their masks share a bit.");
        fields.add("emit_from", emitFrom)
            .advanced()
            .help(
                "The model or mesh node that `mesh` shapes without a file emit from. Left out, the nearest model "
                "above.");
        fields.add("cues", cues)
            .help("The effect plays at these moments of the clips of the nearest model above, and not before.");
        fields.require(linksAreNamed, "parameters",
                       "a node that an effect follows or emits from needs a name of its own");
        fields.require(cues.size() <= limits::listLength, "cues", "more than 256 cues");
        fields.require(file.path.empty() != (embedded == Embedded{}), "file",
                       "this node needs either a 'file' or an 'effect'");
    }

    void prepare(SceneLoad& load, const Site& site) override {
        const std::optional<Effect> loaded = read(load, site);
        if (!loaded) return;
        effect = *loaded;
        checkArguments(parameters.values, effect.definition().parameters, {}, site.key("parameters"));
        check(site);
        findLinks(load, site);
        checkCues(load, site.key("cues"));

        auto& sums = std::any_cast<ParticleLoad&>(load.module);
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

    [[nodiscard]] bool canReplace(const NodeContent& before) const override {
        return !Changes(*this, &before).any(&EffectContent::seed);
    }

    void setKeys(Node& made, const NodeContent* before) const override {
        auto& node = static_cast<EffectNode&>(made);
        const auto* old = static_cast<const EffectContent*>(before);
        const Changes changes(*this, before);
        // An effect that the game has edited has no file, and stays as it is.
        if (old != nullptr && (changes.any(&EffectContent::file) || node.effect().file() == file))
            node.world().reconfigure(node.handle(), effect);
        setParameters(node, old);
        if (changes.any(&EffectContent::tint)) node.setTint(tint);
        if (changes.any(&EffectContent::timeScale)) node.setTimeScale(timeScale);
        if (changes.any(&EffectContent::rateScale)) node.setRateScale(rateScale);
        if (changes.any(&EffectContent::mask)) node.setMask(mask);
        if (surfaceRecord != nullptr || (old != nullptr && old->surfaceRecord != nullptr))
            node.emitFromNode(surfaceRecord != nullptr ? surfaceRecord->node.lock().get() : nullptr);
        if (!changes.any(&EffectContent::plays, &EffectContent::cues)) return;
        if (old != nullptr || !cues.empty()) node.setCues(plays ? cues : std::vector<ClipCue>());
        if (plays && cues.empty()) return node.play();
        if (old != nullptr) node.stop();
    }

private:
    void setParameters(EffectNode& node, const EffectContent* old) const {
        const NodeArguments none;
        const NodeArguments& before = old != nullptr ? old->parameters : none;
        const auto valueIn = [](const NodeArguments& arguments, const Parameter& parameter) {
            const auto found = std::ranges::find(arguments.values, parameter.name, &Argument::name);
            return found != arguments.values.end() ? std::optional(std::get<ParameterValue>(found->value))
                                                   : std::nullopt;
        };
        for (const Parameter& parameter : effect.definition().parameters) {
            const bool isLetGo =
                before.followed.contains(parameter.name) && !parameters.followed.contains(parameter.name);
            if (isLetGo) node.followNode(parameter.name, nullptr);
            if (isLetGo || valueIn(parameters, parameter) != valueIn(before, parameter))
                node.setParameter(parameter.name, valueIn(parameters, parameter).value_or(parameter.value));
        }
        for (const auto& [parameter, target] : followed) node.followNode(parameter, target->node.lock().get());
    }

    void findLinks(const SceneLoad& load, const Site& site) {
        for (const auto& [parameter, nodeName] : parameters.followed) {
            const Site at = site.key("parameters");
            checkArguments(std::array{Argument{parameter, ParameterValue(glm::vec3(0))}},
                           effect.definition().parameters, {}, at);
            if (const NodeRecord* target = load.findNode(nodeName, at.key(parameter)))
                followed.emplace_back(parameter, target);
        }
        const Site at = site.key("emit_from");
        if (!awaitsSurface(effect)) {
            if (!emitFrom.empty())
                at.report("'emit_from' has no effect without a `mesh` shape that has no 'file'", Severity::Warning);
            return;
        }
        surfaceRecord = emitFrom.empty() ? nearestModel(load) : load.findNode(emitFrom, at);
        if (const NodeType* type = surfaceRecord != nullptr ? surfaceRecord->type : nullptr;
            type != nullptr && type->name != "model" && type->name != "mesh")
            at.report(fmt::format("{} is no model or mesh", quote(emitFrom)));
    }

    void checkCues(const SceneLoad& load, const Site& site) const {
        if (cues.empty()) return;
        const NodeRecord* above = nearestModel(load);
        if (above == nullptr) return site.report("an effect with 'cues' must be below a model, whose clips they name");
        const Model* model = above->content->loadedModel();
        for (std::size_t i = 0; model != nullptr && i < cues.size(); i++) {
            if (!checkNameIn(model->clips(), cues[i].clip, "clip", site.item(i).key("clip"))) continue;
            if (const float length = model->clipLength(cues[i].clip).value_or(0); cues[i].time > length)
                site.item(i).key("time").report(fmt::format("the clip ends at {:g} s, so this cue never comes", length),
                                                Severity::Warning);
        }
    }

    std::optional<Effect> read(SceneLoad& load, const Site& site) const {
        auto& shared = std::any_cast<ParticleLoad&>(load.module);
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

}  // namespace

const FieldType& fieldType(Tag<NodeArguments> /*tag*/) {
    static constexpr FieldType type = leafType<NodeArguments, readNodeArguments, writeNodeArguments>();
    return type;
}

const NodeTypes& allNodeTypes() {
    static const NodeTypes all = [] {
        NodeTypes types = engineNodeTypes();
        types.insert(types.end(), {nodeType<EffectNode, EffectContent>(), nodeType<ParticleNode, EmitterContent>(),
                                   colliderNodeType(), forceFieldNodeType()});
        return types;
    }();
    return all;
}

Result<SceneRecord> readParticleScene(SceneLoad& load, const Registry& registry) {
    load.module = ParticleLoad{&registry};
    return readScene(allNodeTypes(), load);
}

Status loadParticleScene(Scene& scene, SceneLoad& load, const Registry& registry) {
    Result<SceneRecord> record = readParticleScene(load, registry);
    if (record) applyScene(scene, record.value());
    return record.diagnostics();
}

}  // namespace mote::detail
