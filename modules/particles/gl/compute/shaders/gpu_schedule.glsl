// When a child's births are due: the twin of schedule.cpp. It counts in millionths of a tick, in whole numbers.

uniform bool moteWritesBatches;  // Otherwise batches are only counted.

// A part of the tick that lies within one loop.
struct Stretch {
    uvec2 from;  // On the loop's clock.
    uint span;
    uint offset;  // After the start of the tick.
};

MoteChild child = moteBlankChild;
MoteSubInstance subInstance = moteBlankSubInstance;
uint nextBatch = 0u, nextBirth = 0u;

float phaseOf(float units) { return child.isEndless ? 0.0 : units / moteFloatOf(child.duration); }
float phaseAt(Stretch part, float within) { return phaseOf(moteFloatOf(part.from) + within); }
float momentAt(Stretch part, float within) { return (float(part.offset) + within) / float(tickUnits); }
uint wholeCount(float count) { return uint(clamp(count, 0.0, 1e9) + 0.5); }
uint unitsOf(float fraction) { return moteMultiply(moteFixedPoint(fraction), tickUnits).y; }

// `steps` are the moment's and the phase's, from one birth to the next.
void addBatch(uint count, float moment, float firstPhase, vec2 steps) {
    if (count == 0u) return;
    if (moteWritesBatches && nextBatch < moteJob.batchRoom) {
        MoteSpawnOrigin origin = subInstance.origin;
        origin.from = (origin.from - tick.simToWorldBefore[3].xyz) * mat3(tick.simToWorldBefore);
        origin.to = moved(tick.worldToSim, origin.to);
        origin.velocity = mat3(tick.worldToSim) * origin.velocity;
        origin.axis = mat3(tick.worldToSim) * origin.axis;
        origin.turn = product(moteInverseOf(tick.simTurn), origin.turn);
        moteWrite(moteJob.batches + nextBatch * moteBatchWords,
                  MoteBatch(nextBirth, subInstance.clock.nextIndex, subInstance.family, moment, steps.x, firstPhase,
                            steps.y, origin));
    } else if (moteWritesBatches) {
        atomicMin(counts[moteJob.counters + moteCounter.placeable], nextBirth);
    }
    nextBatch++;
    nextBirth = addUp(nextBirth, count);
    subInstance.clock.nextIndex += count;
}

// The first birth is `first` of the way through the stretch, and the others follow at every `each` of it.
void addEvenly(Stretch part, uint count, float first, float each) {
    float within = first * float(part.span);
    float between = count > 1u ? each * float(part.span) : 0.0;
    addBatch(count, momentAt(part, within), phaseAt(part, within), vec2(between / float(tickUnits), phaseOf(between)));
}

void addBursts(Stretch part) {
    for (uint k = 0u; k < child.burstCount; k++) {
        MoteBurst burst = moteReadBurst(child.burstsAt + k * moteBurstWords);
        uvec2 cycle = uvec2(0);
        uvec2 wait = moteSubtract(burst.time, part.from);
        if (moteIsNegative(wait)) {
            uvec2 late = moteSubtract(moteNegated(wait), moteWide(1u));
            cycle = moteAdd(moteDivide(late, burst.interval), moteWide(1u));
            wait = moteSubtract(burst.interval, moteAdd(late, moteWide(1u)));
        }
        for (uint within = moteNarrow(wait); within < part.span && moteFloatOf(cycle) < burst.cycles;
             within = addUp(within, moteNarrow(burst.interval))) {
            p.id = combine(subInstance.clock.key, cycle.x);
            phase = phaseAt(part, float(within));
            if (random01(p.id, burst.chanceKey) < burst.probability)
                addBatch(wholeCount(moteSample(burst.count).x), momentAt(part, float(within)), phase, vec2(0));
            cycle = moteAdd(cycle, moteWide(1u));
        }
    }
}

