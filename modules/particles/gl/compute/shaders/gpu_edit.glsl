// Applies an `Edits` to each job's row.

MoteEdit edit = moteBlankEdit;

// The twin of Schedule::changeTickRate, for a time or a spawn accumulator.
uvec2 atNewRate(uvec2 units) {
    uvec2 rest = moteIsNegative(units) ? moteNegated(units) : units;
    uvec2 whole = moteDivide(rest, moteWide(edit.tickRates.x));
    uvec2 scaled = moteAdd(moteMultiply(whole.x, edit.tickRates.y) + uvec2(0, whole.y * edit.tickRates.y),
                           moteWide(rest.x * edit.tickRates.y / edit.tickRates.x));
    return moteIsNegative(units) ? moteNegated(scaled) : scaled;
}

void editClock(inout MoteClock clock) {
    if (edit.tickRates.x == edit.tickRates.y) return;
    clock.time = atNewRate(clock.time);
    clock.accumulator = atNewRate(moteWide(clock.accumulator)).x;
}

vec3 bounded(vec3 vector) { return clamp(vector, -1e12, 1e12); }  // As on the CPU.

void editParticle(uint i) {
    MoteRowPlace row = moteJob.row;
    setItem(atPosition, i, bounded(moved(edit.particles, item3(atPosition, i))));
    setItem(atVelocity, i, bounded(mat3(edit.particles) * item3(atVelocity, i)));
    setItem(atSize, i, item(atSize, i) * edit.sizeFactor);
    if (moteHasChannel(atTurn)) setItem(moteArrayOf(atTurn), i, product(edit.turn, item4(moteArrayOf(atTurn), i)));
    if (edit.parentChannels != none) {
        uint anchor = moteArrayOf(edit.parentChannels);
        setItem(anchor, i, bounded(moved(edit.particles, item3(anchor, i))));
    }
    moteCarrierSlot = i;
    for (uint at = 0u; row.carrierArray + 4u * at < row.trailArray; at += moteCarriedWords) {
        MoteCarried carried = moteReadCarried(at);
        carried.place += edit.carrierShift;
        editClock(carried.clock);
        moteWrite(at, carried);
    }
    for (uint array = row.trailArray + 4u; array < row.arrayCount; array += 4u)
        setItem(array, i, bounded(moved(edit.trails, item3(array, i))));
    if (edit.clearsTrails && row.trailArray < row.arrayCount) setItem(row.trailArray, i, vec4(0));
}

// Evicts particles evenly from the whole row, which has just been compacted.
void evict() {
    uint alive = moteSlotCount();
    uint count = min(edit.evicts, alive);
    if (thread() == 0u) moteSetCounter(moteCounter.living, alive - count);
    for (uint n = thread(); n < count; n += stride()) moteMarkDead(n * (alive / count) + min(n, alive % count));
}

void moteRun() {
    moteEnterJob();
    edit = moteReadEdit(moteJob.inputs);
    if (edit.evicts > 0u) evict();
    for (uint i = thread(); i < moteSlotCount(); i += stride()) editParticle(i);
    for (uint i = thread(); i < counted(moteCounter.subInstances); i += stride()) {
        uint at = moteJob.subInstances + i * moteSubInstanceWords;
        MoteSubInstance instance = moteReadSubInstance(at);
        editClock(instance.clock);
        instance.origin.from += edit.subInstanceShift;
        instance.origin.to += edit.subInstanceShift;
        moteWrite(at, instance);
    }
}
