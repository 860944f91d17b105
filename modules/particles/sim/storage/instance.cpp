#include "instance.h"

#include <algorithm>
#include <cmath>

#include "effect_limits.h"

namespace mote::detail {

std::size_t Instance::load() const {
    std::size_t live = 0;
    for (const Emitter& emitter : emitters) live += emitter.load();
    return live;
}

bool Instance::isEmitting() const {
    return std::any_of(emitters.begin(), emitters.end(),
                       [](const Emitter& emitter) { return emitter.schedule.isRunning(); });
}

Emitter* Instance::findEmitter(std::string_view name) {
    const auto found = std::find_if(emitters.begin(), emitters.end(),
                                    [name](const Emitter& emitter) { return emitter.program->name == name; });
    return found != emitters.end() ? &*found : nullptr;
}

void Instance::reset(const Effect& newEffect, std::uint32_t newSeed, const WorldSettings& world, const Pose& pose) {
    *this = {.emitters = std::move(emitters),
             .isListed = isListed,
             .parameters = std::move(parameters),
             .up = world.up,
             .effect = newEffect,
             .seed = newSeed,
             .uniforms = std::move(uniforms),
             .sightings = std::move(sightings)};
    parameters.clear();
    uniforms.clear();
    for (const Parameter& parameter : program().definition.parameters) parameters.push_back(toVec4(parameter.value));
    emitters.resize(program().emitters.size());
    for (Emitter& emitter : emitters) {
        emitter.mesh = nullptr;
        emitter.textureOverrides = {};
        emitter.asked.reset();
    }
    track.jump(pose);
    rewind(world.tickRate);
}

void Instance::rewind(int worldTickRate) {
    track.jump(track.target);
    watchesViewers = false;
    needsPlace = true;
    for (std::size_t i = 0; i < emitters.size(); i++) {
        const EmitterProgram& emitter = program().emitters[i];
        const GroupProgram& group = program().groups[emitter.group];
        emitters[i].reset(emitter, seed, group.tickRate.value_or(worldTickRate), track.target, up);
        watchesViewers = watchesViewers || emitter.definition->lod || group.offscreen != Offscreen::Simulate;
    }
    sightings.assign(watchesViewers ? program().groups.size() : 0, {});
}

void Instance::startEmission() {
    needsPrewarm = load() == 0;
    isStopped = stopsChildren = isPaused = false;
    fadeLength = 0;
    jumpTo(track.target);
    track.isNew = isJustStarted = true;
    for (Emitter& emitter : emitters) {
        emitter.ribbon++;
        if (emitter.program->enabled && !emitter.program->isChild())
            emitter.schedule.start(scheduleInputs(emitter), emitter.nextId);
    }
    const std::vector<GroupProgram>& groups = program().groups;
    needsPrewarm = needsPrewarm && std::any_of(groups.begin(), groups.end(),
                                               [](const GroupProgram& group) { return group.prewarm > 0; });
}

void Instance::jumpTo(const Pose& pose) {
    track.jump(pose);
    for (Emitter& emitter : emitters) emitter.jumpTo(pose);
}

double Instance::horizon(const GroupProgram& group) const {
    const bool isUnknown = std::any_of(group.members.begin(), group.members.end(), [this](std::size_t member) {
        return emitters[member].program->mayChangeLifetimes && emitters[member].onGpu;
    });
    return isUnknown ? forever : workload().horizon(group);
}

double Instance::expectedAlive(const Emitter& emitter) const {
    const GroupProgram& group = program().groups[emitter.program->group];
    std::array<double, limits::emitters> figures;
    for (const std::size_t member : group.members) figures[member] = static_cast<double>(emitters[member].load());
    workload().expectAlive(group, figures);
    return figures[static_cast<std::size_t>(emitter.program - program().emitters.data())];
}

void Instance::reserve(Emitter& emitter, std::size_t count) const {
    const std::size_t needed = emitter.storage.size() + count;
    if (needed <= emitter.storage.capacity()) return;
    const EmitterProgram& own = *emitter.program;
    double expected = workload().mostAlive(own);
    if (own.isChild()) {
        const double perPlay = std::exchange(expected, 0.0);
        for (const LinkProgram& link : own.links) {
            expected += static_cast<double>(emitters[link.parent].storage.capacity()) *
                        (link.count ? sampleMax(*link.count, samples(emitter)) : perPlay);
        }
    }
    // Room that is never used costs only addresses, but those may be limited too.
    const double boldestGuess = std::min(4e6, 16e6 / static_cast<double>(emitters.size()));
    const double wanted = std::max(std::min(expected, boldestGuess),
                                   static_cast<double>(needed) * (expected < static_cast<double>(needed) ? 3 : 1));
    emitter.storage.reserve(
        std::max(needed, static_cast<std::size_t>(std::min<double>(wanted, own.definition->maxParticles))));
}

}  // namespace mote::detail
