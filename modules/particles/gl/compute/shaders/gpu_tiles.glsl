// One work group divides each job's segment into the tiles that the sort's work groups take, and writes the arguments of
// their dispatches. It runs before the first pass, for all items, and after it, for those that are seen.

uniform bool moteIsAfterFirstPass;
uniform uint moteHistogram;
uniform uint moteScanGroups;

// Keys may lose this many bits to save the fourth pass. That leaves depths exact to a millionth.
const int mostDroppedBits = 3;

void setDispatch(uint at, uint groups) {
    moteOrder[at] = groups;
    moteOrder[at + 1u] = moteOrder[at + 2u] = 1u;
}

// Sets up a segment's record. Returns whether its keys need a fourth pass.
bool beginSegment(MoteSegmentJob job) {
    uint first = moteOrder[job.firstPart + motePart.first];
    uint low = ~moteOrder[job.segment + moteSegment.keyRange];
    uint high = max(moteOrder[job.segment + moteSegment.keyRange + 1u], low);
    uint shift = 0u;
    while (shift < mostDroppedBits && (high >> shift) - (low >> shift) > 0xffffffu) shift++;
    bool isWide = (high >> shift) - (low >> shift) > 0xffffffu;
    moteOrder[job.segment + moteSegment.first] = moteOrder[job.segment + moteSegment.firstSorted] = first;
    moteOrder[job.segment + moteSegment.count] =
        moteOrder[job.lastPart + motePart.first] + moteOrder[job.lastPart + motePart.count] - first;
    moteOrder[job.segment + moteSegment.shift] = isWide ? 0u : shift;
    return isWide && !job.isOrderless;
}

void keepSeen(uint segment) {
    uint sums = moteHistogram + digitCount * moteOrder[segment + moteSegment.firstTile];
    moteOrder[segment + moteSegment.firstSorted] = work[sums];
    moteOrder[segment + moteSegment.count] = work[sums + digitCount * moteOrder[segment + moteSegment.tiles]] - work[sums];
}

void moteRun() {
    uint tileCount = 0u;
    bool hasWideKeys = false;
    for (uint first = 0u; first < moteJobCount; first += gl_WorkGroupSize.x) {
        bool hasJob = first + gl_LocalInvocationID.x < moteJobCount;
        MoteSegmentJob job = moteReadSegmentJob(min(first + gl_LocalInvocationID.x, moteJobCount - 1u) * moteSegmentJobWords);
        bool sorts = hasJob && !job.isOrderless;
        if (hasJob && !moteIsAfterFirstPass && beginSegment(job)) hasWideKeys = true;
        if (sorts && moteIsAfterFirstPass) keepSeen(job.segment);
        uint tiles = sorts ? (moteOrder[job.segment + moteSegment.count] + sortTile - 1u) / sortTile : 0u;
        uint firstTile = runningPrefix(tiles, tileCount);
        if (!hasJob) continue;
        moteOrder[job.segment + moteSegment.firstTile] = firstTile;
        moteOrder[job.segment + moteSegment.tiles] = tiles;
    }
    hasWideKeys = groupSum(uint(hasWideKeys)) > 0u;
    if (gl_LocalInvocationID.x != 0u) return;
    if (!moteIsAfterFirstPass) moteOrder[moteSortHeader.passCount] = hasWideKeys ? 4u : 3u;
    bool hasFourth = moteOrder[moteSortHeader.passCount] == 4u;
    work[moteHistogram - 1u] = digitCount * tileCount;
    setDispatch(moteSortHeader.tiles, tileCount);
    setDispatch(moteSortHeader.fourthTiles, hasFourth ? tileCount : 0u);
    setDispatch(moteSortHeader.fourthScan, hasFourth ? moteScanGroups : 0u);
}
