// Turns one parent's triggers, or with no `moteLink` the child's own unattached sub-emitter instances, into the child's
// spawn batches: the twin of plan.cpp. The bound state is the parent's, whose particles carry the attached instances.
//
// The kernel runs twice: first to count each item's batches, births and surviving instances into the three lanes, and
// after a scan, with bit 1 of `moteStage`, to write them. Bit 0 marks the child's first such pair in this tick.

layout(std430, binding = 4) readonly buffer MoteTriggers { uvec4 triggers[]; };
layout(std430, binding = 6) readonly buffer MoteSubInstances { uvec4 subInstances[]; };
layout(std430, binding = 7) writeonly buffer MoteNextSubInstances { uvec4 nextSubInstances[]; };

uniform uint moteLink;
uniform uint moteParent;  // The parent pool's first counter.
uniform uint moteSubInstanceRoom;

// What to do with `subInstance` in this tick.
struct Action {
    bool isDue;
    bool goesOn;
    float share;
    uint carrier;  // An attached instance's first item in `state`, or else `none`.
};

uvec4 carried(uint at) {
    return uvec4(state[at], state[at + moteCapacity], state[at + 2u * moteCapacity], state[at + 3u * moteCapacity]);
}

void carry(uint at, uvec4 word) {
    for (uint k = 0u; k < 4u; k++) state[at + k * moteCapacity] = word[k];
}

// Unpacks the schedule of `subInstance`, which is laid out as by `clockOf` in gpu_transfer.cpp.
void setClock(uvec4 first, uvec4 second) {
    subInstance.time = doublesOf(first).x;
    subInstance.accumulator = doublesOf(first).y;
    subInstance.distanceAccumulator = doublesOf(second).x;
    subInstance.key = second.z;
    subInstance.nextIndex = second.w;
}

uvec4 firstOfClock() { return uvec4(unpackDouble2x32(subInstance.time), unpackDouble2x32(subInstance.accumulator)); }
uvec4 secondOfClock() {
    return uvec4(unpackDouble2x32(subInstance.distanceAccumulator), subInstance.key, subInstance.nextIndex);
}

Action resume(uint at) {
    setClock(subInstances[at], subInstances[at + 1u]);
    subInstance.family = subInstances[at + 2u].w;
    subInstance.origin = SpawnOrigin(numbersOf(subInstances[at + 2u]).xyz, numbersOf(subInstances[at + 3u]).xyz,
                                     numbersOf(subInstances[at + 4u]).xyz, numbersOf(subInstances[at + 5u]).xyz,
                                     numbersOf(subInstances[at + 6u]).xyz, numbersOf(subInstances[at + 4u]).w);
    return Action(true, true, 1.0, none);
}

void keep(uint at) {
    nextSubInstances[at] = firstOfClock();
    nextSubInstances[at + 1u] = secondOfClock();
    nextSubInstances[at + 2u] = uvec4(floatBitsToUint(subInstance.origin.from), subInstance.family);
    nextSubInstances[at + 3u] = wordOf(subInstance.origin.to, 1.0);
    nextSubInstances[at + 4u] = wordOf(subInstance.origin.velocity, subInstance.origin.size);
    nextSubInstances[at + 5u] = wordOf(subInstance.origin.axis, 0.0);
    nextSubInstances[at + 6u] = wordOf(subInstance.origin.tint, 0.0);
}

// The origin ends where the parent is at `endMoment`. Extends its way from `outset` to the whole tick.
void aim(vec3 outset, float startMoment, float endMoment) {
    if (endMoment - startMoment < 1e-4) return;
    vec3 perTick = (subInstance.origin.to - outset) / (endMoment - startMoment);
    subInstance.origin.from = outset - perTick * startMoment;
    if (endMoment < 1.0) subInstance.origin.to = subInstance.origin.from + perTick;
}

bool isChosen(uint parentId, uvec4 chances) {
    if (chances.w > 0u && uint(random01(parentId, chances.y) * float(chances.w)) != chances.z) return false;
    return random01(subInstance.family, scramble(tick.seed)) < uintBitsToFloat(chances.x);
}

