// One particle of one emitter, and the values that it reads. docs/gpu.md says which of these names users may rely on.

layout(std430, binding = 1) readonly buffer MoteWords { uvec4 words[]; };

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
uint component = 0u;  // The word of the shape or affector whose GLSL is running.

// Values, as gpu_inputs.cpp lays them out: the twin of sampleOne.

vec4 keyValue(uint key, vec4 draws) {
    vec4 low = numbersOf(words[key + 1u]), high = numbersOf(words[key + 2u]);
    precise vec4 drawn = draws * (high - low) + low;
    return mix(drawn, low, equal(low, high));
}

vec4 valueAt(uint at) {
    uvec4 head = words[at];
    vec4 value = numbersOf(words[at + 1u]);
    if (head.x != formKeys && head.x != formOptions) return value;
    vec4 draws = random01(p.id, words[at + 2u]);
    float x = head.w == overLife ? life : (head.w == overPhase ? phase : value.x);
    uint next = 0u;
    while (next < head.y && x >= uintBitsToFloat(words[head.z + next * 3u].x)) next++;
    uint before = max(next, 1u) - 1u, after = min(next, head.y - 1u);
    if (head.x == formOptions) before = after = min(uint(draws.x * float(head.y)), head.y - 1u);

    uvec4 key = words[head.z + before * 3u];
    float share =
        over(x - uintBitsToFloat(key.x), uintBitsToFloat(words[head.z + after * 3u].x) - uintBitsToFloat(key.x));
    if (key.y == easeSmooth) share = share * share * (3.0 - 2.0 * share);
    vec4 first = keyValue(head.z + before * 3u, draws);
    precise vec4 between = first + (keyValue(head.z + after * 3u, draws) - first) * share;
    return before == after || key.y == easeStep ? first : between;
}

bool isPresent(uint at) { return words[at].x != formAbsent; }
int constantCount() { return int(words[component].z); }
vec4 constant(int number) { return numbersOf(words[words[component].y + uint(number)]); }
float random(int purpose) { return random01(p.id, combine(tick.seed, combine(words[component].x, uint(purpose)))); }

mat4 poseOf(int space) { return space == spaceLocal ? tick.emitterToSim : tick.fileToSim; }
vec3 point(vec3 place, int space) { return moved(poseOf(space), place); }
vec3 direction(vec3 vector, int space) { return mat3(space == spaceLocal ? tick.turnLocal : tick.turnWorld) * vector; }

