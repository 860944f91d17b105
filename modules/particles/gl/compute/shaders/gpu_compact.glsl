// Copies a row's living particles to its spare memory, in their order.

uniform bool moteSumsParts;

void moteRun() {
    moteEnterJob();
    uint own = gl_LocalInvocationID.x;
    uvec2 part = partOf(moteSlotCount(), gl_WorkGroupSize.x);
    if (moteSumsParts) {
        uint living = 0u;
        for (uint i = part.x + own; i < part.y; i += gl_WorkGroupSize.x) living += uint(!moteIsDead(i));
        setPartSum(0u, living);
        return;
    }
    uint living = sumOfEarlierParts(0u);
    for (uint first = part.x; first < part.y; first += gl_WorkGroupSize.x) {
        bool stays = first + own < part.y && !moteIsDead(first + own);
        uint target = moteJob.spare + runningPrefix(uint(stays), living);
        for (uint array = 0u; stays && array < moteJob.row.arrayCount; array++)
            moteSpare[target + array * moteJob.row.capacity] = moteBits(array, first + own);
    }
    if (thread() != stride() - 1u) return;
    moteSetNextSlotCount(living);
    moteSetCounter(moteCounter.living, living);
}
