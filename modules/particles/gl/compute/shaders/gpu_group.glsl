// Prefix sums within a work group, of 64 or 256 invocations.

uniform bool moteWraps;  // Otherwise a sum that would overflow stays at the largest number.

const uint teamSize = gl_WorkGroupSize.x == 64u ? 8u : 16u;

shared uint groupValues[teamSize * teamSize];
shared uint teamTotals[teamSize];

uint plus(uint a, uint b) { return moteWraps ? a + b : addUp(a, b); }

// The sum of the values of the invocations before this one. All of the group must call it.
uint groupPrefix(uint value, out uint total) {
    uint own = gl_LocalInvocationID.x;
    groupValues[own] = value;
    moteBarrier();
    uint before = 0u;
    for (uint k = own / teamSize * teamSize; k < own; k++) before = plus(before, groupValues[k]);
    if (own % teamSize == teamSize - 1u) teamTotals[own / teamSize] = plus(before, value);
    moteBarrier();
    total = 0u;
    for (uint team = 0u; team < teamSize; team++) {
        if (team == own / teamSize) before = plus(before, total);
        total = plus(total, teamTotals[team]);
    }
    return before;
}

// `groupPrefix` for a loop over more values than there are invocations. `sum` carries over between iterations.
uint runningPrefix(uint value, inout uint sum) {
    uint total;
    uint before = plus(sum, groupPrefix(value, total));
    sum = plus(sum, total);
    return before;
}

uint groupSum(uint value) {
    uint total;
    groupPrefix(value, total);
    return total;
}

// The range of `count` items that this group of the job takes, in whole tiles.
uvec2 partOf(uint count, uint tile) {
    uint each = (count + moteJob.groups * tile - 1u) / (moteJob.groups * tile) * tile;
    return min(uvec2(moteGroup, moteGroup + 1u) * each, uvec2(count));
}

// A job of several groups runs twice. First each group leaves the sum of its part at the end of a lane.
uint partSumAt(uint number, uint group) { return lane(number) + moteJob.lane - 1u - group; }

void setPartSum(uint number, uint value) {
    uint sum = groupSum(value);
    if (gl_LocalInvocationID.x == 0u) work[partSumAt(number, moteGroup)] = sum;
}

uint sumOfEarlierParts(uint number) {
    uint sum = 0u;
    for (uint k = gl_LocalInvocationID.x; k < moteGroup; k += gl_WorkGroupSize.x)
        sum = plus(sum, work[partSumAt(number, k)]);
    return groupSum(sum);
}
