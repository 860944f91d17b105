// What every kernel starts with. Its records, enumerations and buffers are declared by gpu_library.cpp.
//
// One dispatch does many jobs, usually one for each row of a pool, and each job has work groups of its own. Two rules
// keep kernels free of races: no invocation writes what another one reads in the same dispatch, but through atomics or
// shared memory, and no work group waits for another.
//
// Users' GLSL joins some kernels. So a name at file scope starts with `mote`, unless release 1.0 had it already.

uniform uint moteJobCount;
uniform uint moteFirstGroup;
uniform bool moteIsWarmUp;

const uint none = 0xffffffffu;

MoteJob moteJob;
uint moteGroup = 0u;  // This work group's number among its job's.

MoteJob moteJobAt(uint index) { return moteReadJob(index * moteJobWords); }

// Finds the job of this work group.
void moteEnterJob() {
    uint group = moteFirstGroup + gl_WorkGroupID.x;
    uint index = 0u;
    for (uint end = moteJobCount; end - index > 1u;) {
        uint middle = (index + end) / 2u;
        bool isEarlier = group < moteJobAt(middle).firstGroup;
        end = isEarlier ? middle : end;
        index = isEarlier ? index : middle;
    }
    moteJob = moteJobAt(index);
    moteGroup = group - moteJob.firstGroup;
}

// Only the GPU knows how many items a job has, so each invocation starts at `thread()` and steps by `stride()`.
uint thread() { return moteGroup * gl_WorkGroupSize.x + gl_LocalInvocationID.x; }
uint stride() { return moteJob.groups * gl_WorkGroupSize.x; }

// A job's scratch memory in `work` is the length of its lanes, and then the lanes: arrays to take prefix sums of.
uint lane(uint number) { return moteJob.work + 1u + number * moteJob.lane; }

uint counted(uint counter) { return counts[moteJob.counters + counter]; }
void moteSetCounter(uint counter, uint value) { counts[moteJob.counters + counter] = value; }

uint addUp(uint a, uint b) { return a + min(b, none - a); }

void moteBarrier() {
    memoryBarrierShared();
    barrier();
}

void moteRun();

void main() {
    if (!moteIsWarmUp) moteRun();
}
