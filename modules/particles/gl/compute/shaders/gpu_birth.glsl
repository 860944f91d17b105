// Spawns particles: the twin of start_values.cpp and shape_placement.cpp.

uniform bool moteIsPlanned;   // The spawn batches come from gpu_plan.glsl.
uniform bool moteIsAdmitted;  // gpu_admit.glsl has limited the births. Otherwise the CPU knows that there is room.

struct MoteInherited {
    float moment;
    vec3 origin;
    vec3 velocity;
    vec3 tint;
    float size;
    uint ribbon;
    mat3 axes;
    // For a child that tracks its parent: the twins of what anchorBirths sets.
    vec3 anchor;
    vec3 drift;
    uint parent;
    uint link;
};

// The number of births that are left after each limit: thinning, the budget, `max_particles` and the row's capacity.
struct MoteBirths {
    uint wanted;
    uint kept;
    uint asked;
    uint allowed;
    uint born;
};

// Start values are sampled in a loop, and channels are stored in a loop, since unrolled code would compile slowly.
vec4 startValues[valueRate];

MoteBatch moteBatchAt(uint index) {
    if (moteIsPlanned) return moteReadPlannedBatch(moteJob.batches + index * moteBatchWords);
    return moteReadBatch(tick.batchesAt + index * moteBatchWords);
}

// Returns what birth `number` inherits from its spawn batch. Also sets `p.id` and `phase`.
MoteInherited trace(uint number) {
    uint index = 0u;
    for (uint end = moteIsPlanned ? counted(moteCounter.batches) : tick.batchCount; end - index > 1u;) {
        uint middle = (index + end) / 2u;
        bool isEarlier = number < moteBatchAt(middle).before;
        end = isEarlier ? middle : end;
        index = isEarlier ? index : middle;
    }
    MoteBatch batch = moteBatchAt(index);
    MoteSpawnOrigin origin = batch.origin;
    float moment = moteMultiplyAdd(batch.momentStep, float(number - batch.before), batch.moment);
    p.id = batch.firstIndex + number - batch.before;
    moteStepPlace = float(p.id % max(moteEmitter.steps, 1u)) / float(max(moteEmitter.steps, 2u) - 1u);
    phase = moteMultiplyAdd(batch.phaseStep, float(number - batch.before), batch.phase);

    MoteInherited inherited =
        MoteInherited(moment, origin.from + (origin.to - origin.from) * moment, vec3(0), vec3(1), scale, tick.ribbon,
                      mat3(tick.emitterToSim), vec3(0), vec3(0), origin.parent, origin.link);
    inherited.anchor = inherited.origin;
    if (tick.turnsOnTheWay) inherited.axes = mixBases(tick.fromBasis, inherited.axes, moment / tick.until);
    if (!moteIsPlanned) return inherited;
    p.id = combine(batch.family, p.id);
    if (moteEmitter.splitsRibbons) inherited.ribbon = batch.family;
    inherited.velocity = origin.velocity;
    inherited.tint = origin.tint;
    if (origin.size >= 0.0) inherited.size = origin.size;
    mat3 fileAxes = tick.isZUp && !tick.isLocal ? mat3(1, 0, 0, 0, 0, 1, 0, -1, 0) : mat3(1);
    MoteChild child = moteReadChild(tick.childAt);
    if (origin.axis != vec3(0)) inherited.axes = fileAxes * turnYTo(origin.axis * fileAxes) * child.aimedBasis;
    if (origin.turn != vec4(0))
        inherited.axes =
            moteMatrixOf(origin.turn) * (moteLivesInParent ? moteEmitter.ownStretch * origin.size : child.aimedBasis);
    if (moteLivesInParent && origin.link > 0u && child.followsPosition &&
        moteReadLink(child.linksAt + (origin.link - 1u) * moteLinkWords).carries) {
        inherited.anchor = origin.to;
        inherited.drift = (origin.to - origin.from) / tick.seconds;
    }
    return inherited;
}

vec3 widen(vec3 axis, float turns) {
    if (birth.isFlat) {
        vec3 turn = around(turns * rollCentered(), true);
        return vec3(axis.x * turn.x - axis.y * turn.y, axis.x * turn.y + axis.y * turn.x, 0);
    }
    vec3 side = around(roll(), false);
    return turnYTo(axis) * tilt(side, versineTurns(turns) * roll());
}

