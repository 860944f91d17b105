#include "plan.h"

#include <algorithm>
#include <cmath>

#include "hash.h"
#include "heap.h"
#include "parent_frames.h"

namespace mote::detail {
namespace {

/// The limit on sub-emitter instances, split evenly among an effect instance's emitters. More are dropped, so that a
/// child that rarely emits can't pile up instances.
constexpr std::size_t maxSubInstances = 1'000'000;

SpawnOrigin ownOrigin(const Emitter& emitter, glm::vec3 from, glm::vec3 to) {
    return emitter.frame.isLocal ? SpawnOrigin{} : SpawnOrigin{from, to};
}

SpawnOrigin toSim(const Emitter& emitter, SpawnOrigin origin) {
    if (!emitter.frame.isLocal) return origin;
    const Pose pose = emitter.frame.worldToSim();
    origin.from = emitter.simToWorldAt(0).rigidInverse() * origin.from;
    origin.to = pose * origin.to;
    origin.velocity = pose.basis * origin.velocity;
    origin.axis = pose.basis * origin.axis;
    if (origin.turn != glm::vec4(0))
        origin.turn = partsOfTurn(glm::conjugate(rotationOf(emitter.frame.turn)) * asQuaternion(origin.turn));
    return origin;
}

/// Turns what parents did in one tick into a child's spawn batches and sub-emitter instances.
class ChildPlanner {
public:
    ChildPlanner(BatchSink& sink, const Task& task, std::pmr::vector<SubEmitterInstance>& next)
        : sink_(sink),
          instance_(*task.instance),
          child_(*task.emitter),
          inputs_(instance_.scheduleInputs(child_)),
          next_(next),
          offset_(child_.offsetFromParent(instance_.track.tickEnd)),
          own_(child_.placement.inParent) {}

    void advanceUnattached() {
        for (const SubEmitterInstance& subInstance : child_.subInstances) {
            if (!subInstance.isAttached) advance(subInstance, 1, true);
        }
    }

    void handleTrigger(const LinkProgram& link, const Trigger& trigger) {
        const Emitter& parent = instance_.emitters[link.parent];
        const std::uint32_t family = combine(combine(trigger.id, link.salt), trigger.occurrence);
        if (link.when == When::Attached && !trigger.isNewborn) return follow(family, link, trigger);
        if (!isChosen(link, parent, trigger, family)) return;

        SpawnOrigin origin = inherit(link, trigger);
        if (link.count) {
            if (isCarried(link)) {
                const glm::vec3 start = origin.to;
                origin.from = origin.to += trigger.end - trigger.position;
                aim(origin, start, trigger.moment, 1);
            }
            sink_.pattern = {.family = family, .origin = toSim(child_, origin)};
            const bool isCurve = link.count->form == Sampler::Form::Curve;
            const float phase =
                isCurve ? parent.schedule.phase(instance_.scheduleInputs(parent), trigger.moment - 1) : 0;
            sink_.add(wholeCount(sampleOne(*link.count, inputs_.samples, family, phase, trigger.life).x),
                      trigger.moment, 0, 0, 0);
            return;
        }
        const bool isAttached = link.when == When::Attached;
        if (isAttached)
            aim(origin, trigger.bornAt + offsetOf(origin), trigger.bornMoment, isCarried(link) ? 1 : trigger.moment);
        SubEmitterInstance subInstance{.family = family,
                                       .isAttached = isAttached,
                                       .followsLocal = isAttached && parent.frame.isLocal,
                                       .origin = origin};
        subInstance.schedule.start(inputs_, family,
                                   std::min(isAttached ? trigger.bornMoment : trigger.moment, 0.999999F));
        advance(subInstance, isAttached ? trigger.moment : 1, !trigger.isDead);
    }

private:
    [[nodiscard]] bool isChosen(const LinkProgram& link, const Emitter& parent, const Trigger& trigger,
                                std::uint32_t family) const {
        if (link.groupCount > 0) {
            const float draw = random01(trigger.id, combine(parent.seed, hashText("group")));
            if (static_cast<std::size_t>(draw * static_cast<float>(link.groupCount)) != link.groupIndex) return false;
        }
        if (link.definition->probability >= 1) return true;
        if (link.chanceSalt) family = combine(combine(trigger.id, *link.chanceSalt), trigger.occurrence);
        return random01(family, scramble(link.chanceSalt ? parent.seed : child_.seed)) < link.definition->probability;
    }

