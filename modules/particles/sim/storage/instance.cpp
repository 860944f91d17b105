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

void Instance::begin(const Effect& newEffect, EmitterRows rows, std::uint32_t newSeed, const WorldSettings& world,
                     const Pose& pose) {
    MOTE_ASSERT(emitters.empty() && parameters.empty() && life == Life::Idle);
    emitters = rows;
    effect = newEffect;
    seed = newSeed;
    up = world.up;
    parameters.reserve(program().definition.parameters.size());
    for (const Parameter& parameter : program().definition.parameters) parameters.push_back(toVec4(parameter.value));
    track.jump(pose);
    rewind(world.tickRate);
}

void Instance::rewind(int worldTickRate) {
    track.jump(track.target);
    watchesViewers = false;
    needsBackendChoice = true;
    for (std::size_t i = 0; i < emitters.size(); i++) {
        const EmitterProgram& emitter = program().emitters[i];
        const GroupProgram& group = program().groups[emitter.group];
        emitters[i].reset(emitter, {parameters, seed}, group.tickRate.value_or(worldTickRate), track.target, up);
        watchesViewers = watchesViewers || emitter.definition->lod || group.offscreen != Offscreen::Simulate;
    }
    visibility.assign(watchesViewers ? program().groups.size() : 0, {});
}

void Instance::startEmission() {
    const std::vector<GroupProgram>& groups = program().groups;
    const bool prewarms =
        std::any_of(groups.begin(), groups.end(), [](const GroupProgram& group) { return group.prewarm > 0; });
    start = prewarms && load() == 0 ? Start::AwaitsPrewarm : Start::Fresh;
    emission = Emission::On;
    if (life == Life::Paused) life = Life::Running;
    fadeLength = 0;
    playTime = 0;
    jumpTo(track.target);
    track.isNew = true;
    for (Emitter& emitter : emitters) {
        emitter.ribbon++;
        emitter.stopEmission();
        if (emitter.program->enabled && !emitter.program->isChild())
            emitter.schedule.start(scheduleInputs(emitter), emitter.nextId);
    }
}

void Instance::jumpTo(const Pose& pose) {
    track.jump(pose);
    for (Emitter& emitter : emitters) emitter.jumpTo(pose);
}

void Instance::placeEmitters() {
    for (Emitter& emitter : emitters) {
        if (!emitter.program->isPlacedByParameters) continue;
        const Placement placement = emitter.program->placementUnder(parameters);
        if (std::exchange(emitter.placement, placement) == placement) continue;
        emitter.isDisplaced = true;
        if (track.isNew || life != Life::Running) emitter.jumpTo(track.target);
    }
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
    return figures[emitter.program->index];
}

}  // namespace mote::detail
