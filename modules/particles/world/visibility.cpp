#include "visibility.h"

#include <algorithm>
#include <cmath>

#include "bounds.h"

namespace mote::detail {
namespace {

/// The most seconds that a new group counts as visible. A measured box means little until the particles have spread.
constexpr double longestGrace = 5;
/// The most seconds that a waking group simulates. Particles that live longer lose the rest of the time they slept.
constexpr std::int64_t longestCatchUp = 60;
constexpr int measurementsPerSecond = 4;

float lodFractionAt(const Lod& lod, float distance) {
    if (distance <= lod.nearDistance) return 1;
    if (distance >= lod.farDistance) return lod.farShare;
    return 1 + (lod.farShare - 1) * (distance - lod.nearDistance) / (lod.farDistance - lod.nearDistance);
}

}  // namespace

bool Visibility::isInSight(Instance& instance, std::size_t groupIndex) {
    const GroupProgram& group = instance.program().groups[groupIndex];
    if (group.offscreen == Offscreen::Simulate) return true;
    const Emitter& first = instance.emitters[group.members.front()];
    const Pose& pose = instance.track.tickEnd;
    GroupVisibility& known = instance.visibility[groupIndex];
    const bool measures = !first.isAsleep && first.ticks >= known.nextMeasure;
    if (measures) known.nextMeasure = first.ticks + std::max(first.tickRate / measurementsPerSecond, 1);

    std::optional<Box> box;
    std::optional<Box> measured;
    bool isAllFixed = true;
    for (const std::size_t member : group.members) {
        Emitter& emitter = instance.emitters[member];
        const std::optional<Box>& fixed = emitter.program->definition->bounds;
        include(box, fixed.value_or(Box{}), emitter.poseUnder(pose));
        isAllFixed = isAllFixed && fixed;
        if (!fixed && measures) includeDrawn(measured, workspace_, surroundings_, instance, emitter, {});
    }
    if (measured) {
        const glm::vec3 margin(glm::distance(measured->min, measured->max) / 10);
        include(known.reach, measured->min - margin - pose.origin, measured->max + margin - pose.origin);
    }
    if (known.reach) include(box, known.reach->min + pose.origin, known.reach->max + pose.origin);

    const double grace =
        std::min(instance.horizon(group), longestGrace) + first.program->delay + 1.0 / measurementsPerSecond;
    if (state_.viewers.empty() || !box ||
        (!isAllFixed && !first.isAsleep && static_cast<double>(first.ticks) < grace * first.tickRate))
        return true;
    known.lastTested = *box;
    return std::any_of(state_.viewers.begin(), state_.viewers.end(),
                       [&box](const Frustum& viewer) { return viewer.touches(box->min, box->max); });
}

void Visibility::update(Instance& instance) {
    for (Emitter& emitter : instance.emitters) {
        const std::optional<Lod>& lod = emitter.program->definition->lod;
        if (!lod || emitter.program->isOverlay()) continue;
        float nearest = state_.viewers.empty() ? 0 : forever;
        const glm::vec3 place = instance.track.tickEnd * emitter.placement.inEffect[3];
        for (const Frustum& viewer : state_.viewers) nearest = std::min(nearest, glm::distance(viewer.eye, place));
        emitter.lodFraction = lodFractionAt(*lod, nearest / std::max(emitter.frame.scale, 1e-12F));
    }

    const std::vector<GroupProgram>& groups = instance.program().groups;
    for (std::size_t i = 0; i < groups.size(); i++) {
        const GroupProgram& group = groups[i];
        const Emitter& first = instance.emitters[group.members.front()];
        const bool isSeen = isInSight(instance, i);
        const bool sleeps = !isSeen && group.offscreen == Offscreen::Sleep;
        // A sleeping group is updated once a second, so that its old particles die and a one-shot finishes.
        if (first.isAsleep && (!sleeps || state_.clock.ticks % state_.clock.tickRate == 0))
            catchUp(instance, group, !sleeps);
        for (const std::size_t member : group.members) {
            Emitter& emitter = instance.emitters[member];
            emitter.isAsleep = sleeps;
            if (!isSeen && !sleeps) emitter.stopEmission();
        }
    }
}

void Visibility::catchUp(Instance& instance, const GroupProgram& group, bool wakes) {
    const Emitter& first = instance.emitters[group.members.front()];
    std::int64_t behind = std::min(replayer_.skipAhead(instance, group, first.lag / state_.clock.lagPerTick()),
                                   longestCatchUp * first.tickRate);
    if (wakes) replayer_.replay(instance, group, std::exchange(behind, 0));
    const std::int64_t lag = behind * state_.clock.lagPerTick() + first.lag % state_.clock.lagPerTick();
    for (const std::size_t member : group.members) {
        instance.emitters[member].lag = lag;
        instance.emitters[member].isAsleep = !wakes;
    }
}

bool Visibility::putToSleep(Instance& instance) {
    if (instance.life != Instance::Life::Running || instance.track.moves || instance.fadeLength > 0) return false;
    bool isEndless = false;
    for (const Emitter& emitter : instance.emitters) {
        if (!emitter.isAsleep || emitter.storage.size() > 0 || emitter.onGpu || !emitter.subInstances.empty())
            return false;
        isEndless = isEndless || (emitter.schedule.isRunning() && std::isinf(emissionLength(*emitter.program)));
    }
    if (!isEndless) return false;
    std::optional<Box> box;
    for (const GroupVisibility& known : instance.visibility) include(box, known.lastTested.min, known.lastTested.max);
    state_.instances.sleepers.add(instance, box.value_or(Box{}), state_.clock.ticks);
    instance.start = Instance::Start::UnderWay;
    instance.track.isNew = false;
    return true;
}

void Visibility::creditSleep(Instance& instance) {
    const std::int64_t ticks =
        state_.clock.ticks - std::exchange(state_.instances.sleepers.since(instance), state_.clock.ticks);
    instance.playTime += ticks * instance.timeScale;
    for (Emitter& emitter : instance.emitters) emitter.lag += ticks * instance.timeScale * emitter.tickRate;
    for (const GroupProgram& group : instance.program().groups) catchUp(instance, group, false);
}

void Visibility::resumeTicking(Instance& instance) {
    if (instance.set != Instance::Set::Sleeping) return;
    creditSleep(instance);
    state_.instances.sleepers.remove(instance, state_.instances.all());
    state_.instances.startTicking(instance);
}

void Visibility::checkSleepers() {
    if (state_.instances.sleepers.isEmpty()) return;
    // Each tick brings one sleeper's clocks up to date, so that none has hours to make up for when it is seen.
    Instance& next = state_.instances[state_.instances.sleepers.slotInTurn(state_.clock.ticks)];
    if (state_.clock.ticks - state_.instances.sleepers.since(next) >= state_.clock.tickRate) creditSleep(next);
    state_.instances.sleepers.findSeen(workspace_.simd, state_.viewers, seen_);
    for (const std::uint32_t slot : seen_) resumeTicking(state_.instances[slot]);
}

void Visibility::wake(Instance& instance) {
    resumeTicking(instance);
    if (!instance.watchesViewers) return;
    for (const GroupProgram& group : instance.program().groups) {
        if (instance.emitters[group.members.front()].isAsleep) catchUp(instance, group, true);
    }
}

}  // namespace mote::detail
