// What every kernel starts with. The counters, the channels and other lists come from gpu_library.cpp.
//
// Two rules keep kernels free of races: no invocation writes what another one reads in the same dispatch, and no work
// group waits for another. So a kernel that adds to a counter reads a copy that the kernel before it has made.

// One pool: rows of `moteCapacity` items, and at `moteDeadAt` a bit for each slot that has died in this tick.
layout(std430, binding = 0) buffer MoteState { uint state[]; };
layout(std430, binding = 2) buffer MoteCounts { uint counts[]; };
// The input of a prefix sum (a scan): its length, and then three lanes of `moteLane` items.
layout(std430, binding = 3) buffer MoteWork { uint work[]; };

uniform uint moteCapacity;
uniform uint moteDeadAt;
uniform uint moteOwn;  // The pool's first counter.
uniform uint moteLane;
uniform uint moteStage;

const uint none = 0xffffffffu;

// Only the GPU knows how many items there are, so each invocation takes every `stride()`th.
uint thread() { return gl_GlobalInvocationID.x; }
uint stride() { return gl_NumWorkGroups.x * gl_WorkGroupSize.x; }

uint lane(uint number) { return workHeader + number * moteLane; }
uint counted(uint counter) { return counts[moteOwn + counter]; }
uint addUp(uint a, uint b) { return a + min(b, none - a); }

float item(uint row, uint at) { return uintBitsToFloat(state[row * moteCapacity + at]); }
vec3 item3(uint row, uint at) { return vec3(item(row, at), item(row + 1u, at), item(row + 2u, at)); }
vec4 item4(uint row, uint at) { return vec4(item3(row, at), item(row + 3u, at)); }

void setItem(uint row, uint at, float value) { state[row * moteCapacity + at] = floatBitsToUint(value); }

void setItem(uint row, uint at, vec3 value) {
    setItem(row, at, value.x), setItem(row + 1u, at, value.y), setItem(row + 2u, at, value.z);
}

void setItem(uint row, uint at, vec4 value) { setItem(row, at, value.xyz), setItem(row + 3u, at, value.w); }

uvec4 wordOf(vec3 vector, float last) { return floatBitsToUint(vec4(vector, last)); }
vec4 numbersOf(uvec4 word) { return uintBitsToFloat(word); }

void moteBarrier() {
    memoryBarrierShared();
    barrier();
}
