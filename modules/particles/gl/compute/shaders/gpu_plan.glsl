// Turns one parent's triggers, or with no `moteLink` the child's own unattached sub-emitter instances, into the child's
// spawn batches: the twin of plan.cpp. The job's row and triggers are the parent's, whose particles carry the attached
// instances.
//
// The kernel runs twice: first to count each item's batches, births and surviving instances into the three lanes, and
// after a scan to write them.

uniform uint moteLink;
uniform bool moteIsFirst;  // This is the child's first pair of passes in this tick.

// What to do with `subInstance` in this tick.
struct Action {
    bool isDue;
    bool goesOn;
    float share;
    uint carrier;  // Where an attached instance is among its parent's, or else `none`.
};

// The twin of ChildPlanner::aim: extrapolates the origin's path from `outset` to the whole tick.
void aim(vec3 outset, float startMoment, float endMoment) {
    if (endMoment - startMoment < 1e-4) return;
    vec3 perTick = (subInstance.origin.to - outset) / (endMoment - startMoment);
    subInstance.origin.from = outset - perTick * startMoment;
    if (endMoment < 1.0) subInstance.origin.to = subInstance.origin.from + perTick;
}

bool isChosen(uint parentId, uint occurrence, MoteLink link) {
    if (link.groupCount > 0u && uint(random01(parentId, link.groupKey) * float(link.groupCount)) != link.groupIndex)
        return false;
    return random01(combine(combine(parentId, link.chanceSalt), occurrence), link.chanceKey) < link.probability;
}

// The offset from the parent particle to the spawn origin.
vec3 moteOffsetOf(vec4 turn, float size) {
    return turn == vec4(0) ? child.parentOffset
                           : turned(turn, child.ownOffset) * (child.livesInParent ? size : tick.scale);
}

MoteSpawnOrigin originOf(MoteTrigger trigger, MoteLink link) {
    bool isCollision = link.when == whenCollision;
    float size = link.inheritsSize ? abs(trigger.size) : -1.0;
    if (child.livesInParent) size = max(abs(trigger.size) * child.ownScale, moteLeastFrameScale);
    vec4 turn = child.livesInParent || link.inheritsRotation ? product(trigger.turn, child.ownTurn) : vec4(0);
    if (child.ignoresScale) size = max(tick.scale, moteLeastFrameScale);
    if (child.effectTurn != vec4(0)) turn = child.effectTurn;
    uvec2 parent = link.carries || link.diesWithParent ? uvec2(trigger.id, moteLink + 1u) : uvec2(0);
    vec3 place = trigger.position + moteOffsetOf(turn, size);
    // A local child is carried by its own frame already, so it inherits only the motion beyond that.
    vec3 seen = (isCollision ? trigger.velocity : trigger.axis) - moteFrameVelocityAt(moved(tick.worldToSim, place));
    vec3 axis = link.inheritsDirection ? unitOr(isCollision ? trigger.axis : trigger.velocity, vec3(0)) : vec3(0);
    return MoteSpawnOrigin(place, place, seen * link.inheritVelocity, axis,
                           link.inheritsColor ? trigger.color.rgb : vec3(1), size, turn, parent.x, parent.y);
}

Action answer(MoteTrigger trigger, MoteLink link) {
    const Action nothing = Action(false, false, 0.0, none);
    if (trigger.when != link.when) return nothing;
    subInstance.family = combine(combine(trigger.id, link.salt), trigger.occurrence);
    subInstance.clock.nextIndex = 0u;
    subInstance.origin = originOf(trigger, link);
    bool isAttached = link.when == whenAttached;
    Action action = Action(true, !trigger.isDead || !isAttached, isAttached ? trigger.moment : 1.0,
                           isAttached ? (link.carrierArray - moteJob.row.carrierArray) / 4u : none);
    bool isCarried = link.carries && child.followsPosition;
    moteCarrierSlot = trigger.slot;
    if (isAttached && !trigger.isNewborn) {
        MoteCarried carried = moteReadCarried(action.carrier);
        if (carried.epoch != child.epoch) return nothing;
        subInstance.clock = carried.clock;
        aim(carried.place, 0.0, isCarried ? 1.0 : trigger.moment);
        return action;
    }
    if (!isChosen(trigger.id, trigger.occurrence, link)) return nothing;
    if (link.hasCount) {
        if (isCarried) {
            vec3 outset = subInstance.origin.to;
            subInstance.origin.from = subInstance.origin.to += trigger.end - trigger.position;
            aim(outset, trigger.moment, 1.0);
        }
        phase = link.parentPhase + link.parentPhaseStep * trigger.moment;
        phase = link.parentLoops && phase > 1.0 ? fract(phase) : min(phase, 1.0);
        life = trigger.life;
        p.id = subInstance.family;
        addBatch(wholeCount(moteSample(link.count).x), trigger.moment, 0.0, vec2(0));
        return nothing;
    }
    vec3 offset = moteOffsetOf(subInstance.origin.turn, subInstance.origin.size);
    if (isAttached) aim(trigger.other + offset, trigger.startMoment, isCarried ? 1.0 : trigger.moment);
    startSchedule(min(isAttached ? trigger.startMoment : trigger.moment, 0.999999));
    return action;
}

