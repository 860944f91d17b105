#include "links.h"

#include <set>

#include "hash.h"

namespace mote::detail {
namespace {

/// A child has many sub-emitter instances at once, so its curves over the emitter need each particle's `BirthPhase`.
void keepOwnClocks(EmitterProgram& child) {
    const RenderProgram& render = child.render;
    if (render.frame.isOverEmitter() || render.uvOffset.isOverEmitter() || render.uvScroll.isOverEmitter() ||
        render.dissolve.isOverEmitter() || std::ranges::any_of(render.remaps, &Sampler::isOverEmitter) ||
        std::ranges::any_of(render.details, &Sampler::isOverEmitter, &DetailProgram::sampler))
        child.channels |= maskOf(BirthPhase);
    for (const ComponentProgram& affector : child.affectors) {
        if (std::ranges::none_of(affector.samplers, &Sampler::isOverEmitter)) continue;
        child.channels |= maskOf(BirthPhase);
        child.isLinear = false;
    }
}

/// Gives both emitters the channels that the link needs.
void provideFor(const LinkProgram& link, EmitterProgram& parent, EmitterProgram& child) {
    const SubEmitter& entry = *link.definition;
    keepOwnClocks(child);
    if (entry.inheritColor) child.channels |= maskOf(Red, 3);
    if ((child.livesInParent || entry.diesWithParent) && !child.parentChannels) {
        child.parentChannels =
            child.addChannels({".anchor.x", ".anchor.y", ".anchor.z", ".anchor.scale", ".parent.id", ".parent.link"});
    }
    if (child.livesInParent) {
        child.channels |= maskOf(DriftX, 3) | maskOf(TurnX, 4);
        child.tickChannels |= maskOf(TurnX, 4);
        child.isLinear = false;
        // Drawing doesn't know the parent frames that constraints are measured in.
        child.hasBuiltinConstraints = false;
    }
    parent.triggers |= maskOf(link.when) | (link.tracksParent() ? maskOf(When::Attached) : 0);
    parent.childrenNeedFrames = parent.childrenNeedFrames || child.livesInParent || entry.inheritRotation;
    parent.childrenNeedLooks =
        parent.childrenNeedLooks || parent.childrenNeedFrames || entry.inheritColor || entry.inheritSize;
    if (parent.childrenNeedFrames) parent.channels |= maskOf(TurnX, 4);
}

}  // namespace

void link(std::vector<EmitterProgram>& emitters, std::size_t parentIndex, const LinkTargets& targets,
          const Bindings& bindings) {
    EmitterProgram& parent = emitters[parentIndex];
    std::set<int> groups;
    for (const SubEmitter& entry : parent.definition->subEmitters) {
        if (entry.group) groups.insert(*entry.group);
    }
    std::map<std::uint32_t, std::uint32_t> alike;
    for (const SubEmitter& entry : parent.definition->subEmitters) {
        const LinkTarget& target = targets.at(entry.emitter);
        std::optional<std::uint32_t> chanceSalt;
        for (const std::size_t index : target.emitters) {
            EmitterProgram& child = emitters[index];
            child.livesInParent = child.definition->space == Space::Parent;
            const std::uint32_t kind = combine(combine(parent.nameHash, child.nameHash), maskOf(entry.when));
            LinkProgram compiled{.definition = &entry, .parent = parentIndex, .salt = combine(kind, alike[kind]++)};
            if (target.isNested && !chanceSalt) chanceSalt = compiled.salt;
            compiled.chanceSalt = chanceSalt;
            compiled.when =
                child.livesInParent && entry.when == When::Birth && !entry.count ? When::Attached : entry.when;
            compiled.carries = child.livesInParent && (compiled.when == When::Attached || entry.count);
            if (entry.count)
                compiled.count = compileValue(&entry, typeOf<SubEmitter>(), &*entry.count, bindings,
                                              Sampler::Over::Life, compiled.salt);
            if (entry.group) {
                compiled.groupIndex =
                    static_cast<std::size_t>(std::distance(groups.begin(), groups.find(*entry.group)));
                compiled.groupCount = groups.size();
            }
            compiled.carrier = parent.carriers.size();
            if (compiled.when == When::Attached) parent.carriers.push_back(compiled.salt);
            provideFor(compiled, parent, child);
            child.links.push_back(std::move(compiled));
        }
    }
}

void inheritFromParents(EmitterProgram& child, std::span<const EmitterProgram> emitters) {
    // A child in its parent's space is local if its parent is, so both follow the node between ticks and in a teleport.
    if (child.livesInParent) child.simulatesLocally = emitters[child.links.front().parent].isLocal();
    for (const LinkProgram& link : child.links) {
        if (child.parentChannels) child.updateWave = std::max(child.updateWave, emitters[link.parent].updateWave + 1);
    }
}

}  // namespace mote::detail
