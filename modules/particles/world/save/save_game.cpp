// `World::save` and `World::load`: the frame around a `SaveFormat`, and what a world is refused for.
#include <fmt/format.h>
#include <mote/world.h>

#include <algorithm>

#include "disk.h"
#include "effect_limits.h"
#include "fnv1a.h"
#include "records.h"
#include "save_format.h"
#include "scalar_text.h"
#include "simulation.h"

namespace mote {
namespace {

using namespace detail;

constexpr std::string_view saveMark = "MOTEWRLD";
constexpr std::uint32_t saveVersion = 1;

Diagnostic saveRefusal(std::string_view cause) {
    return {.message = fmt::format("can't load the saved world: {}", cause)};
}

std::string oversizeCause() {
    return fmt::format("it takes over {} MB, where an instance and each of its emitters count as 1 KB",
                       limits::savedMegabytes);
}

/// Maps are taken in the order of their keys, which then doesn't depend on the order of a struct's fields.
void writeTree(SaveStream& stream, Data tree) {
    if (tree.isMap()) std::ranges::sort(tree.items, {}, &Data::key);
    stream(tree.key, tree.text);
    stream.count(tree.items.size(), 1);
    for (Data& item : tree.items) writeTree(stream, std::move(item));
}

/// A hash of what the effect's file would say, and those that it nests. So it is the same wherever the files lie, and
/// after comments or the layout have changed.
std::uint64_t fingerprintOf(const Effect& effect, const AssetPath& file) {
    SaveStream stream;
    writeTree(stream, Writer{fromUtf8(file.path).parent_path()}.write(&effect.definition(), typeOf<EffectDef>()));
    for (const EffectPart& part : effect.definition().emitters) {
        const auto* nested = std::get_if<NestedEffect>(&part);
        std::uint64_t inner = nested != nullptr && nested->effect ? fingerprintOf(*nested->effect, nested->file) : 0;
        stream(inner);
    }
    return fnv1a(stream.written());
}

std::string savedNameOf(const Effect& effect) {
    if (!effect.file().path.empty()) return toUtf8(fromUtf8(effect.file().path).filename());
    return effect.definition().name.empty() ? std::string(effect.emitterName(0)) : effect.definition().name;
}

/// The effects that `World::load` is given. A game may pass its whole library, so only those that come into question
/// are fingerprinted.
class GivenEffects {
public:
    explicit GivenEffects(std::span<const Effect> effects) : effects_(effects), fingerprints_(effects.size()) {
        for (const Effect& each : effects) names_.push_back(savedNameOf(each));
    }

    [[nodiscard]] bool has(const std::string& name) const { return std::ranges::find(names_, name) != names_.end(); }

    /// Looks at the effects of that name first, and then at the others, since a file may have been renamed.
    const Effect* find(const std::string& name, std::uint64_t fingerprint) {
        for (const bool isNamed : {true, false}) {
            for (std::size_t i = 0; i < effects_.size(); i++) {
                if ((names_[i] == name) != isNamed) continue;
                if (!fingerprints_[i]) fingerprints_[i] = fingerprintOf(effects_[i], effects_[i].file());
                if (fingerprints_[i] == fingerprint) return &effects_[i];
            }
        }
        return nullptr;
    }

private:
    std::span<const Effect> effects_;
    std::vector<std::string> names_;
    std::vector<std::optional<std::uint64_t>> fingerprints_;
};

/// The settings that the state only makes sense under.
struct SavedSettings {
    std::int32_t tickRate = 0;
    std::uint32_t seed = 0;
    bool isZUp = false;
    glm::vec3 axes{0};

