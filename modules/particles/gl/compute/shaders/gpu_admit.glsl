// One work group decides how many births each job's row has room for: under its `max_particles`, and for sub-emitters
// under the budget that they all share. The earlier jobs come first.

uniform bool moteIsPlanned;
uniform uint moteRowCount;

uint countChildren() {
    uint sum = 0u;
    for (uint row = gl_LocalInvocationID.x; row < moteRowCount; row += gl_WorkGroupSize.x) {
        uint first = row * moteCountersSize;
        sum += counts[first + moteCounter.living] * counts[first + moteCounter.isChild];
    }
    return groupSum(sum);
}

void moteRun() {
    uint taken = moteIsPlanned ? countChildren() : 0u;
    for (uint first = 0u; first < moteJobCount; first += gl_WorkGroupSize.x) {
        bool hasJob = first + gl_LocalInvocationID.x < moteJobCount;
        moteJob = moteJobAt(min(first + gl_LocalInvocationID.x, moteJobCount - 1u));
        MoteTick tick = moteReadTick(moteJob.inputs);
        MoteChild child = moteReadChild(tick.childAt);
        uint asked = moteIsPlanned ? moteThinned(counted(moteCounter.wanted), child.lodFraction, child.lodCarry) : tick.granted;
        uint admitted = min(asked, tick.maxAlive - min(counted(moteCounter.living), tick.maxAlive));
        uint before = runningPrefix(hasJob ? admitted : 0u, taken);
        if (moteIsPlanned) admitted = min(admitted, child.budget - min(before, child.budget));
        if (hasJob) moteSetCounter(moteCounter.admitted, admitted);
        if (hasJob && moteIsPlanned) moteSetCounter(moteCounter.subInstances, counted(moteCounter.nextSubInstances));
    }
}
