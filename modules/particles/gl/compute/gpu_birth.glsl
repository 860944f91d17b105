// Spawns particles into the slots after the living: the twin of start_values.cpp and shape_placement.cpp. Each birth's
// seconds until the end of the tick are left in lane 2. With `moteStage` 1, the spawn batches come from gpu_plan.glsl.

layout(std430, binding = 5) readonly buffer MoteBatches { uvec4 moteBatches[]; };

struct MoteInherited {
    float moment;
    vec3 origin;
    vec3 velocity;
    vec3 tint;
    float size;
    uint ribbon;
    mat3 axes;
};

// Start values are sampled in a loop, and channels are stored in a loop, since unrolled code would compile slowly.
vec4 startValues[valueRate / 3u];

vec4 startValue(uint at) { return startValues[at / 3u]; }

uvec4 moteBatchWord(uint batch, uint number) {
    return moteStage == 1u ? moteBatches[batch * wordsPerSpawnBatch + number]
                           : words[tick.batchesAt + batch * 4u + number];
}

// Returns what birth `number` inherits from its spawn batch. Also sets `p.id` and `phase`.
MoteInherited trace(uint number) {
    bool isChild = moteStage == 1u;
    uint batch = 0u;
    for (uint end = isChild ? counted(SpawnBatches) : tick.batchCount; end - batch > 1u;) {
        uint middle = (batch + end) / 2u;
        if (number < moteBatchWord(middle, 0u).x) end = middle; else batch = middle;
    }
    uvec4 head = moteBatchWord(batch, 0u);
    vec4 clock = numbersOf(moteBatchWord(batch, 1u));
    vec3 from = numbersOf(moteBatchWord(batch, 2u)).xyz, to = numbersOf(moteBatchWord(batch, 3u)).xyz;
    precise vec2 own = clock.xz + clock.yw * float(number - head.x);
    p.id = head.y + number - head.x;
    phase = own.y;

    MoteInherited inherited =
        MoteInherited(own.x, from + (to - from) * own.x, vec3(0), vec3(1), scale, tick.ribbon, mat3(tick.emitterToSim));
    if (tick.turnsOnTheWay != 0u) inherited.axes = mixBases(mat3(tick.fromBasis), inherited.axes, own.x / tick.until);
    if (!isChild) return inherited;
    vec4 velocityAndSize = numbersOf(moteBatches[batch * wordsPerSpawnBatch + 4u]);
    vec3 axis = numbersOf(moteBatches[batch * wordsPerSpawnBatch + 5u]).xyz;
    p.id = combine(head.z, p.id);
    inherited.ribbon = head.z;
    inherited.velocity = velocityAndSize.xyz;
    inherited.tint = numbersOf(moteBatches[batch * wordsPerSpawnBatch + 6u]).xyz;
    if (velocityAndSize.w >= 0.0) inherited.size = velocityAndSize.w;
    mat3 fileAxes = tick.isZUp != 0u && tick.isLocal == 0u ? mat3(1, 0, 0, 0, 0, 1, 0, -1, 0) : mat3(1);
    if (axis != vec3(0)) inherited.axes = fileAxes * turnYTo(axis * fileAxes) * mat3(tick.aimedBasis);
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
    uint salt = words[shapeWord].x;
    uvec4 settings = words[words[shapeWord].y - 2u];
    uint heading = settings.z;
    bool wantsOutward = heading == headingOutward || heading == headingInward;
    birth = Birth(vec3(0), wantsOutward ? vec3(0) : up, int(settings.x), settings.y != 0u,
                  startValue(valueArc).x * (1.0 / 360.0), wantsOutward);
    moteRandomState = combine(tick.seed, salt);
    placeAll();
    if (settings.w != 0u) birth.direction = numbersOf(words[words[shapeWord].y - 1u]).xyz;

    moteRandomState = combine(tick.seed, salt + 1u);
    if (birth.isFlat) birth.position.z = birth.direction.z = 0.0;
    vec3 anyWay = up;
    if (heading != headingOwn) anyWay = widen(up, 0.5);
    birth.direction =
        heading == headingRandom ? anyWay : unitOr(birth.direction, wantsOutward ? unitOr(birth.position, anyWay) : up);
    if (heading == headingInward) birth.direction = -birth.direction;
    float spread = startValue(valueSpread).x;
    if (spread > 0.0) birth.direction = widen(birth.direction, spread * (1.0 / 360.0));
}

float inOwnScale(float size) { return tick.isLocal != 0u && scale > 0.0 ? size / scale : size; }

