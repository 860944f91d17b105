// One particle of one emitter, and the values that it reads. docs/gpu.md says which of these names users may rely on.

struct Particle {
    vec3 position;
    vec3 velocity;
    float age;
    float lifetime;
    float size;
    vec2 stretch;
    vec3 rotation;
    vec3 spin;
    vec4 color;
    vec4 custom;
    vec4 orientation;
    uint id;
    uint index;
    bool alive;
};

struct Appearance {
    float size;
    vec2 stretch;
    float rotation;
    vec4 color;
};

Particle p =
    Particle(vec3(0), vec3(0), 0.0, 1.0, 0.0, vec2(1), vec3(0), vec3(0), vec4(1), vec4(0), vec4(0), 0u, 0u, true);
Appearance look = Appearance(0.0, vec2(1), 0.0, vec4(1));
mat4 transform = mat4(1);
float dt = 0.0, time = 0.0, scale = 1.0, life = 0.0, phase = 0.0;
uint slot = 0u;
float moteFrame = 0.0;
float moteDepthFactor = 1.0;  // Goes with `look`.
float moteStepPlace = 0.0;    // From 0 at the shape's first step to 1 at its last.
// What `spaceLocal` stands for: the emitter, or the frame of a particle that lives in its parent's.
mat4 moteLocalPose = mat4(1);
mat3 moteLocalTurn = mat3(1);

MoteTick tick;
MoteEmitter moteEmitter;

void moteEnterRow() {
    moteEnterJob();
    tick = moteReadTick(moteJob.inputs);
    moteEmitter = moteReadEmitter(tick.emitterAt);
}

// Values: the twin of sampleOne.

vec4 keyValue(MoteKey key, vec4 draws) {
    vec4 drawn = moteMultiplyAdd(draws, key.high - key.low, key.low);
    return mix(drawn, key.low, equal(key.low, key.high));
}

vec4 moteSample(MoteValue value) {
    vec4 same = uintBitsToFloat(value.bits);
    if (value.form != formKeys && value.form != formOptions) return same;
    vec4 draws = random01(p.id, scramble(scramble(tick.seed + 0x9e3779b9u) + value.salts));
    float x = value.clock == overLife ? life : (value.clock == overPhase ? phase : same.x);
    if (value.clock == moteOverSpeed) x = over(length(p.velocity), scale);
    if (value.clock == moteOverStep) x = moteStepPlace;
    uint next = 0u;
    for (uint end = value.keyCount; next < end;) {
        uint middle = (next + end) / 2u;
        bool isPast = x >= moteReadKey(value.keysAt + middle * moteKeyWords).at;
        next = isPast ? middle + 1u : next;
        end = isPast ? end : middle;
    }
    uint before = max(next, 1u) - 1u;
    uint after = min(next, value.keyCount - 1u);
    if (value.form == formOptions) before = after = min(uint(draws.x * float(value.keyCount)), value.keyCount - 1u);

    MoteKey first = moteReadKey(value.keysAt + before * moteKeyWords);
    MoteKey second = moteReadKey(value.keysAt + after * moteKeyWords);
    float share = over(x - first.at, second.at - first.at);
    if (first.ease == easeSmooth) share = share * share * (3.0 - 2.0 * share);
    vec4 from = keyValue(first, draws);
    vec4 between = moteMultiplyAdd(keyValue(second, draws) - from, vec4(share), from);
    return before == after || first.ease == easeStep ? from : between;
}

MoteValue moteValueAt(uint index) { return moteReadValue(moteEmitter.valuesAt + index * moteValueWords); }
vec4 valueAt(uint index) { return moteSample(moteValueAt(index)); }

// The shape or affector whose GLSL is running.

MoteComponent moteComponent;
uint moteFirstField = 0u;

void moteEnterComponent(uvec2 numberAndFirstField) {
    moteComponent = moteReadComponent(tick.componentsAt + numberAndFirstField.x * moteComponentWords);
    moteFirstField = moteFixedValueCount + numberAndFirstField.y;
}

