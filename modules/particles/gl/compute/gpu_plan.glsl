// Turns one parent's triggers, or with no `moteLink` the child's own plays from fixed spots, into the child's runs: the
// twin of plan.cpp. The bound state is the parent's, whose particles carry the plays that are attached to them.
//
// It runs twice: first to count each item's runs, births and lasting plays into the three lanes, and after a scan, with
// bit 1 of `moteStage`, to write them. Bit 0 marks the child's first such pair in this tick.

layout(std430, binding = 4) readonly buffer MoteTriggers { uvec4 triggers[]; };
layout(std430, binding = 6) readonly buffer MoteSources { uvec4 sources[]; };
layout(std430, binding = 7) writeonly buffer MoteNextSources { uvec4 nextSources[]; };

uniform uint moteLink;
uniform uint moteParent;  // Its first counter.
uniform uint moteSourceRoom;

// What to do with `source`.
struct Play {
    bool isDue;
    bool goesOn;
    float share;
    uint carrier;  // Its first item in the state, if it is attached.
};

uvec4 carried(uint at) { return uvec4(state[at], state[at + moteCapacity], state[at + 2u * moteCapacity], state[at + 3u * moteCapacity]); }

void carry(uint at, uvec4 word) {
    for (uint k = 0u; k < 4u; k++) state[at + k * moteCapacity] = word[k];
}

// As in gpu_transfer.cpp.
void setClock(uvec4 first, uvec4 second) {
    source.time = doublesOf(first).x, source.debt = doublesOf(first).y, source.travelDebt = doublesOf(second).x;
    source.key = second.z, source.nextIndex = second.w;
}

uvec4 firstOfClock() { return uvec4(unpackDouble2x32(source.time), unpackDouble2x32(source.debt)); }
uvec4 secondOfClock() { return uvec4(unpackDouble2x32(source.travelDebt), source.key, source.nextIndex); }

Play playOn(uint at) {
    setClock(sources[at], sources[at + 1u]);
    source.family = sources[at + 2u].w;
    source.origin = Origin(numbersOf(sources[at + 2u]).xyz, numbersOf(sources[at + 3u]).xyz, numbersOf(sources[at + 4u]).xyz,
                           numbersOf(sources[at + 5u]).xyz, numbersOf(sources[at + 6u]).xyz, numbersOf(sources[at + 4u]).w);
    return Play(true, true, 1.0, none);
}

void keep(uint at) {
    nextSources[at] = firstOfClock();
    nextSources[at + 1u] = secondOfClock();
    nextSources[at + 2u] = uvec4(floatBitsToUint(source.origin.from), source.family);
    nextSources[at + 3u] = wordOf(source.origin.to, 1.0);
    nextSources[at + 4u] = wordOf(source.origin.velocity, source.origin.size);
    nextSources[at + 5u] = wordOf(source.origin.axis, 0.0);
    nextSources[at + 6u] = wordOf(source.origin.tint, 0.0);
}

// The origin ends where the parent is at `endMoment`. Extends its way from `outset` to the whole tick.
void aim(vec3 outset, float startMoment, float endMoment) {
    if (endMoment - startMoment < 1e-4) return;
    vec3 perTick = (source.origin.to - outset) / (endMoment - startMoment);
    source.origin.from = outset - perTick * startMoment;
    if (endMoment < 1.0) source.origin.to = source.origin.from + perTick;
}

bool isChosen(uint parentId, uvec4 chances) {
    if (chances.w > 0u && uint(random01(parentId, chances.y) * float(chances.w)) != chances.z) return false;
    return random01(source.family, scramble(tick.seed)) < uintBitsToFloat(chances.x);
}