void startFrom(MoteInherited inherited) {
    for (uint k = 0u; k < min(tick.channelsAt, valueRate); k += 3u) startValues[k / 3u] = valueAt(k);
    placeInShape();
    vec3 jitter = random01(p.id, scramble(tick.jitterKey + uvec4(0, 1, 2, 3))).xyz * 2.0 - 1.0;
    vec3 localVelocity = birth.direction * startValue(valueSpeed).x + startValue(valueVelocity).xyz +
                         startValue(valueVelocityJitter).xyz * jitter;
    p.position = inherited.axes * birth.position + inherited.origin;
    p.velocity = inherited.axes * localVelocity +
                 (inherited.velocity + tick.emitterVelocity.xyz * startValue(valueInheritVelocity).x);
    p.age = 0.0;
    p.lifetime = max(startValue(valueLifetime).x, shortestLifetime);
    p.size = startValue(valueSize).x * (tick.isLocal != 0u && scale == 0.0 ? 1.0 : inOwnScale(inherited.size));
    p.stretch = startValue(valueStretch).xy;
    p.rotation = startValue(valueRotation).xyz;
    p.spin = startValue(valueSpin).xyz;
    p.color = startValue(valueColor) * vec4(inherited.tint, startValue(valueAlpha).x);
    p.custom = vec4(startValue(valueCustomX).x, startValue(valueCustomY).x, startValue(valueCustomZ).x,
                    startValue(valueCustomW).x);
    p.orientation = rotationOf(inherited.axes);
    p.index = slot;
    p.alive = true;
}

void override(uint at) {
    uint given = words[at].w;
    vec4 numbers = numbersOf(words[at + 2u]);
    if ((given & 1u) != 0u) p.position = moved(tick.worldToSim, numbersOf(words[at]).xyz);
    if ((given & 2u) != 0u) p.velocity = mat3(tick.worldToSim) * numbersOf(words[at + 1u]).xyz;
    if ((given & 4u) != 0u) p.lifetime = max(numbers.x, shortestLifetime);
    if ((given & 8u) != 0u) p.size = inOwnScale(numbers.y);
    if ((given & 16u) != 0u) p.rotation.z = numbers.z;
    if ((given & 32u) != 0u) p.color = numbersOf(words[at + 3u]);
    if ((given & 64u) != 0u) p.custom = numbersOf(words[at + 4u]);
}

// Rows that aren't built-in channels start at 0, except a trail's positions, which needn't be cleared.
void storeNewborn(uint id, uint ribbon) {
    vec4 channels[10] =
        vec4[](vec4(p.position, p.velocity.x), vec4(p.velocity.yz, p.age, max(p.lifetime, shortestLifetime)),
               vec4(0, p.size, p.stretch), vec4(p.rotation, p.spin.x), vec4(p.spin.yz, p.color.rg),
               vec4(p.color.ba, p.custom.xy), vec4(p.custom.zw, 0, 0), vec4(0, 0, phase, p.orientation.x),
               vec4(p.orientation.yzw, ribbon & 0xffffffu), vec4(tick.textureIndex, 0, 0, 0));
    for (uint row = 0u, number = 0u; row < min(tick.trailRow + 4u, tick.rowCount); row++) {
        while (number < atTextureIndex + 1u && rowOf(number) != int(row)) number++;
        state[row * moteCapacity + slot] = row == atId ? id : floatBitsToUint(channels[number >> 2u][number & 3u]);
    }
    markIfDead();
}

void main() {
    uint wanted = tick.wanted, kept = tick.kept, asked = tick.granted;
    if (moteStage == 1u) {
        wanted = counted(Wanted);
        asked = kept =
            tick.lodFraction >= 1.0 ? wanted : min(wanted, uint(double(wanted) * tick.lodFraction + tick.lodCarry));
    }
    double spacing = wanted == kept ? 1.0lf : double(wanted) / double(max(kept, 1u));
    uint alive = counted(Alive), living = alive - counted(Dead), most = tick.maxAlive;
    if (moteStage == 1u) most = min(most, tick.childBudget - min(counted(Others), tick.childBudget));
    uint allowed = min(asked, most - min(living, most));
    uint born = min(allowed, moteCapacity - alive);
    if (moteStage == 1u) born = min(born, uint(double(counted(Placeable)) / spacing));
    if (thread() == 0u) {
        counts[moteOwn + Born] = born;
        counts[moteOwn + Slots] = alive + born;
        if (moteStage == 1u) {
            counts[moteOwn + SubInstances] = counted(NextSubInstances);
            counts[moteOwn + Charged] = living + born;
            counts[Children] = counted(Others) + living + born;
        }
        if (tick.birthMode != birthPreview) {
            counts[moteOwn + Spawned] += born;
            counts[moteOwn + Dropped] += asked - born;
            counts[moteOwn + Overflowed] += allowed - born;
        }
    }

    for (uint i = thread(); i < born; i += stride()) {
        enter(alive + i);
        life = 0.0;
        MoteInherited inherited = trace(uint((double(i) + 0.5lf) * spacing));
        precise float seconds = max((tick.until - inherited.moment) * tick.seconds, 1e-9);
        work[lane(2u) + i] = floatBitsToUint(seconds);
        dt = seconds;
        time = tick.time + (tick.birthMode == birthAtOnce ? 0.0 : inherited.moment * tick.seconds);
        startFrom(inherited);
        if (tick.overridesAt != 0u) override(tick.overridesAt + i * 5u);
        uint id = p.id;
        clearOwnChannels();
        initAll();

        // A preview particle is only drawn, so it must not be marked dead. It is aged past its lifetime instead.
        if (tick.birthMode == birthPreview && !p.alive) p.age = 2.0 * (p.lifetime = 1.0), p.alive = true;
        storeNewborn(id, inherited.ribbon);
        storeOwnChannels();
        if (hasTrail && tick.birthMode != birthPreview) recordTrail(toWorldAt(1.0 - seconds / tick.seconds));
    }
}
