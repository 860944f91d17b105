// Each invocation writes the command that draws a segment, or what lies between two of its parts that are drawn apart.

// The number of the segment's sorted items that come before the part, whose key is `key`.
uint countBefore(uint segment, uint key, uint part) {
    uint shift = moteOrder[segment + moteSegment.shift];
    uint sorted = moteItemArray(moteArrayOrder) + moteOrder[segment + moteSegment.first];
    uint low = 0u;
    for (uint high = moteOrder[segment + moteSegment.count]; low < high;) {
        uint middle = (low + high) / 2u;
        uint item = moteOrder[sorted + middle];
        uint own = moteOrder[moteItemArray(moteArrayKeys) + item] >> shift;
        bool isBefore = own != key >> shift ? own < key >> shift : item < moteOrder[part + motePart.first];
        low = isBefore ? middle + 1u : low;
        high = isBefore ? high : middle;
    }
    return low;
}

void moteRun() {
    uint index = (moteFirstGroup + gl_WorkGroupID.x) * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    if (index >= moteJobCount) return;
    MoteCutJob cut = moteReadCutJob(index * moteCutJobWords);
    uint first = cut.fromPart != 0u ? countBefore(cut.segment, cut.fromKey, cut.fromPart) : 0u;
    uint end = cut.toPart != 0u ? countBefore(cut.segment, cut.toKey, cut.toPart) : moteOrder[cut.segment + moteSegment.count];
    uint start = moteItemArray(moteArrayOrder) + moteOrder[cut.segment + moteSegment.first] + first;
    moteSetCommand(cut.command, cut.vertices, (end - min(first, end)) * cut.instancesEach, start, false);
    if (!cut.isMesh) moteNumberCommand(cut.command);
}