// What `units` of time add to the spawn accumulator. `rate` has the whole part in x, and the millionths in y.
uvec2 gainedBy(uvec2 rate, uint units) {
    uvec2 ofFraction = units == tickUnits ? moteWide(rate.y) : moteQuotient(moteMultiply(rate.y, units), tickUnits);
    return moteAdd(moteMultiply(rate.x, units), ofFraction);
}

void addRate(Stretch part) {
    float sampled = clamp(valueAt(valueRate).x * child.rateScale, 0.0, mostBirths);
    // Rounds the rate to seven digits, which recovers the decimal that the author wrote.
    uint digit = sampled < 10.0 ? 1u : (sampled < 100.0 ? 10u : (sampled < 1000.0 ? 100u : 1000u));
    uvec2 digits = moteMultiply(moteFixedPoint(fract(sampled)), tickUnits / digit);
    uvec2 rate = uvec2(uint(sampled), (digits.y + (digits.x >> 31u)) * digit);
    uvec2 gained = moteSubtract(gainedBy(rate, part.offset + part.span), gainedBy(rate, part.offset));
    uint accumulator = subInstance.clock.accumulator;
    if (moteIsLess(moteWide(accumulator), gained)) {
        uint count = moteQuotient(moteSubtract(gained, moteWide(accumulator + 1u)), child.birthCost).x + 1u;
        float all = moteFloatOf(gained);
        addEvenly(part, count, float(accumulator) / all, float(child.birthCost) / all);
        accumulator += count * child.birthCost;
    }
    // The high halves cancel, since less than one birth's cost is left.
    subInstance.clock.accumulator = accumulator - gained.x;
}

void addTravel(Stretch part, float way) {
    float perMetre = valueAt(valueRateOverDistance).x * child.rateScale;
    float gained = min(perMetre * way * (float(part.span) / float(tickUnits)), mostBirths);
    float accumulator = subInstance.clock.distanceAccumulator;
    float count = max(ceil(gained - accumulator), 0.0);
    if (count > 0.0) addEvenly(part, uint(count), accumulator / gained, 1.0 / gained);
    subInstance.clock.distanceAccumulator = count - (gained - accumulator);
}

void startSchedule(float moment) {
    uvec2 time = moteNegated(moteAdd(child.delay, moteWide(unitsOf(moment))));
    subInstance.clock = MoteClock(time, 0u, 0.0, subInstance.family, 0u, uvec2(0));
}

// Advances `subInstance` by `share`, a fraction of a tick. False once it has nothing left to spawn.
bool advanceSchedule(float share, bool canTravel) {
    float way = tick.scale > 0.0 ? distance(subInstance.origin.from, subInstance.origin.to) / tick.scale : 0.0;
    uint span = share < 1.0 ? unitsOf(share) : tickUnits;
    uvec2 now = subInstance.clock.time;
    bool isRunning = true;
    life = 0.0;
    for (uint done = 0u; isRunning && done < span;) {
        uvec2 untilChange = moteIsNegative(now) ? moteNegated(now) : moteSubtract(child.duration, now);
        Stretch part = Stretch(now, min(span - done, moteNarrow(untilChange)), done);
        if (!moteIsNegative(now) && part.span > 0u) {
            addBursts(part);
            p.id = subInstance.clock.key;
            phase = phaseAt(part, float(part.span) / 2.0);
            if (child.hasRate) addRate(part);
            if (child.hasRateOverDistance && way > 0.0) addTravel(part, way);
        }
        now = moteAdd(now, moteWide(part.span));
        done += part.span;
        if (!moteIsLess(now, child.duration) && moteEmitter.loops) {
            now = uvec2(0);
            subInstance.clock.key = scramble(subInstance.clock.key + 1u);
        }
        isRunning = moteIsLess(now, child.duration);
    }
    subInstance.clock.time = now;
    if (child.hasRate || (canTravel && child.hasRateOverDistance)) return isRunning;
    bool repeats = moteEmitter.loops && !child.isEndless;
    return isRunning && !moteIsNegative(child.lastBurst) && (repeats || !moteIsLess(child.lastBurst, now));
}
