#include "effect_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "component_access.h"
#include "effect_limits.h"
#include "idle_keys.h"
#include "load.h"
#include "program.h"
#include "render_prepare.h"
#include "scalar_text.h"
#include "value_check.h"
#include "warn.h"

namespace mote::detail {
namespace {

using EmittersByName = std::map<std::string_view, const EmitterDef*>;

/// Calls `visit(component, site)` for an emitter's shape, spawners and affectors.
template <class Emitter, class Visit>
void forEachComponent(Emitter& emitter, const Site& site, Visit visit) {
    visit(emitter.shape, site.key("shape"));
    for (std::size_t i = 0; i < emitter.emission.spawners.size(); i++)
        visit(emitter.emission.spawners[i], site.key("emission").key("spawners").item(i));
    for (std::size_t i = 0; i < emitter.affectors.size(); i++)
        visit(emitter.affectors[i], site.key("affectors").item(i));
}

void checkLength(std::size_t length, std::string_view key, const Site& site) {
    if (length > limits::listLength) site.key(key).report(fmt::format("more than {} {}", limits::listLength, key));
}

void checkTiming(const EmitterDef& emitter, const Site& site) {
    const std::vector<Burst>& bursts = emitter.emission.bursts;
    if (emitter.loop && std::isinf(emitter.duration) && !bursts.empty()) {
        site.key("loop").report("'loop' repeats nothing without a 'duration'", Severity::Warning);
    }
    for (std::size_t i = 0; i < bursts.size(); i++) {
        if (bursts[i].time.value_or(0) < emitter.duration) continue;
        site.key("emission")
            .key("bursts")
            .item(i)
            .key("time")
            .report(fmt::format("this burst never fires, since the emitter's 'duration' ends at {}", emitter.duration),
                    Severity::Warning);
    }
}

bool emitsWithoutEnd(const EmitterDef& emitter) {
    const Emission& emission = emitter.emission;
    if (std::isfinite(emitter.duration)) return emitter.loop;
    return emission.rate != Value<float>(0) || !emission.spawners.empty() ||
           std::any_of(emission.bursts.begin(), emission.bursts.end(),
                       [](const Burst& burst) { return std::isinf(burst.cycles); });
}

bool hasEmission(const EmitterDef& emitter) {
    const Emission& emission = emitter.emission;
    return emission.rate != Value<float>(0) || emission.rateOverDistance != Value<float>(0) ||
           !emission.bursts.empty() || !emission.spawners.empty();
}

const NestedEffect* findNested(const EffectDef& definition, std::string_view name) {
    for (const EffectPart& part : definition.emitters) {
        const auto* nested = std::get_if<NestedEffect>(&part);
        if (nested != nullptr && nested->name == name) return nested;
    }
    return nullptr;
}

void checkNestedLink(const EmitterDef& parent, const SubEmitter& entry, const NestedEffect& nested, const Site& site) {
    if (entry.count) return site.key("count").report("a nested effect plays whole each time; remove 'count'");
    if (!nested.effect) return;
    for (const EmitterProgram& child : EffectProgram::of(*nested.effect).emitters) {
        if (child.isChild() || !child.enabled) continue;
        const std::string name = quote(entry.emitter + '/' + child.name);
        if (child.definition->channel != parent.channel)
            return site.key("emitter").report(
                fmt::format("{} is on another 'channel'; pixels and metres can't be linked", name));
        if (entry.when != When::Attached && emitsWithoutEnd(*child.definition)) {
            return site.key("emitter").report(fmt::format(
                "{} would emit for ever from each spot; give it a 'duration' and no 'loop', or use `when: attached`",
                name));
        }
    }
}

void checkLinks(const EmitterDef& emitter, const EffectDef& definition, const EmittersByName& byName,
                const Site& site) {
    for (std::size_t i = 0; i < emitter.subEmitters.size() && !hasTooManyErrors(*site.diagnostics); i++) {
        const SubEmitter& entry = emitter.subEmitters[i];
        const Site at = site.key("sub_emitters").item(i).key("emitter");
        const auto child = byName.find(entry.emitter);
        warnOfIdleKeys(entry, child != byName.end() ? child->second : nullptr, site.key("sub_emitters").item(i));
        if (entry.emitter.empty()) {
            at.report("this sub-emitter needs an 'emitter': the name of another one in this file");
        } else if (const NestedEffect* nested = findNested(definition, entry.emitter)) {
            checkNestedLink(emitter, entry, *nested, site.key("sub_emitters").item(i));
        } else if (child == byName.end()) {
            std::vector<std::string_view> names;
            for (const EffectPart& part : definition.emitters) {
                const std::string& name = partOf(part).name;
                if (!name.empty()) names.push_back(name);
            }
            std::sort(names.begin(), names.end());
            at.report(fmt::format("no emitter in this file is called {}; {}", quote(entry.emitter),
                                  suggest(entry.emitter, names)));
        } else if (child->second->channel != emitter.channel) {
            at.report(
                fmt::format("{} is on another 'channel'; pixels and metres can't be linked", quote(entry.emitter)));
        } else if (!entry.count && entry.when != When::Attached && emitsWithoutEnd(*child->second)) {
            at.report(fmt::format(
                "{} would emit for ever from each spot; give it a 'duration' and no 'loop', or give a 'count' here",
                quote(entry.emitter)));
        } else if (!entry.count && !hasEmission(*child->second)) {
            at.report(fmt::format("{} has no 'emission' to play, so nothing will appear", quote(entry.emitter)),
                      Severity::Warning);
        }
    }
}

/// Searches the sub-emitters depth first, to find loops.
class ChainCheck {
public:
    ChainCheck(const EffectDef& definition, const EmittersByName& byName, const Site& site)
        : definition_(definition), byName_(byName), site_(site) {}