vec4 moteField(uint number) { return valueAt(moteFirstField + number); }
uint moteFieldBits(uint number) { return moteValueAt(moteFirstField + number).bits.x; }
bool moteHasField(uint number) { return moteValueAt(moteFirstField + number).form != formAbsent; }
int constantCount() { return int(moteComponent.constantCount); }
vec4 constant(int number) { return uintBitsToFloat(moteInput(moteComponent.constantsAt + uint(number))); }
float random(int purpose) { return random01(p.id, combine(tick.seed, combine(moteComponent.salt, uint(purpose)))); }

mat4 poseOf(int space) { return space == spaceLocal ? moteLocalPose : tick.fileToSim; }
vec3 point(vec3 place, int space) { return moved(poseOf(space), place); }
vec3 direction(vec3 vector, int space) { return (space == spaceLocal ? moteLocalTurn : tick.turnWorld) * vector; }

// The twin of turningAxis: in a mirror image, the axis of a rotation points the other way.
vec3 moteTurningAxis(vec3 axis, int space) {
    return direction(axis, space) * sign(determinant(space == spaceLocal ? moteLocalTurn : tick.turnWorld));
}

// The twin of Emitter::frameVelocityAt.
vec3 moteFrameVelocityAt(vec3 inSim) {
    return (moved(tick.simToWorld, inSim) - moved(tick.simToWorldBefore, inSim)) / tick.seconds;
}

// The simulation-to-world transform at `moment`, a fraction of the tick.
mat4 toWorldAt(float moment) {
    mat4 pose = mat4(mixBases(mat3(tick.simToWorldBefore), mat3(tick.simToWorld), moment));
    pose[3] =
        mix(tick.simToWorldBefore[3], tick.simToWorld[3], tick.simToWorldBefore == tick.simToWorld ? 1.0 : moment);
    return pose;
}

// Channels. Whatever a kernel doesn't use, the compiler doesn't load.

float stored(uint channel, float otherwise) {
    return moteHasChannel(channel) ? item(moteArrayOf(channel), slot) : otherwise;
}

vec2 stored(uint channel, vec2 otherwise) {
    return vec2(stored(channel, otherwise.x), stored(channel + 1u, otherwise.y));
}
vec3 stored(uint channel, vec3 otherwise) {
    return vec3(stored(channel, otherwise.xy), stored(channel + 2u, otherwise.z));
}
vec4 stored(uint channel, vec4 otherwise) {
    return vec4(stored(channel, otherwise.xyz), stored(channel + 3u, otherwise.w));
}

void store(uint channel, float value) {
    if (moteHasChannel(channel)) setItem(moteArrayOf(channel), slot, value);
}

void store(uint channel, vec2 value) {
    for (uint k = 0u; k < 2u; k++) store(channel + k, value[k]);
}

void store(uint channel, vec3 value) {
    for (uint k = 0u; k < 3u; k++) store(channel + k, value[k]);
}

void store(uint channel, vec4 value) {
    for (uint k = 0u; k < 4u; k++) store(channel + k, value[k]);
}

void enter(uint at) {
    slot = at;
    scale = tick.scale;
    transform = moteLocalPose = tick.emitterToSim;
    moteLocalTurn = tick.turnLocal;
}

// The twin of InParents.
void moteEnterOwnFrame(vec3 anchor, float storedScale) {
    scale = storedScale * (tick.isLocal ? tick.scale : 1.0);
    moteLocalTurn = moteMatrixOf(p.orientation);
    moteLocalPose = mat4(moteLocalTurn * moteEmitter.ownStretch * scale);
    moteLocalPose[3].xyz = anchor;
    transform = moteLocalPose;
}

// The twin of storedScaleIn.
float inOwnScale(float size) { return !tick.isLocal ? size : (tick.scale > 0.0 ? size / tick.scale : 1.0); }

// A dead particle whose trail lives on.
bool moteIsGhost() { return stored(moteEmitter.diedAtChannel, 0.0) > 0.0; }

// Loads slot `at` into `p`. Without `needsId`, the id is only read if an affector depends on it.
void load(uint at, bool needsId) {
    enter(at);
    p = Particle(item3(atPosition, at), item3(atVelocity, at), item(atAge, at), item(atLifetime, at), item(atSize, at),
                 stored(atStretch, moteEmitter.stretch), stored(atRotation, moteEmitter.rotation),
                 stored(atSpin, moteEmitter.spin), stored(atColor, moteEmitter.color),
                 stored(atCustom, moteEmitter.custom), stored(atTurn, vec4(0, 0, 0, 1)), 0u, at, true);
    if (needsId || moteEmitter.readsId) p.id = moteBits(atId, at);
    moteStepPlace = stored(moteEmitter.stepChannel, 0.0);
}