    /// Whether the child moves with its parent. The origin's path then ends where the parent's does, even within the
    /// tick.
    [[nodiscard]] bool isCarried(const LinkProgram& link) const {
        return link.carries && child_.program->follows(Follow::Position);
    }

    /// The offset from the parent particle to the spawn origin.
    [[nodiscard]] glm::vec3 offsetOf(const SpawnOrigin& origin) const {
        if (origin.turn == glm::vec4(0)) return offset_;
        return asQuaternion(origin.turn) * own_.offset *
               (child_.program->livesInParent ? origin.size : child_.frame.scale);
    }

    [[nodiscard]] SpawnOrigin inherit(const LinkProgram& link, const Trigger& trigger) const {
        const SubEmitter& entry = *link.definition;
        const EmitterProgram& program = *child_.program;
        SpawnOrigin origin;
        if (entry.inheritDirection) origin.axis = unitOr(trigger.direction, glm::vec3(0));
        if (entry.inheritColor) origin.tint = trigger.color;
        if (entry.inheritSize) origin.size = std::abs(trigger.size);
        if (program.livesInParent) origin.size = frameScaleOf(trigger.size, own_);
        if (program.livesInParent || entry.inheritRotation) origin.turn = partsOfTurn(trigger.turn * own_.turn);
        if (program.livesInParent && program.definition->ignoreScale)
            origin.size = std::max(child_.frame.scale, leastFrameScale);
        if (program.livesInParent && program.definition->ignoreRotation)
            origin.turn = partsOfTurn(rotationOf(child_.frame.turn));
        if (link.tracksParent()) {
            origin.parent = trigger.id;
            origin.link = static_cast<std::uint32_t>(&link - program.links.data()) + 1;
        }
        origin.from = origin.to = trigger.position + offsetOf(origin);
        // A local child is carried by its own frame already, so it inherits only the motion beyond that.
        const glm::vec3 carried =
            child_.frame.isLocal ? child_.frameVelocityAt(child_.frame.worldToSim() * origin.to) : glm::vec3(0);
        origin.velocity = (trigger.velocity - carried) * entry.inheritVelocity;
        return origin;
    }

    /// Extrapolates the origin's path to the whole tick, from `start` at `startMoment` and `origin.to` at `endMoment`.
    static void aim(SpawnOrigin& origin, glm::vec3 start, float startMoment, float endMoment) {
        if (endMoment - startMoment < 1e-4F) return;
        const glm::vec3 perTick = (origin.to - start) / (endMoment - startMoment);
        origin.from = start - perTick * startMoment;
        if (endMoment < 1) origin.to = origin.from + perTick;
    }

    void follow(std::uint32_t family, const LinkProgram& link, const Trigger& trigger) {
        const auto found = std::lower_bound(
            child_.subInstances.begin(), child_.subInstances.end(), family,
            [](const SubEmitterInstance& subInstance, std::uint32_t key) { return subInstance.family < key; });
        if (found == child_.subInstances.end() || found->family != family || !found->isAttached) return;
        SubEmitterInstance subInstance = *found;
        subInstance.origin = inherit(link, trigger);
        aim(subInstance.origin, found->origin.to, 0, isCarried(link) ? 1 : trigger.moment);
        advance(subInstance, trigger.moment, !trigger.isDead);
    }

    void advance(SubEmitterInstance subInstance, float fraction, bool goesOn) {
        sink_.pattern = {.firstIndex = subInstance.nextIndex,
                         .family = subInstance.family,
                         .origin = toSim(child_, subInstance.origin)};
        ScheduleInputs inputs = inputs_;
        inputs.canTravel = subInstance.isAttached;
        subInstance.schedule.advance(inputs, sink_, 1,
                                     child_.inOwnMetres(glm::distance(subInstance.origin.from, subInstance.origin.to)),
                                     fraction);
        subInstance.nextIndex = sink_.pattern.firstIndex;
        if (goesOn && subInstance.schedule.isRunning() && next_.size() * instance_.emitters.size() < maxSubInstances)
            next_.push_back(subInstance);
    }

