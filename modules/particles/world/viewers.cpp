#include <algorithm>
#include <cmath>

#include "bounds.h"
#include "simulation.h"

namespace mote::detail {
namespace {

/// A measured box means little until the particles have spread, which may take a lifetime, but no longer than this.
constexpr double longestGrace = 5;
/// Particles that live longer than this lose the rest of the time that they slept through.
constexpr std::int64_t longestCatchUp = 60;
constexpr int measurementsPerSecond = 4;

float shareAt(const Lod& lod, float distance) {
    if (distance <= lod.nearDistance) return 1;
    if (distance >= lod.farDistance) return lod.farShare;
    return 1 + (lod.farShare - 1) * (distance - lod.nearDistance) / (lod.farDistance - lod.nearDistance);
}

}  // namespace

bool Simulation::isInSight(Instance& instance, std::size_t groupIndex) {
    const GroupProgram& group = instance.program().groups[groupIndex];
    if (group.offscreen == Offscreen::Simulate) return true;
    const Emitter& first = instance.emitters[group.members.front()];
    const Pose& pose = instance.track.tickEnd;
    Sighting& sighting = instance.sightings[groupIndex];
    const bool measures = !first.isAsleep && first.ticks >= sighting.nextMeasure;
    if (measures) sighting.nextMeasure = first.ticks + std::max(first.tickRate / measurementsPerSecond, 1);

    std::optional<Box> box;
    std::optional<Box> measured;
    bool isAllFixed = true;
    for (const std::size_t member : group.members) {
        const Emitter& emitter = instance.emitters[member];
        const std::optional<Box>& fixed = emitter.program->definition->bounds;
        include(box, fixed.value_or(Box{}), emitter.poseUnder(pose));
        isAllFixed = isAllFixed && fixed;
        if (!fixed && measures) includeDrawn(measured, stepper.workspaces.front(), surroundings, instance, emitter, {});
    }
    if (measured) {
        const glm::vec3 margin(glm::distance(measured->min, measured->max) / 10);
        include(sighting.reach, measured->min - margin - pose.origin, measured->max + margin - pose.origin);
    }
    if (sighting.reach) include(box, sighting.reach->min + pose.origin, sighting.reach->max + pose.origin);

    const double grace =
        std::min(instance.horizon(group), longestGrace) + first.program->delay + 1.0 / measurementsPerSecond;
    if (state.viewers.empty() || !box ||
        (!isAllFixed && !first.isAsleep && static_cast<double>(first.ticks) < grace * first.tickRate))
        return true;
    sighting.lastSought = *box;
    return std::any_of(state.viewers.begin(), state.viewers.end(),
                       [&box](const Frustum& viewer) { return viewer.touches(box->min, box->max); });
}

void Simulation::updateVisibility(Instance& instance) {
    for (Emitter& emitter : instance.emitters) {
        const std::optional<Lod>& lod = emitter.program->definition->lod;
        if (!lod || emitter.program->isOverlay()) continue;
        float nearest = state.viewers.empty() ? 0 : forever;
        const glm::vec3 place = instance.track.tickEnd * glm::vec3(emitter.program->transform[3]);
        for (const Frustum& viewer : state.viewers) nearest = std::min(nearest, glm::distance(viewer.eye, place));
        emitter.lodFraction = shareAt(*lod, nearest);
    }

    const std::vector<GroupProgram>& groups = instance.program().groups;
    for (std::size_t i = 0; i < groups.size(); i++) {
        const GroupProgram& group = groups[i];
        const Emitter& first = instance.emitters[group.members.front()];
        const bool isSeen = isInSight(instance, i);
        const bool sleeps = !isSeen && group.offscreen == Offscreen::Sleep;
        // A sleeper is looked after once a second, so that its old particles go and a one-shot finishes.
        if (first.isAsleep && (!sleeps || state.ticks % settings.tickRate == 0)) catchUp(instance, group, !sleeps);
        for (const std::size_t member : group.members) {
            Emitter& emitter = instance.emitters[member];
            emitter.isAsleep = sleeps;
            if (!isSeen && !sleeps) emitter.schedule.stop();
        }
    }
}

void Simulation::catchUp(Instance& instance, const GroupProgram& group, bool wakes) {
    const Emitter& first = instance.emitters[group.members.front()];
    std::int64_t behind =
        std::min(skipAhead(instance, group, first.lag / lagPerTick()), longestCatchUp * first.tickRate);
    if (wakes) replay(instance, group, std::exchange(behind, 0));
    const std::int64_t lag = behind * lagPerTick() + first.lag % lagPerTick();
    for (const std::size_t member : group.members) {
        instance.emitters[member].lag = lag;
        instance.emitters[member].isAsleep = !wakes;
    }
}

bool Simulation::putToSleep(Instance& instance) {
    if (!instance.isRunning || instance.isPaused || instance.track.moves || instance.fadeLength > 0) return false;
    bool isEndless = false;
    for (const Emitter& emitter : instance.emitters) {
        if (!emitter.isAsleep || emitter.storage.size() > 0 || emitter.onGpu || !emitter.subInstances.empty())
            return false;
        isEndless = isEndless || (emitter.schedule.isRunning() && std::isinf(emissionLength(*emitter.program)));
    }
    if (!isEndless) return false;
    std::optional<Box> box;
    for (const Sighting& sighting : instance.sightings) include(box, sighting.lastSought.min, sighting.lastSought.max);
    state.sleepers.add(instance, box.value_or(Box{}), state.ticks);
    sighted_.reserve(state.instances.capacity());
    instance.isListed = instance.isJustStarted = instance.track.isNew = false;
    return true;
}

void Simulation::creditSleep(Instance& instance) {
    const std::int64_t ticks = state.ticks - std::exchange(state.sleepers.since(instance), state.ticks);
    for (Emitter& emitter : instance.emitters) emitter.lag += ticks * instance.timeScale * emitter.tickRate;
    for (const GroupProgram& group : instance.program().groups) catchUp(instance, group, false);
}

void Simulation::relist(Instance& instance) {
    if (!instance.sleepIndex) return;
    creditSleep(instance);
    state.sleepers.remove(instance, state.instances);
    instance.isListed = true;
    state.listed.push_back(instance.handle.slot);
}

void Simulation::lookAfterSleepers() {
    // One at a time keeps its clock, so that none has hours to make up for when it is seen.
    Instance& next = state.instances[state.sleepers.slotInTurn(state.ticks)];
    if (state.ticks - state.sleepers.since(next) >= settings.tickRate) creditSleep(next);
    state.sleepers.findSeen(stepper.workspaces.front().simd, state.viewers, sighted_);
    for (const std::uint32_t slot : sighted_) relist(state.instances[slot]);
}

Instance* Simulation::findListed(EffectHandle handle) {
    Instance* instance = find(handle);
    if (instance != nullptr) relist(*instance);
    return instance;
}

Instance* Simulation::findAwake(EffectHandle handle) {
    Instance* instance = findListed(handle);
    if (instance == nullptr || !instance->watchesViewers) return instance;
    for (const GroupProgram& group : instance->program().groups) {
        if (instance->emitters[group.members.front()].isAsleep) catchUp(*instance, group, true);
    }
    return instance;
}

}  // namespace mote::detail