// The twin of turningAxis: in a mirror image, the axis of a rotation points the other way.
vec3 moteTurningAxis(vec3 axis, int space) {
    return direction(axis, space) * sign(determinant(mat3(space == spaceLocal ? tick.turnLocal : tick.turnWorld)));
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

int rowOf(uint number) { return tick.rows[number >> 2u][number & 3u]; }
float stored(uint number) {
    return rowOf(number) < 0 ? tick.constants[number >> 2u][number & 3u] : item(uint(rowOf(number)), slot);
}
vec3 stored3(uint number) { return vec3(stored(number), stored(number + 1u), stored(number + 2u)); }
vec4 stored4(uint number) { return vec4(stored3(number), stored(number + 3u)); }

void store(uint number, float value) {
    if (rowOf(number) >= 0) setItem(uint(rowOf(number)), slot, value);
}

void store(uint number, vec2 value) { store(number, value.x), store(number + 1u, value.y); }
void store(uint number, vec3 value) { store(number, value.xy), store(number + 2u, value.z); }
void store(uint number, vec4 value) { store(number, value.xyz), store(number + 3u, value.w); }

void enter(uint at) {
    slot = at;
    scale = tick.scale;
    transform = tick.emitterToSim;
}

void load(uint at) {
    enter(at);
    p = Particle(item3(atPosition, at), item3(atVelocity, at), item(atAge, at), item(atLifetime, at), item(atSize, at),
                 vec2(stored(atStretch), stored(atStretch + 1u)), stored3(atRotation), stored3(atSpin),
                 stored4(atColor), stored4(atCustom), rowOf(atTurn) < 0 ? vec4(0, 0, 0, 1) : stored4(atTurn),
                 state[atId * moteCapacity + at], at, true);
}

void markIfDead() {
    if (!p.alive) atomicOr(state[moteDeadAt + slot / 32u], 1u << slot % 32u);
}

// Sets `life` and `phase`, which curves are sampled by, to their values `lead` seconds from now.
void lookAhead(float lead) {
    life = (p.age + lead) / p.lifetime;
    float own = stored(atBirthPhase) + (p.age + lead) / tick.duration;
    phase = rowOf(atBirthPhase) < 0 ? tick.phase : (tick.loops != 0u ? fract(own) : own);
}

// Sets `look` to the particle's appearance before any affector has shaded it.
void startLook(float lead) {
    lookAhead(lead);
    look = Appearance(p.size * (tick.isLocal != 0u ? scale : 1.0), p.stretch,
                      p.rotation.z + p.spin.z * p.age + p.spin.z * lead, p.color);
}

// Trails: the twin of trail_history.h.

uint trailSize() { return tick.trailPoints == 0u ? 0u : uint(item(tick.trailRow + 1u, slot)); }

vec4 trailPlace(uint back) {
    uint newest = uint(item(tick.trailRow, slot));
    return item4(tick.trailRow + 4u * (1u + (newest + tick.trailPoints - back) % max(tick.trailPoints, 1u)), slot);
}

void moteAddTrailPlace(vec4 place) {
    uint newest = (uint(item(tick.trailRow, slot)) + 1u) % tick.trailPoints;
    setItem(tick.trailRow, slot, float(newest));
    setItem(tick.trailRow + 1u, slot, float(min(trailSize() + 1u, tick.trailPoints)));
    setItem(tick.trailRow + 4u * (1u + newest), slot, place);
}

// The twin of TrailRecorder::addCorner.
void moteRecordCorner(vec3 inSim, float age, float left) {
    if (tick.trailPoints == 0u) return;
    vec3 place = tick.hasLocalTrails != 0u ? inSim : moved(toWorldAt(1.0 - left / tick.seconds), inSim);
    if (trailSize() == 0u || distance(trailPlace(0u).xyz, place) > tick.trailMinDistance * moteCornerShare)
        moteAddTrailPlace(vec4(place, age));
}

// The twin of TrailRecorder::record.
void recordTrail(mat4 toWorld) {
    if (tick.trailPoints == 0u) return;
    vec3 place = tick.hasLocalTrails != 0u ? p.position : moved(toWorld, p.position);
    vec4 last = trailPlace(0u);
    vec3 way = place - last.xyz, before = last.xyz - trailPlace(1u).xyz;
    bool bends = trailSize() < 2u || dot(before, way) < moteTrailBend * length(before) * length(way);
    bool isLate = (p.age - last.w) * (bends ? tick.trailStepsOnBends : tick.trailSteps) >= tick.trailLifetime;
    if (trailSize() == 0u || (isLate && length(way) > tick.trailMinDistance)) moteAddTrailPlace(vec4(place, p.age));
}

// Headings: the twins of keepHeading and of BlockViewer::carry.

bool moteMoves(vec3 motion) { return dot(motion, motion) > moteRestingSpeed * moteRestingSpeed; }

void moteKeepHeading(vec3 motion) {
    if (tick.headingRow != 0u && moteMoves(motion)) setItem(tick.headingRow, slot, motion);
}

// A particle at rest gets a step along its last motion, too short to stretch it.
vec3 moteHeaded(vec3 now, vec3 atTick) {
    if (tick.headingRow == 0u || moteMoves(now)) return now;
    return unit(moteMoves(atTick) ? atTick : item3(tick.headingRow, slot)) * (moteRestingSpeed / 10.0);
}
