// Adds the triggers that the game wants to the report, in three stages. The first marks them in lane 0. After a scan,
// one work group gives each job its place, and the last stage copies them there.

uniform uint moteStage;
uniform uint moteEventRoom;

void findPlaces() {
    uint events = 0u;
    for (uint first = 0u; first < moteJobCount; first += gl_WorkGroupSize.x) {
        uint index = first + gl_LocalInvocationID.x;
        moteJob = moteJobAt(min(index, moteJobCount - 1u));
        uint count = index < moteJobCount ? work[lane(0u) + work[moteJob.work]] : 0u;
        uint place = runningPrefix(count, events);
        if (index < moteJobCount) moteSetCounter(moteCounter.eventBase, place);
    }
    if (gl_LocalInvocationID.x != 0u) return;
    counts[moteCounter.eventBase] = counts[moteCounter.events];
    counts[moteCounter.events] = addUp(counts[moteCounter.events], events);
}

void moteRun() {
    if (moteStage == eventsFindPlaces) {
        findPlaces();
        return;
    }
    moteEnterJob();
    uint count = counted(moteCounter.triggers);
    if (thread() == 0u && moteStage == eventsMark) work[moteJob.work] = count;
    for (uint i = thread(); i < count; i += stride()) {
        MoteTrigger trigger = moteReadTrigger(moteJob.triggers + i * moteTriggerWords);
        uint isWanted = moteJob.reported >> trigger.when & 1u;
        if (moteStage == eventsMark) {
            work[lane(0u) + i] = isWanted;
            continue;
        }
        uint target = addUp(addUp(counts[moteCounter.eventBase], counted(moteCounter.eventBase)), work[lane(0u) + i]);
        trigger.slot = moteJob.origin;
        if (isWanted != 0u && target < moteEventRoom) moteWrite(target * moteTriggerWords, trigger);
    }
}
