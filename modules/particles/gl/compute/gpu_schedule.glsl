// When a child's births are due: the twin of schedule.cpp. Its whole numbers are doubles, which hold them exactly.

layout(std430, binding = 5) buffer MoteBatches { uvec4 moteBatches[]; };

uniform uint moteBatchRoom;  // 0 while batches are only counted.

const double tickUnits = 1000000.0lf;

struct SpawnOrigin {
    vec3 from;
    vec3 to;
    vec3 velocity;
    vec3 axis;
    vec3 tint;
    float size;
};

// One instance of a sub-emitter, started by a parent's trigger. Its origin is in world space.
struct SubEmitterInstance {
    double time;
    double accumulator;
    double distanceAccumulator;
    uint key;
    uint nextIndex;
    uint family;
    SpawnOrigin origin;
};

// A part of the tick that lies within one loop.
struct Stretch {
    double from;
    double to;
    double offset;
};

SubEmitterInstance subInstance =
    SubEmitterInstance(0.0lf, 0.0lf, 0.0lf, 0u, 0u, 0u, SpawnOrigin(vec3(0), vec3(0), vec3(0), vec3(0), vec3(1), -1.0));
uint nextBatch = 0u, nextBirth = 0u;

dvec2 doublesOf(uvec4 word) { return dvec2(packDouble2x32(word.xy), packDouble2x32(word.zw)); }
double duration() { return doublesOf(words[tick.scheduleAt]).x; }
bool isEndless() { return words[tick.scheduleAt + 2u].w != 0u; }
float momentAt(Stretch part, double when) { return float((when - (part.from - part.offset)) / tickUnits); }
float phaseAt(double when) { return isEndless() ? 0.0 : float(when / duration()); }
uint wholeCount(float count) { return uint(clamp(count, 0.0, 1e9) + 0.5); }

// `a / b` rounded down, even where the GPU's division is a little off.
double quotient(double a, double b) {
    double whole = floor(a / b);
    return whole * b > a ? whole - 1.0lf : ((whole + 1.0lf) * b <= a ? whole + 1.0lf : whole);
}

// A spawn batch is `wordsPerSpawnBatch` words: births before it, first index and family; `clock`, which is the first
// moment, its step, the first phase and its step; and the origin in the simulation's space.
void addBatch(uint count, vec4 clock) {
    if (count == 0u) return;
    if (nextBatch < moteBatchRoom) {
        uint at = nextBatch * wordsPerSpawnBatch;
        moteBatches[at] = uvec4(nextBirth, subInstance.nextIndex, subInstance.family, 0);
        moteBatches[at + 1u] = floatBitsToUint(clock);
        moteBatches[at + 2u] = wordOf(moved(tick.worldToSimBefore, subInstance.origin.from), 0.0);
        moteBatches[at + 3u] = wordOf(moved(tick.worldToSim, subInstance.origin.to), 0.0);
        moteBatches[at + 4u] = wordOf(mat3(tick.worldToSim) * subInstance.origin.velocity, subInstance.origin.size);
        moteBatches[at + 5u] = wordOf(mat3(tick.worldToSim) * subInstance.origin.axis, 0.0);
        moteBatches[at + 6u] = wordOf(subInstance.origin.tint, 0.0);
    } else if (moteBatchRoom > 0u) {
        atomicMin(counts[moteOwn + Placeable], nextBirth);
    }
    nextBatch++;
    nextBirth = addUp(nextBirth, count);
    subInstance.nextIndex += count;
}

void addEvenly(Stretch part, double count, double first, double each) {
    double span = part.to - part.from, when = part.from + first * span;
    addBatch(uint(count),
             vec4(momentAt(part, when), float(each * span / tickUnits), phaseAt(when), phaseAt(each * span)));
}

