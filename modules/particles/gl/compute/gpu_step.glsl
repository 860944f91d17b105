// One tick of the old particles, or with bit 0 of `moteStage` of the newborn: the twin of advance.cpp and observe.cpp.
//
// If a sub-emitter or the game wants triggers, the `isWatched` version runs twice. The first pass counts each
// particle's triggers into lane 0, and leaves particles that have any unchanged. After a scan, the second pass (bit 1)
// steps just those particles again, and writes their records.

uniform uint moteTriggerRoom;

// Moves a particle whose lifetime ended during the tick back to where it was at that moment.
void rewind() {
    float late = min(p.age - p.lifetime, dt);
    if (!(late > 0.0)) return;
    float share = 1.0 - late / dt;
    vec3 gain = p.velocity - sweepVelocity;
    p.position = sweepFrom + (p.position - sweepFrom) * share - gain * (late * share / 2.0);
    p.velocity = sweepVelocity + gain * share;
    p.age -= late;
    sweepSeconds -= late;
    timeLeft = late;
}

float momentOf(float left) { return clamp(1.0 - left / tick.seconds, 0.0, 1.0); }

// Puts a record in world space, and adds how the particle looks.
void finishTrigger(uint at, bool isNewborn, vec3 drift) {
    uint when = triggers[at].x;
    vec4 place = numbersOf(triggers[at + 1u]);
    vec3 other = numbersOf(triggers[at + 5u]).xyz;
    mat4 toWorld = toWorldAt(momentOf(place.w));
    triggers[at].x = when | (isNewborn ? triggerIsNewborn : 0u) | (p.alive ? 0u : triggerIsDead);
    triggers[at + 1u] = wordOf(moved(toWorld, place.xyz), momentOf(place.w));
    // Children inherit the motion that the particle is seen to have. A death's event tells its velocity alone.
    vec3 added = mat3(toWorld) * drift + moteFrameVelocityAt(place.xyz);
    bool isCollision = when == whenCollision;
    triggers[at + 2u] = wordOf(mat3(toWorld) * numbersOf(triggers[at + 2u]).xyz + (isCollision ? added : vec3(0)),
                               when == whenBirth ? 0.0 : life);
    triggers[at + 3u] =
        wordOf(mat3(toWorld) * numbersOf(triggers[at + 3u]).xyz + (isCollision ? vec3(0) : added), look.size);
    triggers[at + 4u] = floatBitsToUint(look.color);
    triggers[at + 5u] =
        wordOf(when == whenCollision ? mat3(toWorld) * other : moved(toWorldAt(momentOf(dt)), other), momentOf(dt));
    triggers[at + 6u] = wordOf(vec3(p.age - (place.w - timeLeft), p.lifetime, look.rotation), 0.0);
}

// Returns the movement beyond the velocity.
vec3 advance() {
    vec3 from = sweepFrom = p.position, before = sweepVelocity = p.velocity;
    bool isNewborn = p.age == 0.0;
    sweepSeconds = dt;
    timeLeft = 0.0;
    moteCornerCount = 0u;
    moteKeepHeading(before + stored3(atDrift));
    if (isNewborn) note(whenBirth, 0u, dt, from, before, before, from);

    lookAhead(dt * 0.5);
    applyAll();
    motion = tick.moves != 0u ? (before + p.velocity) * 0.5 : vec3(0);
    steerAll();
    p.position += motion * dt;
    vec3 drift = motion - (before + p.velocity) * 0.5;
    // A particle that a shader positions is extrapolated for drawing along its last step.
    if (tick.moves == 0u) drift = isNewborn ? vec3(0) : (p.position - from) / dt - p.velocity;
    p.age += dt;
    if (p.age >= p.lifetime * expiryShare) p.alive = false;
    if (!p.alive) rewind();
    life = p.age / p.lifetime;
    constrainAll();

    note(whenAttached, 0u, timeLeft, p.position, p.velocity, p.velocity, from);
    if (!p.alive) note(whenDeath, 0u, timeLeft, p.position, p.velocity, p.velocity, from);
    return drift;
}

void main() {
    bool areNewborn = (moteStage & 1u) != 0u, writes = isWatched && (moteStage & 2u) != 0u;
    uint alive = counted(Alive), count = alive;
    if (areNewborn) count = counted(Born);
    if (thread() == 0u && writes) {
        uint all = addUp(counted(TriggerBase), work[lane(0u) + count]);
        counts[moteOwn + Triggers] = min(all, moteTriggerRoom);
        counts[moteOwn + LostTriggers] += all - min(all, moteTriggerRoom);
    } else if (thread() == 0u) {
        if (!areNewborn) counts[moteOwn + Slots] = alive;
        counts[moteOwn + TriggerBase] = areNewborn ? counted(Triggers) : 0u;
        work[0] = count;
    }

    for (uint i = thread(); i < count; i += stride()) {
        uint first = 0u;
        if (writes) {
            if (work[lane(0u) + i] == work[lane(0u) + i + 1u]) continue;
            first = counted(TriggerBase) + work[lane(0u) + i];
        }
        nextTrigger = first;
        triggerRoom = writes ? moteTriggerRoom : 0u;
        load(areNewborn ? alive + i : i);
        loadOwnChannels();
        hits = stored(atHits);
        dt = tick.seconds;
        time = tick.time + tick.seconds;
        if (areNewborn) {
            dt = uintBitsToFloat(work[lane(2u) + i]);
            p.alive = (atomicOr(state[moteDeadAt + slot / 32u], 0u) >> slot % 32u & 1u) == 0u;
        }
        bool isNewborn = p.age == 0.0;
        vec3 drift = advance();
        if (!writes && isWatched) work[lane(0u) + i] = nextTrigger;
        if (!writes && nextTrigger > 0u) continue;

        storeOwnChannels();
        setItem(atPosition, slot, p.position), setItem(atVelocity, slot, p.velocity), setItem(atAge, slot, p.age);
        markIfDead();
        storeChanged();
        if (hasDrift) store(atDrift, drift);
        if (constrains) store(atHits, hits);
        for (uint k = 0u; hasTrail && k < moteCornerCount; k++)
            moteRecordCorner(moteCorners[k], moteCornerTimes[k].x, moteCornerTimes[k].y);
        if (hasTrail) recordTrail(tick.simToWorld);
        if (!p.alive && !areNewborn) atomicAdd(counts[moteOwn + Dead], 1u);
        if (!writes) continue;
        startLook(0.0);
        shadeAll();
        for (uint k = first; k < min(nextTrigger, triggerRoom); k++)
            finishTrigger(k * wordsPerTrigger, isNewborn, drift);
    }
}