// Each list has a counter, and a copy of that from before this pair of passes.
void beginLists(uint count) {
    moteSetCounter(moteCounter.batchBase, moteIsFirst ? 0u : counted(moteCounter.batches));
    moteSetCounter(moteCounter.wantedBase, moteIsFirst ? 0u : counted(moteCounter.wanted));
    moteSetCounter(moteCounter.subInstanceBase, moteIsFirst ? 0u : counted(moteCounter.nextSubInstances));
    if (moteIsFirst) moteSetCounter(moteCounter.placeable, none);
    work[moteJob.work] = count;
}

void endLists(uint count) {
    uint batches = addUp(counted(moteCounter.batchBase), work[lane(0u) + count]);
    uint lasting = counted(moteCounter.subInstanceBase) + work[lane(2u) + count];
    moteSetCounter(moteCounter.batches, min(batches, moteJob.batchRoom));
    moteSetCounter(moteCounter.wanted, addUp(counted(moteCounter.wantedBase), work[lane(1u) + count]));
    moteSetCounter(moteCounter.nextSubInstances, min(lasting, moteJob.subInstanceRoom));
    counts[moteJob.counters + moteCounter.overflowed] += lasting - min(lasting, moteJob.subInstanceRoom);
}

void planItem(uint i) {
    nextBatch = moteWritesBatches ? addUp(counted(moteCounter.batchBase), work[lane(0u) + i]) : 0u;
    nextBirth = moteWritesBatches ? addUp(counted(moteCounter.wantedBase), work[lane(1u) + i]) : 0u;
    Action action = Action(true, true, 1.0, none);
    if (moteLink == none) {
        subInstance = moteReadSubInstance(moteJob.subInstances + i * moteSubInstanceWords);
    } else {
        action = answer(moteReadTrigger(moteJob.triggers + i * moteTriggerWords),
                        moteReadLink(child.linksAt + moteLink * moteLinkWords));
    }
    bool isAttached = action.carrier != none;
    bool lasts = action.isDue && advanceSchedule(action.share, isAttached) && action.goesOn;
    if (!moteWritesBatches) {
        work[lane(0u) + i] = nextBatch;
        work[lane(1u) + i] = nextBirth;
        work[lane(2u) + i] = uint(lasts && !isAttached);
    } else if (isAttached) {
        moteWrite(action.carrier, MoteCarried(subInstance.clock, subInstance.origin.to, lasts ? child.epoch : 0u));
    } else if (lasts) {
        uint place = counted(moteCounter.subInstanceBase) + work[lane(2u) + i];
        if (place < moteJob.subInstanceRoom)
            moteWrite(moteJob.nextSubInstances + place * moteSubInstanceWords, subInstance);
    }
}

void moteRun() {
    moteEnterRow();
    child = moteReadChild(tick.childAt);
    subInstance = moteBlankSubInstance;
    uint count =
        moteLink == none ? counted(moteCounter.subInstances) : counts[moteJob.parentCounters + moteCounter.triggers];
    if (thread() == 0u && moteWritesBatches) endLists(count);
    if (thread() == 0u && !moteWritesBatches) beginLists(count);
    for (uint i = thread(); i < count; i += stride()) planItem(i);
}