Play answer(uint at) {
    const Play nothing = Play(false, false, 0.0, none);
    uint link = tick.linksAt + moteLink * wordsPerLink;
    uvec4 entry = words[link], inherits = words[link + 2u], head = triggers[at];
    if ((head.x & 255u) != entry.x) return nothing;
    vec4 place = numbersOf(triggers[at + 1u]) + tick.parentOffset, pace = numbersOf(triggers[at + 2u]);
    vec4 axis = numbersOf(triggers[at + 3u]), outset = numbersOf(triggers[at + 5u]) + tick.parentOffset;
    float moment = place.w;
    source.family = combine(combine(head.y, entry.y), head.z);
    source.nextIndex = 0u;
    // A local child is carried by its own frame already, so it inherits only the motion beyond that.
    bool isCollision = entry.x == whenCollision;
    vec3 seen = (isCollision ? pace.xyz : axis.xyz) - moteFrameVelocityAt(moved(tick.worldToSim, place.xyz));
    source.origin = Origin(place.xyz, place.xyz, seen * uintBitsToFloat(inherits.x),
                           inherits.y != 0u ? unitOr(isCollision ? axis.xyz : seen, vec3(0)) : vec3(0),
                           inherits.z != 0u ? numbersOf(triggers[at + 4u]).rgb : vec3(1), inherits.w != 0u ? abs(axis.w) : -1.0);
    bool isAttached = entry.x == whenAttached;
    Play play = Play(true, (head.x & triggerIsDead) == 0u || !isAttached, isAttached ? moment : 1.0,
                     isAttached ? entry.w * moteCapacity + head.w : none);
    if (isAttached && (head.x & triggerIsNewborn) == 0u) {
        uvec4 last = carried(play.carrier + 8u * moteCapacity);
        if (last.w != tick.epoch) return nothing;
        setClock(carried(play.carrier), carried(play.carrier + 4u * moteCapacity));
        aim(numbersOf(last).xyz, 0.0, moment);
        return play;
    }
    if (!isChosen(head.y, words[link + 1u])) return nothing;
    if (entry.z != 0u) {
        vec2 clock = numbersOf(words[link + 3u]).xy;
        phase = clock.x + clock.y * moment;
        phase = words[link + 3u].z != 0u && phase > 1.0 ? fract(phase) : min(phase, 1.0);
        life = pace.w;
        p.id = source.family;
        addRun(wholeCount(valueAt(link + 4u).x), vec4(moment, 0, 0, 0));
        return nothing;
    }
    if (isAttached) aim(outset.xyz, outset.w, moment);
    startSchedule(min(isAttached ? outset.w : moment, 0.999999));
    return play;
}

void main() {
    bool isFirst = (moteStage & 1u) != 0u, writes = (moteStage & 2u) != 0u;
    uint count = moteLink == none ? counted(Sources) : counts[moteParent + Triggers];
    if (thread() == 0u && writes) {
        uint lasting = counted(SourceBase) + work[lane(2u) + count];
        counts[moteOwn + Runs] = min(addUp(counted(RunBase), work[lane(0u) + count]), moteRunRoom);
        counts[moteOwn + Wanted] = addUp(counted(WantedBase), work[lane(1u) + count]);
        counts[moteOwn + NextSources] = min(lasting, moteSourceRoom);
        counts[moteOwn + Unhoused] += lasting - min(lasting, moteSourceRoom);
    } else if (thread() == 0u) {
        counts[moteOwn + RunBase] = isFirst ? 0u : counted(Runs);
        counts[moteOwn + WantedBase] = isFirst ? 0u : counted(Wanted);
        counts[moteOwn + SourceBase] = isFirst ? 0u : counted(NextSources);
        if (isFirst) counts[moteOwn + Placeable] = none, counts[moteOwn + Others] = counts[Children] - counted(Charged);
        work[0] = count;
    }

    for (uint i = thread(); i < count; i += stride()) {
        nextRun = nextBirth = 0u;
        if (writes) {
            nextRun = addUp(counted(RunBase), work[lane(0u) + i]);
            nextBirth = addUp(counted(WantedBase), work[lane(1u) + i]);
        }
        Play play;
        if (moteLink == none) play = playOn(i * wordsPerSource); else play = answer(i * wordsPerTrigger);
        bool isAttached = play.carrier != none;
        bool lasts = play.isDue && advanceSchedule(play.share, isAttached) && play.goesOn;
        if (!writes) {
            work[lane(0u) + i] = nextRun, work[lane(1u) + i] = nextBirth, work[lane(2u) + i] = uint(lasts && !isAttached);
        } else if (isAttached) {
            carry(play.carrier, firstOfClock());
            carry(play.carrier + 4u * moteCapacity, secondOfClock());
            carry(play.carrier + 8u * moteCapacity, uvec4(floatBitsToUint(source.origin.to), lasts ? tick.epoch : 0u));
        } else if (lasts && counted(SourceBase) + work[lane(2u) + i] < moteSourceRoom) {
            keep((counted(SourceBase) + work[lane(2u) + i]) * wordsPerSource);
        }
    }
}