void placeInShape() {
    const vec3 up = vec3(0, 1, 0);
    uint salt = moteReadComponent(tick.componentsAt).salt;
    uint heading = moteEmitter.aim;
    bool wantsOutward = heading == headingOutward || heading == headingInward;
    birth = Birth(vec3(0), wantsOutward ? vec3(0) : up, moteEmitter.from, moteEmitter.isFlat,
                  startValues[valueArc].x * (1.0 / 360.0), wantsOutward);
    moteRandomState = combine(tick.seed, salt);
    placeAll();
    if (moteEmitter.direction != vec3(0)) birth.direction = moteEmitter.direction;

    moteRandomState = combine(tick.seed, salt + 1u);
    if (birth.isFlat) birth.position.z = birth.direction.z = 0.0;
    vec3 anyWay = up;
    if (heading != headingOwn) anyWay = widen(up, 0.5);
    birth.direction =
        heading == headingRandom ? anyWay : unitOr(birth.direction, wantsOutward ? unitOr(birth.position, anyWay) : up);
    if (heading == headingInward) birth.direction = -birth.direction;
    float spread = startValues[valueSpread].x;
    if (spread > 0.0) birth.direction = widen(birth.direction, spread * (1.0 / 360.0));
}

void startFrom(MoteInherited inherited) {
    for (uint k = 0u; k < moteEmitter.startValueCount; k++) startValues[k] = valueAt(k);
    placeInShape();
    vec3 jitter = random01(p.id, scramble(tick.jitterKey + uvec4(0, 1, 2, 3))).xyz * 2.0 - 1.0;
    vec3 localVelocity = birth.direction * startValues[valueSpeed].x + startValues[valueVelocity].xyz +
                         startValues[valueVelocityJitter].xyz * jitter;
    p.position = inherited.axes * birth.position + inherited.origin;
    p.velocity = inherited.axes * localVelocity +
                 (inherited.velocity + tick.emitterVelocity * startValues[valueInheritVelocity].x);
    p.age = 0.0;
    p.lifetime = max(startValues[valueLifetime].x, shortestLifetime);
    p.size = startValues[valueSize].x * inOwnScale(inherited.size);
    p.stretch = startValues[valueStretch].xy;
    p.rotation = startValues[valueRotation].xyz;
    p.spin = startValues[valueSpin].xyz;
    p.color = startValues[valueColor] * vec4(inherited.tint, startValues[valueAlpha].x);
    p.custom = vec4(startValues[valueCustomX].x, startValues[valueCustomY].x, startValues[valueCustomZ].x,
                    startValues[valueCustomW].x);
    p.orientation = rotationOf(inherited.axes);
    p.index = slot;
    p.alive = true;
}

void override(MoteOverride given) {
    if (given.hasPosition) p.position = moved(tick.worldToSim, given.position);
    if (given.hasVelocity) p.velocity = mat3(tick.worldToSim) * given.velocity;
    if (given.hasLifetime) p.lifetime = max(given.lifetime, shortestLifetime);
    if (given.hasSize) p.size = tick.scale > 0.0 ? inOwnScale(given.size) : given.size;
    if (given.hasRotation) p.rotation.z = given.rotation;
    if (given.hasColor) p.color = given.color;
    if (given.hasCustom) p.custom = given.custom;
    if (given.hasStretch) p.stretch = given.stretch;
    if (given.hasSpin) p.spin.z = given.spin;
}

float moteChannels[moteBuiltinChannels];

void moteSetChannels(uint first, uint count, vec4 values) {
    for (uint k = 0u; k < count; k++) moteChannels[first + k] = values[k];
}

