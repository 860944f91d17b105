// One tick of each job's row: the twin of advance.cpp and observe.cpp. The old particles step, and the newborn are
// added and step too, all in one dispatch unless the births depend on the deaths.
//
// If a sub-emitter or the game wants triggers, the `isWatched` version runs twice. The first pass counts each
// particle's triggers into lane 0, and leaves particles that have any unchanged. After a scan, the second pass steps
// just those particles again, and writes their records.

uniform bool moteStepsOld;
uniform bool moteSpawns;
uniform bool moteWritesTriggers;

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

// The particle's rotation in the world: the twin of Observer::addFrame.
vec4 moteTurnInWorld(vec3 drift) {
    vec3 way = p.velocity + drift;
    if (moteEmitter.heading != 0u && !moteMoves(way)) way = stored(moteEmitter.heading, vec3(0));
    way = mat3(tick.simToWorld) * way;
    vec4 turn = product(tick.simTurn, p.orientation);
    if (moteEmitter.facing == facingFixed) turn = product(turn, tick.fixedTurn);
    if (moteEmitter.facing == facingStretched) turn = quaternionOf(turnYTo(unitOr(way, tick.up)));
    if (moteEmitter.facing == facingDirection) turn = moteFacing(unitOr(way, vec3(0, 0, 1)), tick.up);
    vec2 tilts = moteEmitter.tilts ? p.rotation.xy + p.spin.xy * p.age : vec2(0);
    turn = product(turn, product(moteAbout(vec3(0, 1, 0), tilts.y), moteAbout(vec3(1, 0, 0), tilts.x)));
    return product(turn, moteAbout(vec3(0, 0, 1), look.rotation));
}

// Puts a record in world space, and adds how the particle looks.
void finishTrigger(uint at, uint id, bool isNewborn, vec3 drift) {
    MoteTrigger trigger = moteReadTrigger(at);
    bool isCollision = trigger.when == whenCollision;
    mat4 toWorld = toWorldAt(momentOf(trigger.moment));
    // Children inherit the particle's visible motion. A death event reports the velocity alone.
    vec3 added = mat3(toWorld) * drift + moteFrameVelocityAt(trigger.position);
    trigger.id = id;
    trigger.slot = slot;
    trigger.position = moved(toWorld, trigger.position);
    trigger.velocity = mat3(toWorld) * trigger.velocity + (isCollision ? added : vec3(0));
    trigger.axis = mat3(toWorld) * trigger.axis + (isCollision ? vec3(0) : added);
    trigger.other = isCollision ? mat3(toWorld) * trigger.other : moved(toWorldAt(momentOf(dt)), trigger.other);
    trigger.age = p.age - (trigger.moment - timeLeft);
    trigger.moment = momentOf(trigger.moment);
    trigger.startMoment = momentOf(dt);
    trigger.life = trigger.when == whenBirth ? 0.0 : life;
    trigger.lifetime = p.lifetime;
    trigger.size = look.size;
    trigger.color = look.color;
    trigger.rotation = look.rotation;
    trigger.isNewborn = isNewborn;
    trigger.isDead = !p.alive;
    if (moteGivesFrames) {
        trigger.turn = moteTurnInWorld(drift);
        trigger.end = moved(toWorldAt(momentOf(timeLeft)), p.position);
    }
    moteWrite(at, trigger);
}

// Steps `p` by `dt`. Returns the drift: the part of the movement that isn't in the velocity.
vec3 advance() {
    vec3 from = sweepFrom = p.position, before = sweepVelocity = p.velocity;
    bool isNewborn = p.age == 0.0;
    sweepSeconds = dt;
    timeLeft = 0.0;
    moteCornerCount = 0u;
    moteKeepHeading(before + stored(atDrift, vec3(0)));
    if (isNewborn) note(whenBirth, 0u, dt, from, before, before, from);

    vec3 carried = moteLivesInParent ? stored(atDrift, vec3(0)) : vec3(0);
    if (moteLivesInParent) {
        p.position += carried * dt;
        moteEnterOwnFrame(stored(moteEmitter.parentChannels, vec3(0)),
                          stored(moteEmitter.parentChannels + moteAnchorScale, 1.0));
    }
    lookAhead(dt * 0.5);
    applyAll();
    motion = moteEmitter.moves ? (before + p.velocity) * 0.5 : vec3(0);
    steerAll();
    p.position += motion * dt;
    vec3 drift = motion - (before + p.velocity) * 0.5 + carried;
    // A particle that a shader positions is extrapolated for drawing along its last step.
    if (!moteEmitter.moves) drift = isNewborn ? vec3(0) : (p.position - from) / dt - p.velocity;
    p.age += dt;
    if (p.age >= p.lifetime * expiryShare) p.alive = false;
    if (!p.alive) rewind();
    life = p.age / p.lifetime;
    constrainAll();
    scale = tick.scale;

    note(whenAttached, 0u, timeLeft, p.position, p.velocity, p.velocity, from);
    if (!p.alive) note(whenDeath, 0u, timeLeft, p.position, p.velocity, p.velocity, from);
    return drift;
}