    BatchSink& sink_;
    const Instance& instance_;
    const Emitter& child_;
    ScheduleInputs inputs_;
    std::pmr::vector<SubEmitterInstance>& next_;
    glm::vec3 offset_;
    OwnAxes own_;
};

/// Schedules whole ticks, so that the births get the ids that the real ticks will give, and keeps only those that are
/// due within `ticks`.
void addAhead(BatchSink& sink, Schedule schedule, const ScheduleInputs& inputs, float distancePerTick, float ticks) {
    std::pmr::vector<SpawnBatch>& batches = *sink.batches;
    for (int tick = 0; static_cast<float>(tick) < ticks && schedule.isRunning(); tick++) {
        const std::size_t first = batches.size();
        sink.total = 0;
        schedule.advance(inputs, sink, 1, distancePerTick);
        for (SpawnBatch& batch : std::span(batches).subspan(first)) {
            batch.moment += static_cast<float>(tick);
            const float due = batch.momentStep > 0 ? std::ceil((ticks - batch.moment) / batch.momentStep)
                                                   : static_cast<float>(batch.count);
            batch.count =
                batch.moment >= ticks ? 0 : static_cast<std::uint32_t>(std::min(due, static_cast<float>(batch.count)));
        }
    }
}

/// Plans the births of the emitter's own schedule.
void planOwn(std::pmr::vector<SpawnBatch>& batches, const Task& task, SpawnRequest& request) {
    Emitter& emitter = *task.emitter;
    const std::size_t first = batches.size();
    const Pose& from = emitter.isDisplaced ? emitter.previous : emitter.frame.pose;
    const Pose& to = emitter.frame.pose;
    BatchSink sink{&batches};
    sink.pattern.firstIndex = emitter.nextId;
    if (!emitter.frame.isLocal) {
        sink.pattern.origin.from = from.origin;
        sink.pattern.origin.to = to.origin;
    }
    request.owed = emitter.owed;
    if (emitter.owed > 0)
        sink.add(std::exchange(emitter.owed, 0), 0, 0, emitter.schedule.phase(task.instance->scheduleInputs(emitter)),
                 0);
    emitter.schedule.advance(task.instance->scheduleInputs(emitter), sink, 1,
                             emitter.isDisplaced ? emitter.inOwnMetres(glm::distance(from.origin, to.origin)) : 0);
    emitter.nextId = sink.pattern.firstIndex;

    request.task = task;
    request.batches = BatchRange::from(batches, first);
    request.wanted = sink.total;
    if (sink.lost > 0) emitter.dropped += sink.lost;
    if (emitter.isDisplaced && !emitter.frame.isLocal) {
        request.emitterVelocity = (to.origin - from.origin) / emitter.tickSeconds;
        if (from.basis != to.basis) request.fromBasis = &from.basis;
    }
}

/// Plans the births that the parents' particles have triggered in this tick.
SpawnRequest planChild(std::pmr::vector<SpawnBatch>& batches, const Task& task,
                       std::pmr::vector<SubEmitterInstance>& spare) {
    Emitter& child = *task.emitter;
    const std::size_t first = batches.size();
    BatchSink sink{&batches};
    spare.clear();
    ChildPlanner planner(sink, task, spare);
    planner.advanceUnattached();
    for (const LinkProgram& link : child.program->links) {
        for (const TriggerRange& range : task.instance->emitters[link.parent].triggers) {
            for (const Trigger& trigger : range.items()) {
                if (trigger.when == link.when) planner.handleTrigger(link, trigger);
            }
        }
    }
    sortByFamily(spare);
    if (spare.size() > child.subInstances.capacity() || spare.size() * 4 < child.subInstances.capacity()) {
        release(child.subInstances);
        child.subInstances.reserve(spare.size() + spare.size() / 2);
    }
    child.subInstances.assign(spare.begin(), spare.end());
    child.dropped += sink.lost;
    return {task, BatchRange::from(batches, first), sink.total};
}

}  // namespace

void SpawnPlan::add(const EmitterProgram& program, std::span<const Task> tasks) {
    constexpr std::size_t rowsAhead = 8;
    for (std::size_t i = 0; i < tasks.size(); i++) {
        prefetch(tasks[std::min(i + rowsAhead, tasks.size() - 1)].emitter, 3 * cacheLineBytes);
        const Task& task = tasks[i];
        Emitter& emitter = *task.emitter;
        if (!emitter.schedule.isRunning()) emitter.schedule.idle();
        if (program.isChild()) {
            if (!program.enabled || task.instance->emission == Instance::Emission::AllStopped || emitter.onGpu)
                continue;
            requests.push_back(planChild(batches, task, spare_));
        } else {
            if (emitter.owed == 0 && (!emitter.schedule.isRunning() ||
                                      emitter.schedule.passQuietly(program.steadyRate * task.instance->rateScale)))
                continue;
            planOwn(batches, task, requests.emplace_back());
        }
        if (requests.back().wanted == 0) requests.pop_back();
    }
}

double mostBatchesOf(const EmitterProgram& program, std::span<const Task> tasks) {
    if (!program.spawners.empty()) return forever;
    std::size_t schedules = 0;
    for (const Task& task : tasks) {
        schedules += 1 + (program.isChild() ? task.emitter->subInstances.size() : 0);
        for (const LinkProgram& link : program.links) {
            for (const TriggerRange& range : task.instance->emitters[link.parent].triggers)
                schedules += range.items().size();
        }
    }
    // Each loop may have a batch for the rate and one for the distance.
    return static_cast<double>(schedules) * 3 * (2 + turnsWithin(program, tasks.front().emitter->tickSeconds));
}

void SpawnPlan::releaseMemory() {
    release(requests);
    release(batches);
    release(spare_);
}

SpawnRequest planAhead(std::pmr::vector<SpawnBatch>& batches, const Instance& instance, const Emitter& emitter,
                       const Pose& pose, float ticks) {
    const bool isQuiet = !emitter.schedule.isRunning() ||
                         (ticks <= 1 && emitter.schedule.isQuiet(emitter.program->steadyRate * instance.rateScale));
    if (isQuiet && emitter.subInstances.empty()) return {};
    const std::size_t first = batches.size();
    const ScheduleInputs inputs = instance.scheduleInputs(emitter);
    const Pose& from = emitter.frame.pose;
    // With no time to go by, a new place says nothing about speed.
    const glm::vec3 perTick = ticks > 1e-3F ? (pose.origin - from.origin) / ticks : glm::vec3(0);
    const glm::vec3 start = pose.origin - perTick * ticks;
    BatchSink sink{&batches, {.firstIndex = emitter.nextId, .origin = ownOrigin(emitter, start, start + perTick)}};
    addAhead(sink, emitter.schedule, inputs, emitter.inOwnMetres(glm::length(perTick)), ticks);
    for (const SubEmitterInstance& subInstance : emitter.subInstances) {
        SpawnOrigin origin = toSim(emitter, subInstance.origin);
        const glm::vec3 way = origin.to - origin.from;
        origin.from = origin.to;
        origin.to += way;
        sink.pattern = {.firstIndex = subInstance.nextIndex, .family = subInstance.family, .origin = origin};
        addAhead(sink, subInstance.schedule, inputs,
                 emitter.inOwnMetres(glm::distance(subInstance.origin.from, subInstance.origin.to)), ticks);
    }

    batches.erase(std::remove_if(batches.begin() + static_cast<std::ptrdiff_t>(first), batches.end(),
                                 [](const SpawnBatch& batch) { return batch.count == 0; }),
                  batches.end());
    SpawnRequest request{.batches = BatchRange::from(batches, first), .until = ticks};
    for (SpawnBatch& batch : std::span(batches).subspan(first))
        batch.before = std::exchange(request.wanted, request.wanted + batch.count);
    if (!emitter.frame.isLocal && !emitter.program->isChild()) {
        request.emitterVelocity = perTick / emitter.tickSeconds;
        if (from.basis != pose.basis) request.fromBasis = &from.basis;
    }
    return request;
}

}  // namespace mote::detail