void addBursts(Stretch part) {
    for (uint k = 0u; k < words[tick.scheduleAt + 2u].z; k++) {
        uint at = tick.scheduleAt + 3u + k * wordsPerBurst;
        double first = doublesOf(words[at]).x, interval = max(doublesOf(words[at]).y, 1.0lf);
        vec2 cyclesAndChance = numbersOf(words[at + 1u]).xy;
        for (double cycle = first >= part.from ? 0.0lf : quotient(part.from - first + interval - 1.0lf, interval);
             cycle < cyclesAndChance.x && first + cycle * interval < part.to; cycle += 1.0lf) {
            p.id = combine(subInstance.key, uint(cycle));
            phase = phaseAt(first + cycle * interval);
            if (random01(p.id, words[at + 1u].z) < cyclesAndChance.y)
                addBatch(wholeCount(valueAt(at + 2u).x), vec4(momentAt(part, first + cycle * interval), 0, phase, 0));
        }
    }
}

double accumulatedBy(double scaledRate, double when) {
    double whole = quotient(scaledRate, tickUnits);
    return whole * when + quotient((scaledRate - whole * tickUnits) * when, tickUnits);
}

void addRate(Stretch part) {
    float rate = min(valueAt(valueRate).x * tick.rateScale, mostBirths);
    // Rounds the rate to seven digits, which recovers the decimal that the author wrote.
    double digit = rate < 10.0 ? 1.0 : (rate < 100.0 ? 10.0 : (rate < 1000.0 ? 100.0 : 1000.0));
    double scaledRate = floor(double(rate) * tickUnits / digit + 0.5lf) * digit;
    double accumulated =
        accumulatedBy(scaledRate, part.offset + part.to - part.from) - accumulatedBy(scaledRate, part.offset);
    double perBirth = doublesOf(words[tick.scheduleAt + 1u]).y;
    if (accumulated > subInstance.accumulator) {
        double count = quotient(accumulated - subInstance.accumulator + perBirth - 1.0lf, perBirth);
        addEvenly(part, count, subInstance.accumulator / accumulated, perBirth / accumulated);
        subInstance.accumulator += count * perBirth;
    }
    subInstance.accumulator -= accumulated;
}

void addTravel(Stretch part, float way) {
    double perMetre = valueAt(valueRateOverDistance).x * tick.rateScale;
    double accumulated = min(perMetre * way * (part.to - part.from) / tickUnits, double(mostBirths));
    if (accumulated > subInstance.distanceAccumulator) {
        double count = -floor(subInstance.distanceAccumulator - accumulated);
        addEvenly(part, count, subInstance.distanceAccumulator / accumulated, 1.0lf / accumulated);
        subInstance.distanceAccumulator += count;
    }
    subInstance.distanceAccumulator -= accumulated;
}

void startSchedule(float moment) {
    subInstance.time = -doublesOf(words[tick.scheduleAt]).y - floor(double(moment) * tickUnits);
    subInstance.accumulator = subInstance.distanceAccumulator = 0.0lf;
    subInstance.key = subInstance.family;
}

// Advances `subInstance` by `share`, a fraction of a tick. False once it has nothing left to spawn.
bool advanceSchedule(float share, bool canTravel) {
    uvec4 has = words[tick.scheduleAt + 2u];
    float way = tick.scale > 0.0 ? distance(subInstance.origin.from, subInstance.origin.to) / tick.scale : 0.0;
    double span = share < 1.0 ? floor(double(share) * tickUnits) : tickUnits;
    bool isRunning = true;
    life = 0.0;
    for (double done = 0.0lf; isRunning && done < span;) {
        double part =
            min(span - done, subInstance.time < 0.0lf ? -subInstance.time : max(duration() - subInstance.time, 0.0lf));
        if (subInstance.time >= 0.0lf && part > 0.0lf) {
            Stretch within = Stretch(subInstance.time, subInstance.time + part, done);
            addBursts(within);
            p.id = subInstance.key;
            phase = phaseAt(subInstance.time + part / 2.0lf);
            if (has.x != 0u) addRate(within);
            if (has.y != 0u && way > 0.0) addTravel(within, way);
        }
        subInstance.time += part;
        done += part;
        if (subInstance.time >= duration() && tick.loops != 0u) {
            subInstance.time = 0.0lf;
            subInstance.key = scramble(subInstance.key + 1u);
        }
        isRunning = subInstance.time < duration();
    }
    if (has.x != 0u || (canTravel && has.y != 0u)) return isRunning;
    double last = doublesOf(words[tick.scheduleAt + 1u]).x;
    return isRunning && last >= 0.0lf && ((tick.loops != 0u && !isEndless()) || subInstance.time <= last);
}
