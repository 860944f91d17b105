// Replaces the items of each lane by the sums of those before them, and puts the total after the last. Neighbouring
// invocations read neighbouring items, four each.

uniform uint moteLanes;
uniform bool moteSumsParts;

const uint tile = 4u * gl_WorkGroupSize.x;

uvec4 fourAt(uint first, uint i, uint end) {
    uvec4 four = uvec4(0);
    for (uint k = 0u; k < 4u; k++) {
        if (i + k < end) four[k] = work[first + i + k];
    }
    return four;
}

uint sumOf(uvec4 four) { return plus(plus(four.x, four.y), plus(four.z, four.w)); }

void sumPart(uint number, uvec2 part) {
    uint sum = 0u;
    for (uint i = part.x + 4u * gl_LocalInvocationID.x; i < part.y; i += tile)
        sum = plus(sum, sumOf(fourAt(lane(number), i, part.y)));
    setPartSum(number, sum);
}

void scanPart(uint number, uvec2 part, uint count) {
    uint sum = sumOfEarlierParts(number);
    for (uint first = part.x; first < part.y; first += tile) {
        uint i = first + 4u * gl_LocalInvocationID.x;
        uvec4 four = fourAt(lane(number), i, part.y);
        uint before = runningPrefix(sumOf(four), sum);
        for (uint k = 0u; k < 4u; k++) {
            if (i + k < part.y) work[lane(number) + i + k] = before;
            before = plus(before, four[k]);
        }
    }
    if (thread() == stride() - 1u) work[lane(number) + count] = sum;
}

void moteRun() {
    moteEnterJob();
    uint count = work[moteJob.work];
    for (uint number = 0u; number < moteLanes; number++) {
        if (moteSumsParts) {
            sumPart(number, partOf(count, tile));
        } else {
            scanPart(number, partOf(count, tile), count);
        }
    }
}
