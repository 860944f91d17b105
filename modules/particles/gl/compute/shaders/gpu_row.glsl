// The arrays of the job's row, as `ArrayLayout` has them. Slots go from the oldest particle to the newest. A dead
// particle keeps its slot until the row is compacted, and is marked by its lifetime.

const float moteDeadLifetime = -1.0;

uint moteIndexOf(uint array, uint at) { return moteJob.row.state + array * moteJob.row.capacity + at; }
uint moteBits(uint array, uint at) { return state[moteIndexOf(array, at)]; }
void moteSetBits(uint array, uint at, uint bits) { state[moteIndexOf(array, at)] = bits; }

float item(uint array, uint at) { return uintBitsToFloat(moteBits(array, at)); }
vec3 item3(uint array, uint at) { return vec3(item(array, at), item(array + 1u, at), item(array + 2u, at)); }
vec4 item4(uint array, uint at) { return vec4(item3(array, at), item(array + 3u, at)); }

void setItem(uint array, uint at, float value) { moteSetBits(array, at, floatBitsToUint(value)); }

void setItem(uint array, uint at, vec3 value) {
    for (uint k = 0u; k < 3u; k++) setItem(array + k, at, value[k]);
}

void setItem(uint array, uint at, vec4 value) {
    for (uint k = 0u; k < 4u; k++) setItem(array + k, at, value[k]);
}

bool moteHasChannel(uint channel) {
    uint mask = channel < 32u ? moteJob.row.channels.x : moteJob.row.channels.y;
    return channel < 64u && (mask >> (channel & 31u) & 1u) != 0u;
}

uint moteArrayOf(uint channel) {
    uint below = (1u << (channel & 31u)) - 1u;
    ivec2 earlier = bitCount(moteJob.row.channels & (channel < 32u ? uvec2(below, 0) : uvec2(none, below)));
    return uint(earlier.x + earlier.y);
}

bool moteIsDead(uint at) { return item(atLifetime, at) == moteDeadLifetime; }
void moteMarkDead(uint at) { setItem(atLifetime, at, moteDeadLifetime); }

// A row has two slot counts. A kernel that changes the count writes the other one, and the CPU then swaps the two.
uint moteSlotCount() { return counted(moteCounter.slots + moteJob.row.side); }
void moteSetNextSlotCount(uint count) { moteSetCounter(moteCounter.slots + 1u - moteJob.row.side, count); }

// A `MoteCarried` is stored in its parent's slot, with one scalar in each array.
uint moteCarrierSlot = 0u;

uvec4 moteCarriedWord(uint word) {
    uvec4 bits;
    for (uint k = 0u; k < 4u; k++) bits[k] = moteBits(4u * word + k + moteJob.row.carrierArray, moteCarrierSlot);
    return bits;
}

void moteSetCarriedWord(uint word, uvec4 bits) {
    for (uint k = 0u; k < 4u; k++) moteSetBits(4u * word + k + moteJob.row.carrierArray, moteCarrierSlot, bits[k]);
}