    void from(const EmitterDef& emitter) {
        if (failed_ || !visited_.insert(&emitter).second) return;
        chain_.emplace_back(emitter.name);
        for (std::size_t i = 0; i < emitter.subEmitters.size() && !failed_; i++) {
            const auto child = byName_.find(emitter.subEmitters[i].emitter);
            if (child == byName_.end()) continue;
            const auto repeat = std::find(chain_.begin(), chain_.end(), child->first);
            if (repeat == chain_.end()) {
                from(*child->second);
                continue;
            }
            failed_ = true;
            siteOf(definition_, emitter, site_)
                .key("sub_emitters")
                .item(i)
                .key("emitter")
                .report(fmt::format("sub-emitters form a loop: {} -> {}", fmt::join(repeat, chain_.end(), " -> "),
                                    child->first));
        }
        chain_.pop_back();
    }

private:
    const EffectDef& definition_;
    const EmittersByName& byName_;
    const Site& site_;
    std::set<const EmitterDef*> visited_;
    std::vector<std::string_view> chain_;
    bool failed_ = false;
};

void checkEmitter(const EmitterDef& emitter, const EffectDef& definition, const EmittersByName& byName,
                  const Site& site) {
    checkLength(emitter.affectors.size(), "affectors", site);
    checkLength(emitter.subEmitters.size(), "sub_emitters", site);
    checkLength(emitter.emission.bursts.size(), "bursts", site.key("emission"));
    checkLength(emitter.emission.spawners.size(), "spawners", site.key("emission"));
    forEachComponent(emitter, site, [](const Component& component, const Site& at) {
        // For a file, the reader has already reported why the component is empty.
        if (component.type().empty() && at.data == nullptr) at.report("this is empty; assign it a struct of some type");
    });
    checkValues(emitter, definition.parameters, site);
    checkTiming(emitter, site);
    warnOfIdleKeys(emitter, site);
    checkLinks(emitter, definition, byName, site);
}

std::size_t depthOf(const EffectDef& definition) {
    std::size_t deepest = 0;
    for (const EffectPart& part : definition.emitters) {
        const auto* nested = std::get_if<NestedEffect>(&part);
        if (nested != nullptr && nested->effect) deepest = std::max(deepest, 1 + depthOf(nested->effect->definition()));
    }
    return deepest;
}

/// Counts emitters and nested effects at any depth. Stops at the limit, since nesting multiplies the count.
void countParts(const EffectDef& definition, std::size_t& count) {
    for (const EffectPart& part : definition.emitters) {
        if (++count > limits::emitters) return;
        const auto* nested = std::get_if<NestedEffect>(&part);
        if (nested != nullptr && nested->effect) countParts(nested->effect->definition(), count);
    }
}

}  // namespace

void checkEffect(const EffectDef& definition, const Site& site) {
    const Site list = site.key("emitters");
    std::size_t parts = 0;
    countParts(definition, parts);
    if (parts > limits::emitters)
        return list.report(fmt::format("more than {} emitters and nested effects in all", limits::emitters));
    if (depthOf(definition) > limits::nesting)
        return list.report(fmt::format("effects are nested more than {} deep", limits::nesting));

    if ((Loading(site.files())->emitters += parts) > limits::emittersLoaded) {
        return list.report(fmt::format(
            "more than {} emitters in this file and those that are loaded with it, counting nested ones at each level",
            limits::emittersLoaded));
    }
    if (hasTooManyErrors(*site.diagnostics)) return;
    checkFields(&definition, typeOf<EffectDef>(), site);
    checkParameters(definition.parameters, site.key("parameters"));

    EmittersByName byName;
    std::set<std::string_view> names;
    for (std::size_t i = 0; i < definition.emitters.size(); i++) {
        const std::string& name = partOf(definition.emitters[i]).name;
        if (name.empty()) continue;
        if (!names.insert(name).second)
            list.item(i).key("name").report(fmt::format("two emitters are called {}; rename one", quote(name)));
        if (name.find('/') != std::string::npos)
            list.item(i).key("name").report("a name can't contain '/', which marks nested emitters");
        if (const auto* emitter = std::get_if<EmitterDef>(&definition.emitters[i])) byName.emplace(name, emitter);
    }

    ChainCheck chains(definition, byName, site);
    for (std::size_t i = 0; i < definition.emitters.size(); i++) {
        const Site at = list.item(i);
        if (const auto* emitter = std::get_if<EmitterDef>(&definition.emitters[i])) {
            checkEmitter(*emitter, definition, byName, at);
            warnIfWithoutParent(*emitter, definition, at);
            chains.from(*emitter);
        } else if (const auto& nested = std::get<NestedEffect>(definition.emitters[i]); nested.effect) {
            checkPlace(nested, definition.parameters, at);
            checkArguments(nested.parameters, nested.effect->definition().parameters, definition.parameters,
                           at.key("parameters"));
        } else if (at.data == nullptr) {
            at.report("a nested effect made in code needs its 'effect'");
        }
    }
}

void prepareComponents(EffectDef& definition, const Site& site) {
    for (std::size_t i = 0; i < definition.emitters.size(); i++) {
        auto* emitter = std::get_if<EmitterDef>(&definition.emitters[i]);
        if (emitter == nullptr) continue;
        prepareTextures(*emitter, site.key("emitters").item(i));
        prepareRender(*emitter, site.key("emitters").item(i).key("render"));
        forEachComponent(*emitter, site.key("emitters").item(i), [](Component& component, const Site& at) {
            const auto prepare = ComponentAccess::type(component)->prepare;
            if (prepare != nullptr) at.relay(prepare(ComponentAccess::self(component), at.files()));
        });
    }
}

Site siteOf(const EffectDef& definition, const EmitterDef& emitter, const Site& site) {
    for (std::size_t i = 0; i < definition.emitters.size(); i++) {
        if (std::get_if<EmitterDef>(&definition.emitters[i]) == &emitter) return site.key("emitters").item(i);
    }
    return site;
}

}  // namespace mote::detail