// The twins of afterlife.cpp.
void moteBecomeGhost() {
    store(moteEmitter.diedAtChannel, max(p.age, shortestLifetime));
    setItem(atAge, slot, p.age + timeLeft);
    setItem(atVelocity, slot, vec3(0));
    store(atDrift, vec3(0));
    if (moteTracksParent) store(moteEmitter.parentChannels + moteParentLink, 0.0);
}

void moteAgeGhost(float seconds) {
    setItem(atAge, slot, p.age + seconds);
    if ((p.age + seconds) * expiryShare < stored(moteEmitter.diedAtChannel, 0.0) + moteEmitter.trailLifetime) return;
    moteMarkDead(slot);
    moteCountDeath();
}

void moteStoreStep(vec3 drift) {
    storeOwnChannels();
    setItem(atPosition, slot, p.position);
    setItem(atVelocity, slot, p.velocity);
    setItem(atAge, slot, p.age);
    storeChanged();
    if (hasDrift) store(atDrift, drift);
    if (constrains) store(atHits, hits);
    for (uint k = 0u; hasTrail && k < moteCornerCount; k++)
        moteRecordCorner(moteCorners[k], moteCornerTimes[k].x, moteCornerTimes[k].y);
    if (moteOutlives && !p.alive) moteRecordCorner(p.position, p.age, timeLeft);
    if (hasTrail) recordTrail(tick.simToWorld);
    if (p.alive) return;
    if (moteOutlives) {
        moteBecomeGhost();
    } else {
        moteMarkDead(slot);
        moteCountDeath();
    }
}

// Steps the particle in slot `at` by `seconds`, which are negative if the particle is dead from the start. `own` is the
// index of its trigger count in lane 0.
void moteStep(uint at, float seconds, uint own) {
    bool writes = isWatched && moteWritesTriggers;
    uint first = writes ? counted(moteCounter.triggerBase) + work[own] : 0u;
    nextTrigger = first;
    triggerRoom = writes ? moteJob.triggerRoom : 0u;
    load(at, isWatched);
    if (moteOutlives && moteIsGhost()) {
        moteAgeGhost(seconds);
        return;
    }
    loadOwnChannels();
    hits = stored(atHits, 0.0);
    dt = abs(seconds);
    time = tick.time + tick.seconds;
    p.alive = seconds > 0.0;
    uint id = p.id;
    bool isNewborn = p.age == 0.0;
    vec3 drift = advance();
    if (!writes && isWatched) work[own] = nextTrigger;
    if (!writes && nextTrigger > 0u) return;
    moteStoreStep(drift);
    if (!writes) return;
    startLook(0.0);
    shadeAll();
    for (uint k = first; k < min(nextTrigger, triggerRoom); k++)
        finishTrigger(moteJob.triggers + k * moteTriggerWords, id, isNewborn, drift);
}

// Updates the row's trigger counters. One invocation calls this in each pass; `count` is the number of slots stepped.
void moteCountTriggers(uint count) {
    if (!moteWritesTriggers) {
        moteSetCounter(moteCounter.triggerBase, moteStepsOld ? 0u : counted(moteCounter.triggers));
        work[moteJob.work] = count;
        return;
    }
    uint all = addUp(counted(moteCounter.triggerBase), work[lane(0u) + count]);
    moteSetCounter(moteCounter.triggers, min(all, moteJob.triggerRoom));
    counts[moteJob.counters + moteCounter.lostTriggers] += all - min(all, moteJob.triggerRoom);
}

void moteRun() {
    moteEnterRow();
    bool writes = isWatched && moteWritesTriggers;
    uint old = moteSlotCount();
    MoteBirths births = moteCountBirths(old);
    uint begin = moteStepsOld ? 0u : old;
    uint end = moteSpawns ? old + births.born : old;
    if (moteSpawns && !writes) {
        if (thread() == 0u) moteSetNextSlotCount(end);
        if (thread() == 0u && tick.birthMode != birthPreview) moteCountInTotals(births);
        // Each invocation fills the slots that it will step.
        uint first = old + (thread() + stride() - (old - begin) % stride()) % stride();
        for (uint at = first; at < end; at += stride()) moteSpawn(births, at - old, at);
    }
    if (tick.birthMode != birthInTick) return;
    if (isWatched && thread() == 0u) moteCountTriggers(end - begin);
    for (uint at = begin + thread(); at < end; at += stride()) {
        uint own = lane(0u) + at - begin;
        if (isWatched && !writes) work[own] = 0u;
        if (writes ? work[own] == work[own + 1u] : moteIsDead(at)) continue;
        moteStep(at, at < old ? tick.seconds : uintBitsToFloat(work[moteJob.leads + at - old]), own);
    }
}