// Sets `life` and `phase`, which curves are sampled by, to their values `lead` seconds from now.
void lookAhead(float lead) {
    life = (p.age + lead) / p.lifetime;
    float own = stored(atBirthPhase, 0.0) + (p.age + lead) / moteEmitter.duration;
    phase = moteHasChannel(atBirthPhase) ? (moteEmitter.loops ? fract(own) : own) : tick.phase;
}

// Sets `look` to the particle's appearance before any affector has shaded it.
void startLook(float lead) {
    lookAhead(lead);
    look = Appearance(p.size * (tick.isLocal ? scale : 1.0), p.stretch,
                      p.rotation.z + p.spin.z * p.age + p.spin.z * lead, p.color);
    moteDepthFactor = stored(moteEmitter.depthChannel, p.stretch.x);
}

// Trails: the twin of trail_history.h.

uint trailSize() { return moteEmitter.trailPoints == 0u ? 0u : moteBits(moteJob.row.trailArray + 1u, slot); }

vec4 trailPlace(uint back) {
    uint newest = moteBits(moteJob.row.trailArray, slot);
    uint index = (newest + moteEmitter.trailPoints - back) % max(moteEmitter.trailPoints, 1u);
    return item4(moteJob.row.trailArray + 4u * (1u + index), slot);
}

void moteAddTrailPlace(vec4 place) {
    uint first = moteJob.row.trailArray;
    uint newest = (moteBits(first, slot) + 1u) % moteEmitter.trailPoints;
    moteSetBits(first, slot, newest);
    moteSetBits(first + 1u, slot, min(trailSize() + 1u, moteEmitter.trailPoints));
    setItem(first + 4u * (1u + newest), slot, place);
}

// The twin of TrailRecorder::addCorner.
void moteRecordCorner(vec3 inSim, float age, float left) {
    if (moteEmitter.trailPoints == 0u) return;
    vec3 place = tick.hasLocalTrails ? inSim : moved(toWorldAt(1.0 - left / tick.seconds), inSim);
    if (trailSize() == 0u || distance(trailPlace(0u).xyz, place) > tick.trailMinDistance * moteCornerShare)
        moteAddTrailPlace(vec4(place, age));
}

// The twin of TrailRecorder::record.
void recordTrail(mat4 toWorld) {
    if (moteEmitter.trailPoints == 0u) return;
    vec3 place = tick.hasLocalTrails ? p.position : moved(toWorld, p.position);
    vec4 last = trailPlace(0u);
    vec3 way = place - last.xyz, before = last.xyz - trailPlace(1u).xyz;
    bool bends = trailSize() < 2u || dot(before, way) < moteTrailBend * length(before) * length(way);
    bool isLate = (p.age - last.w) * (bends ? tick.trailStepsOnBends : tick.trailSteps) >= moteEmitter.trailLifetime;
    if (trailSize() == 0u || (isLate && length(way) > tick.trailMinDistance)) moteAddTrailPlace(vec4(place, p.age));
}

// Headings: the twins of keepHeading and of BlockViewer::carry.

bool moteMoves(vec3 motion) { return dot(motion, motion) > moteRestingSpeed * moteRestingSpeed; }

void moteKeepHeading(vec3 motion) {
    if (moteEmitter.heading != 0u && moteMoves(motion)) store(moteEmitter.heading, motion);
}

// A particle at rest gets a step along its last motion, too short to stretch it.
vec3 moteHeaded(vec3 now, vec3 atTick) {
    if (moteEmitter.heading == 0u || moteMoves(now)) return now;
    return unit(moteMoves(atTick) ? atTick : stored(moteEmitter.heading, vec3(0))) * (moteRestingSpeed / 10.0);
}

// gpu_fusion.cpp defines these after the kernel, from the emitter's shape and affectors.
void placeAll();
void initAll();
void applyAll();
void steerAll();
void constrainAll();
void shadeAll();
void clearOwnChannels(float frame);
void loadOwnChannels();
void storeOwnChannels();
void storeChanged();
