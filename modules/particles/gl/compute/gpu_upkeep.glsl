// The small kernels that look after a pool.

#ifdef COMPACT
// Copies the living to the pool's other buffer, in their order. Lane 0 has how many died before each 32 slots.
layout(std430, binding = 7) writeonly buffer MoteSpare { uint spare[]; };

void main() {
    uint slots = counted(Slots);
    if (thread() == 0u) {
        counts[moteOwn + Alive] = slots - work[lane(0u) + (slots + 31u) / 32u];
        counts[moteOwn + Dead] = 0u;
    }
    for (uint i = thread(); i < moteCapacity / 32u; i += stride()) spare[moteDeadAt + i] = 0u;
    for (uint i = thread(); i < slots; i += stride()) {
        uint dead = state[moteDeadAt + i / 32u];
        if ((dead >> i % 32u & 1u) != 0u) continue;
        uint target = i - work[lane(0u) + i / 32u] - uint(bitCount(dead & (1u << i % 32u) - 1u));
        for (uint row = 0u; row < moteDeadAt; row += moteCapacity) spare[row + target] = state[row + i];
    }
}
#endif

#ifdef EDIT
// Applies an `Edits`.
layout(std430, binding = 6) buffer MoteSubInstances { uvec4 subInstances[]; };

uniform mat4 moteParticles;
uniform mat4 moteTrails;
uniform vec4 moteTurn;
uniform float moteSizeFactor;
uniform vec3 moteSubInstanceShift;
uniform vec3 moteCarrierShift;
uniform bool moteClearsTrails;
uniform uint moteEvicts;
uniform int moteTurnRow;
uniform uint moteCarrierRow;
uniform uint moteTrailRow;
uniform uvec2 moteTickRates;

// Converts a time or a spawn accumulator, which count in parts of a tick, to the new tick rate.
uvec2 atNewRate(uvec2 bits) {
    // Division needn't be exact.
    double old = packDouble2x32(bits), scaled = abs(old) * moteTickRates.y,
           whole = floor(scaled / moteTickRates.x + 0.5lf);
    return unpackDouble2x32(sign(old) * (whole * moteTickRates.x > scaled ? whole - 1.0lf : whole));
}

vec3 bounded(vec3 vector) { return clamp(vector, -1e12, 1e12); }  // As on the CPU.

void editCarrier(uint row, uint i) {
    setItem(row + 8u, i, item3(row + 8u, i) + moteCarrierShift);
    for (uint k = 0u; k < 4u && moteTickRates.x != moteTickRates.y; k += 2u) {
        uint at = (row + k) * moteCapacity + i;
        uvec2 bits = atNewRate(uvec2(state[at], state[at + moteCapacity]));
        state[at] = bits.x, state[at + moteCapacity] = bits.y;
    }
}

// Marks particles as dead, evenly from all, for the compaction that follows.
void evict() {
    uint alive = counted(Alive), count = min(moteEvicts, alive);
    if (thread() == 0u) counts[moteOwn + Slots] = alive;
    for (uint n = thread(); n < count; n += stride()) {
        uint victim = n * (alive / count) + min(n, alive % count);
        atomicOr(state[moteDeadAt + victim / 32u], 1u << victim % 32u);
    }
}

void main() {
    if (moteEvicts > 0u) evict();
    uint rows = moteDeadAt / max(moteCapacity, 1u);
    for (uint i = thread(); i < counted(Alive); i += stride()) {
        setItem(atPosition, i, bounded(moved(moteParticles, item3(atPosition, i))));
        setItem(atVelocity, i, bounded(mat3(moteParticles) * item3(atVelocity, i)));
        setItem(atSize, i, item(atSize, i) * moteSizeFactor);
        if (moteTurnRow >= 0) setItem(uint(moteTurnRow), i, product(moteTurn, item4(uint(moteTurnRow), i)));
        for (uint row = moteCarrierRow; row < moteTrailRow; row += rowsPerCarrier) editCarrier(row, i);
        for (uint row = moteTrailRow + 4u; row < rows; row += 4u)
            setItem(row, i, bounded(moved(moteTrails, item3(row, i))));
        if (moteClearsTrails && moteTrailRow < rows) setItem(moteTrailRow, i, vec4(0));
    }
    for (uint i = thread(); i < counted(SubInstances); i += stride()) {
        uvec4 clock = subInstances[i * wordsPerSubInstance];
        subInstances[i * wordsPerSubInstance] = uvec4(atNewRate(clock.xy), atNewRate(clock.zw));
        for (uint at = i * wordsPerSubInstance + 2u; at < i * wordsPerSubInstance + 4u; at++)
            subInstances[at].xyz = floatBitsToUint(numbersOf(subInstances[at]).xyz + moteSubInstanceShift);
    }
}
#endif

#ifdef TALLY
// Counts the world's children anew, from 0, since pools come, go and are cleared. Each birth keeps the count up.
uniform uint moteSlots;

void main() {
    for (uint i = 1u + thread(); i < moteSlots; i += stride()) {
        uint own = counts[i * PerPool + Alive] * counts[i * PerPool + IsChild];
        counts[i * PerPool + Charged] = own;
        atomicAdd(counts[Children], own);
    }
}
#endif

#ifdef EVENTS
// Marks the triggers that the game wants in lane 0, and after a scan, with `moteStage` 1, adds them to the report.
layout(std430, binding = 4) readonly buffer MoteTriggers { uvec4 triggers[]; };
layout(std430, binding = 5) writeonly buffer MoteEvents { uvec4 events[]; };

uniform uint moteReported;
uniform uint moteOrigin;  // The index of the `EventOrigin`, which replaces the slot in each record.
uniform uint moteEventRoom;

void main() {
    uint count = counted(Triggers);
    if (thread() == 0u && moteStage == 0u) counts[EventBase] = counts[Events], work[0] = count;
    if (thread() == 0u && moteStage == 1u) counts[Events] = addUp(counts[EventBase], work[lane(0u) + count]);
    for (uint i = thread(); i < count; i += stride()) {
        uvec4 head = triggers[i * wordsPerTrigger];
        uint isWanted = moteReported >> (head.x & 255u) & 1u;
        if (moteStage == 0u) {
            work[lane(0u) + i] = isWanted;
            continue;
        }
        uint target = addUp(counts[EventBase], work[lane(0u) + i]);
        if (isWanted == 0u || target >= moteEventRoom) continue;
        events[target * wordsPerTrigger] = uvec4(head.x & 255u, head.yz, moteOrigin);
        for (uint k = 1u; k < wordsPerTrigger; k++)
            events[target * wordsPerTrigger + k] = triggers[i * wordsPerTrigger + k];
    }
}
#endif