    static SavedSettings of(const Simulation& simulation) {
        const WorldSettings& own = simulation.settings;
        return {own.tickRate, own.seed, own.up == Up::Z, simulation.hostSpace.out(glm::vec3(1))};
    }
    void transfer(SaveStream& stream) { stream(tickRate, seed, isZUp, axes); }
};

void saveState(Simulation& simulation, SaveStream& stream, std::span<const Effect> effects) {
    SavedSettings::of(simulation).transfer(stream);
    stream.claim(stream.count(effects.size(), 1), SaveFormat::recordBytes);
    for (const Effect& effect : effects) {
        std::string name = savedNameOf(effect);
        std::uint64_t fingerprint = fingerprintOf(effect, effect.file());
        stream(name, fingerprint);
    }
    stream(simulation.lastSerial);
    SaveFormat(stream, simulation.settings, effects).world(simulation.state, simulation.lastSerial);
}

Status loadState(Simulation& simulation, SaveStream& stream, std::span<const Effect> given) {
    SavedSettings saved;
    saved.transfer(stream);
    const SavedSettings own = SavedSettings::of(simulation);
    if (saved.tickRate != own.tickRate || saved.seed != own.seed)
        return saveRefusal(fmt::format("it has a tick rate of {} and the seed {}, and this world has {} and {}",
                                       saved.tickRate, saved.seed, own.tickRate, own.seed));
    if (saved.isZUp != own.isZUp || saved.axes != own.axes)
        return saveRefusal("it has other axes or units than this world");

    GivenEffects known(given);
    std::vector<Effect> effects;
    Diagnostics missing;
    const std::size_t count = stream.count(0, 12);
    stream.claim(count, SaveFormat::recordBytes);
    for (std::size_t i = 0; i < count && missing.size() < 10; i++) {
        std::string name;
        std::uint64_t fingerprint = 0;
        stream(name, fingerprint);
        if (const Effect* found = known.find(name, fingerprint)) {
            effects.push_back(*found);
        } else {
            missing.push_back(
                saveRefusal(fmt::format("it plays the effect {}, which {}", quote(name),
                                        known.has(name) ? "has changed since" : "isn't among those given")));
        }
    }
    if (!missing.empty()) return missing;

    std::uint64_t lastSerial = 0;
    stream.within(lastSerial, 0, UINT64_MAX / 2);
    WorldState state(std::pmr::new_delete_resource());
    SaveFormat(stream, simulation.settings, effects).world(state, lastSerial);
    stream.require(stream.unread() == 0);
    simulation.replaceState(state);
    simulation.lastSerial = std::max(simulation.lastSerial, lastSerial);
    return {};
}

}  // namespace

Result<std::vector<std::byte>> World::save() const {
    Simulation& simulation = *simulation_;
    const auto refusal = [](std::string_view cause) {
        return Diagnostic{.message = fmt::format("can't save the world: {}", cause)};
    };
    if (simulation.guard.refusesCall()) return refusal("it is in the middle of an update");
    for (const Instance& instance : simulation.state.instances.all()) {
        for (const Emitter& emitter : instance.emitters) {
            if (emitter.onGpu && emitter.onGpu->isActive() && !emitter.onGpu->hasCopy)
                return refusal(fmt::format("{} is on the GPU; call ParticleRenderer::capture first",
                                           quote(emitter.program->name)));
        }
    }
    std::vector<Effect> effects;
    for (const EffectStatistics& each : statistics()) effects.push_back(each.effect);

    SaveStream stream;
    std::string mark(saveMark);
    std::uint32_t version = saveVersion;
    stream.bytes(mark.data(), mark.size());
    stream(version);
    try {
        saveState(simulation, stream, effects);
    } catch (const OversizedSave&) {
        return refusal(oversizeCause());
    }
    std::uint64_t checksum = fnv1a(stream.written());
    stream(checksum);
    if (stream.written().size() > limits::savedMegabytes << 20U) return refusal(oversizeCause());
    return std::move(stream.written());
}

Status World::load(std::span<const std::byte> bytes, std::span<const Effect> effects) {
    if (simulation_->guard.refusesCall()) return saveRefusal("this world is in the middle of an update");
    if (bytes.size() > limits::savedMegabytes << 20U) return saveRefusal(oversizeCause());
    if (bytes.size() < saveMark.size() || std::memcmp(bytes.data(), saveMark.data(), saveMark.size()) != 0)
        return saveRefusal("these bytes aren't one");
    try {
        std::uint64_t checksum = 0;
        SaveStream(bytes.last(sizeof(checksum)))(checksum);
        const std::span<const std::byte> checked = bytes.first(bytes.size() - sizeof(checksum));
        SaveStream stream(checked);
        std::uint64_t mark = 0;
        std::uint32_t version = 0;
        stream(mark, version);
        stream.require(checksum == fnv1a(checked) && version > 0);
        if (version > saveVersion)
            return saveRefusal(
                fmt::format("it has version {}, and this release of Mote reads up to {}", version, saveVersion));
        return loadState(*simulation_, stream, effects);
    } catch (const DamagedSave&) {
        return saveRefusal("it is damaged or cut short");
    } catch (const OversizedSave&) {
        return saveRefusal(oversizeCause());
    }
}

}  // namespace mote