// Affectors' channels and the other arrays start at 0, except a trail's points, which needn't be cleared.
void storeNewborn(uint id, MoteInherited inherited, float frame) {
    moteSetChannels(atPosition, 3u, p.position.xyzz);
    moteSetChannels(atVelocity, 3u, p.velocity.xyzz);
    moteSetChannels(atStretch, 2u, p.stretch.xyyy);
    moteSetChannels(atRotation, 3u, p.rotation.xyzz);
    moteSetChannels(atSpin, 3u, p.spin.xyzz);
    moteSetChannels(atColor, 4u, p.color);
    moteSetChannels(atCustom, 4u, p.custom);
    moteSetChannels(atDrift, 3u, inherited.drift.xyzz);
    moteSetChannels(atTurn, 4u, p.orientation);
    moteChannels[atAge] = p.age;
    moteChannels[atLifetime] = max(p.lifetime, shortestLifetime);
    moteChannels[atId] = moteChannels[atHits] = 0.0;
    moteChannels[atSize] = p.size;
    moteChannels[atBirthPhase] = phase;
    moteChannels[moteAtRibbon] = float(inherited.ribbon & 0xffffffu);
    moteChannels[moteAtTextureIndex] = tick.textureIndex;
    uint end = min(moteJob.row.trailArray + 2u, moteJob.row.arrayCount);
    for (uint array = 0u, channel = 0u; array < end; array++, channel++) {
        while (channel < 64u && !moteHasChannel(channel)) channel++;
        float value = channel < moteBuiltinChannels ? moteChannels[min(channel, moteBuiltinChannels - 1u)] : 0.0;
        if (channel == moteEmitter.stepChannel) value = moteStepPlace;
        if (channel == moteEmitter.depthChannel) value = startValues[valueStretch].z;
        if (channel == moteEmitter.frameChannel) value = frame;
        uint own = moteTracksParent ? channel - moteEmitter.parentChannels : none;
        if (own <= moteAnchorScale) value = vec4(inherited.anchor, inOwnScale(inherited.size))[min(own, 3u)];
        if (own == moteParentLink) value = float(inherited.link);
        moteSetBits(array, slot,
                    array == atId ? id : (own == moteParentId ? inherited.parent : floatBitsToUint(value)));
    }
}

MoteBirths moteCountBirths(uint firstSlot) {
    MoteBirths births = MoteBirths(tick.wanted, tick.kept, tick.granted, 0u, 0u);
    if (moteIsPlanned) {
        MoteChild child = moteReadChild(tick.childAt);
        births.wanted = counted(moteCounter.wanted);
        births.asked = births.kept = moteThinned(births.wanted, child.lodFraction, child.lodCarry);
    }
    births.allowed = moteIsAdmitted ? counted(moteCounter.admitted) : births.asked;
    if (tick.birthMode == birthPreview)
        births.allowed = min(births.asked, tick.maxAlive - min(counted(moteCounter.living), tick.maxAlive));
    births.born = min(births.allowed, moteJob.row.capacity - firstSlot);
    if (moteIsPlanned && counted(moteCounter.placeable) < births.wanted)
        births.born =
            min(births.born, moteQuotient(moteMultiply(counted(moteCounter.placeable), births.kept), births.wanted).x);
    return births;
}

void moteCountInTotals(MoteBirths births) {
    atomicAdd(counts[moteJob.counters + moteCounter.living], births.born);
    counts[moteJob.counters + moteCounter.spawned] += births.born;
    counts[moteJob.counters + moteCounter.dropped] += births.asked - births.born;
    counts[moteJob.counters + moteCounter.overflowed] += births.allowed - births.born;
}

void moteCountDeath() { atomicAdd(counts[moteJob.counters + moteCounter.living], none); }

// Fills the slot `at` with birth `i`. Stores the seconds from the birth to the end of the tick among the job's leads,
// negated if a hook has killed the particle.
void moteSpawn(MoteBirths births, uint i, uint at) {
    enter(at);
    life = 0.0;
    uint number = i;  // The twin of SpawnRequest::numberOfKept.
    if (births.kept != births.wanted)
        number =
            moteQuotient(moteAdd(moteMultiply(i, births.wanted), moteWide(births.wanted / 2u)), max(births.kept, 1u)).x;
    MoteInherited inherited = trace(number);
    float seconds = max((tick.until - inherited.moment) * tick.seconds, 1e-9);
    dt = seconds;
    time = tick.time + (tick.birthMode == birthAtOnce ? 0.0 : inherited.moment * tick.seconds);
    startFrom(inherited);
    MoteOverride given = moteBlankOverride;
    if (tick.overridesAt != 0u) given = moteReadOverride(tick.overridesAt + i * moteOverrideWords);
    override(given);
    uint id = p.id;
    clearOwnChannels(given.frame);
    if (moteLivesInParent) moteEnterOwnFrame(inherited.anchor, inOwnScale(inherited.size));
    initAll();
    work[moteJob.leads + i] = floatBitsToUint(p.alive ? seconds : -seconds);
    storeNewborn(id, inherited, given.frame);
    storeOwnChannels();
    if (!p.alive && tick.birthMode != birthInTick) moteMarkDead(at);
    if (!p.alive && tick.birthMode == birthAtOnce) moteCountDeath();
    if (hasTrail && tick.birthMode != birthPreview) recordTrail(toWorldAt(1.0 - seconds / tick.seconds));
}