Action answer(uint at) {
    const Action nothing = Action(false, false, 0.0, none);
    uint link = tick.linksAt + moteLink * wordsPerLink;
    uvec4 entry = words[link], inherits = words[link + 2u], head = triggers[at];
    if ((head.x & 255u) != entry.x) return nothing;
    vec4 place = numbersOf(triggers[at + 1u]) + tick.parentOffset, velocityAndLife = numbersOf(triggers[at + 2u]);
    vec4 axis = numbersOf(triggers[at + 3u]), outset = numbersOf(triggers[at + 5u]) + tick.parentOffset;
    float moment = place.w;
    subInstance.family = combine(combine(head.y, entry.y), head.z);
    subInstance.nextIndex = 0u;
    // A local child is carried by its own frame already, so it inherits only the motion beyond that.
    bool isCollision = entry.x == whenCollision;
    vec3 seen = (isCollision ? velocityAndLife.xyz : axis.xyz) - moteFrameVelocityAt(moved(tick.worldToSim, place.xyz));
    subInstance.origin = SpawnOrigin(place.xyz, place.xyz, seen * uintBitsToFloat(inherits.x),
                                     inherits.y != 0u ? unitOr(isCollision ? axis.xyz : velocityAndLife.xyz, vec3(0)) : vec3(0),
                                     inherits.z != 0u ? numbersOf(triggers[at + 4u]).rgb : vec3(1),
                                     inherits.w != 0u ? abs(axis.w) : -1.0);
    bool isAttached = entry.x == whenAttached;
    Action action = Action(true, (head.x & triggerIsDead) == 0u || !isAttached, isAttached ? moment : 1.0,
                     isAttached ? entry.w * moteCapacity + head.w : none);
    if (isAttached && (head.x & triggerIsNewborn) == 0u) {
        uvec4 last = carried(action.carrier + 8u * moteCapacity);
        if (last.w != tick.epoch) return nothing;
        setClock(carried(action.carrier), carried(action.carrier + 4u * moteCapacity));
        aim(numbersOf(last).xyz, 0.0, moment);
        return action;
    }
    if (!isChosen(head.y, words[link + 1u])) return nothing;
    if (entry.z != 0u) {
        vec2 clock = numbersOf(words[link + 3u]).xy;
        phase = clock.x + clock.y * moment;
        phase = words[link + 3u].z != 0u && phase > 1.0 ? fract(phase) : min(phase, 1.0);
        life = velocityAndLife.w;
        p.id = subInstance.family;
        addBatch(wholeCount(valueAt(link + 4u).x), vec4(moment, 0, 0, 0));
        return nothing;
    }
    if (isAttached) aim(outset.xyz, outset.w, moment);
    startSchedule(min(isAttached ? outset.w : moment, 0.999999));
    return action;
}

void main() {
    bool isFirst = (moteStage & 1u) != 0u, writes = (moteStage & 2u) != 0u;
    uint count = moteLink == none ? counted(SubInstances) : counts[moteParent + Triggers];
    if (thread() == 0u && writes) {
        uint lasting = counted(SubInstanceBase) + work[lane(2u) + count];
        counts[moteOwn + SpawnBatches] = min(addUp(counted(SpawnBatchBase), work[lane(0u) + count]), moteBatchRoom);
        counts[moteOwn + Wanted] = addUp(counted(WantedBase), work[lane(1u) + count]);
        counts[moteOwn + NextSubInstances] = min(lasting, moteSubInstanceRoom);
        counts[moteOwn + Overflowed] += lasting - min(lasting, moteSubInstanceRoom);
    } else if (thread() == 0u) {
        counts[moteOwn + SpawnBatchBase] = isFirst ? 0u : counted(SpawnBatches);
        counts[moteOwn + WantedBase] = isFirst ? 0u : counted(Wanted);
        counts[moteOwn + SubInstanceBase] = isFirst ? 0u : counted(NextSubInstances);
        if (isFirst) counts[moteOwn + Placeable] = none, counts[moteOwn + Others] = counts[Children] - counted(Charged);
        work[0] = count;
    }

    for (uint i = thread(); i < count; i += stride()) {
        nextBatch = nextBirth = 0u;
        if (writes) {
            nextBatch = addUp(counted(SpawnBatchBase), work[lane(0u) + i]);
            nextBirth = addUp(counted(WantedBase), work[lane(1u) + i]);
        }
        Action action;
        if (moteLink == none) action = resume(i * wordsPerSubInstance); else action = answer(i * wordsPerTrigger);
        bool isAttached = action.carrier != none;
        bool lasts = action.isDue && advanceSchedule(action.share, isAttached) && action.goesOn;
        if (!writes) {
            work[lane(0u) + i] = nextBatch;
            work[lane(1u) + i] = nextBirth;
            work[lane(2u) + i] = uint(lasts && !isAttached);
        } else if (isAttached) {
            carry(action.carrier, firstOfClock());
            carry(action.carrier + 4u * moteCapacity, secondOfClock());
            carry(action.carrier + 8u * moteCapacity,
                  uvec4(floatBitsToUint(subInstance.origin.to), lasts ? tick.epoch : 0u));
        } else if (lasts && counted(SubInstanceBase) + work[lane(2u) + i] < moteSubInstanceRoom) {
            keep((counted(SubInstanceBase) + work[lane(2u) + i]) * wordsPerSubInstance);
        }
    }
}
