// One work group gives each job's part its range of the items, and of the looks or trail points that go with them.

uniform uint moteArrays;
uniform uint moteArrayLength;
uniform uint moteItemRoom;
uniform uint moteExtraRoom;

void moteRun() {
    if (gl_LocalInvocationID.x == 0u) {
        moteOrder[moteSortHeader.arrays] = moteArrays;
        moteOrder[moteSortHeader.itemRoom] = moteArrayLength;
    }
    uint items = 0u;
    uint extras = 0u;
    for (uint first = 0u; first < moteJobCount; first += gl_WorkGroupSize.x) {
        bool hasJob = first + gl_LocalInvocationID.x < moteJobCount;
        moteJob = moteJobAt(min(first + gl_LocalInvocationID.x, moteJobCount - 1u));
        MoteDrawnPart drawn = moteJob.drawn;
        uint count = hasJob ? drawn.most : 0u;
        if (moteJob.counters != 0u) count = min(count, counted(moteCounter.slots + drawn.shownSide));
        uint firstExtra = runningPrefix(count > 0u ? count * drawn.extraEach + drawn.extraMore : 0u, extras);
        uint extraRoom = moteExtraRoom - min(addUp(firstExtra, drawn.extraMore), moteExtraRoom);
        if (drawn.extraEach > 0u) count = min(count, extraRoom / drawn.extraEach);
        uint firstItem = min(runningPrefix(count, items), moteItemRoom);
        if (!hasJob) continue;
        moteOrder[drawn.part + motePart.first] = firstItem;
        moteOrder[drawn.part + motePart.count] = min(count, moteItemRoom - firstItem);
        moteOrder[drawn.part + motePart.firstExtra] = drawn.firstExtra + firstExtra;
    }
}
