// Replaces the items of each lane by the sums of those before them, and puts the total after the last. Each of at most
// 256 work groups takes one part. With `moteStage` 0 they only sum their parts; with 1 they add up those before theirs.

uniform bool moteCountsDead;  // Each item is the number of bits set in one word of the pool's mask of dead slots.
uniform bool moteWraps;       // Otherwise a sum that would overflow stays at the largest number.

shared uint sums[2 * 256];

uint plus(uint a, uint b) { return moteWraps ? a + b : addUp(a, b); }

// Leaves in `sums` each invocation's value with those before it.
void sumUp(uint value) {
    uint own = gl_LocalInvocationID.x;
    sums[own] = value;
    // Each round reads one half, and writes the other. The last writes the first.
    for (uint reach = 1u, from = 0u; reach < 256u; reach *= 2u, from ^= 256u) {
        moteBarrier();
        if (own >= reach) value = plus(value, sums[from + own - reach]);
        sums[(from ^ 256u) + own] = value;
    }
    moteBarrier();
}

uint itemAt(uint i) {
    return moteCountsDead ? uint(bitCount(state[moteDeadAt + i])) : work[lane(gl_WorkGroupID.y) + i];
}

void main() {
    uint own = gl_LocalInvocationID.x, parts = 16u + gl_WorkGroupID.y * 256u;
    uint count = moteCountsDead ? (counted(Slots) + 31u) / 32u : work[0];
    uint each = (count + stride() - 1u) / stride();
    uint first = min(thread() * each, count), end = min(first + each, count);

    // The first invocation also brings in the parts before this one.
    uint sum = 0u;
    for (uint k = 0u; own == 0u && moteStage == 1u && k < gl_WorkGroupID.x; k++) sum = plus(sum, work[parts + k]);
    uint before = sum;
    for (uint i = first; i < end; i++) sum = plus(sum, itemAt(i));
    sumUp(sum);
    if (moteStage == 0u) {
        if (own == 0u) work[parts + gl_WorkGroupID.x] = sums[255];
        return;
    }
    if (own > 0u) before = sums[own - 1u];
    for (uint i = first; i < end; i++) {
        uint value = itemAt(i);
        work[lane(gl_WorkGroupID.y) + i] = before;
        before = plus(before, value);
    }
    if (thread() == stride() - 1u) work[lane(gl_WorkGroupID.y) + count] = before;
}
