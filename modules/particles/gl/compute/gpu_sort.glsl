// One pass of a stable radix sort, by the eight bits of the key from `moteShift`. Each work group takes `sortBlock`
// pairs. With COUNTS it counts their digits into lane 0; after a scan, that says where each group's digits go.

layout(std430, binding = 4) readonly buffer MotePairs { uvec2 pairs[]; };
layout(std430, binding = 5) writeonly buffer MoteSorted { uvec2 sorted[]; };
layout(std430, binding = 7) readonly buffer MotePlan { uint plan[]; };

uniform uint moteEnd;  // Where in the plan the number of pairs is.
uniform uint moteShift;

shared uint places[256];

#ifdef COUNTS
void main() {
    uint own = gl_LocalInvocationID.x, first = gl_WorkGroupID.x * sortBlock,
         end = min(first + sortBlock, plan[moteEnd]);
    places[own] = 0u;
    moteBarrier();
    for (uint i = first + own; i < end; i += 256u) atomicAdd(places[pairs[i].x >> moteShift & 255u], 1u);
    moteBarrier();
    work[lane(0u) + own * gl_NumWorkGroups.x + gl_WorkGroupID.x] = places[own];
    if (thread() == 0u) work[0] = stride();
}
#else
// For each digit, a bit for each invocation that has it.
shared uint holders[8 * 256];

void main() {
    uint own = gl_LocalInvocationID.x, first = gl_WorkGroupID.x * sortBlock,
         end = min(first + sortBlock, plan[moteEnd]);
    uint place = work[lane(0u) + own * gl_NumWorkGroups.x + gl_WorkGroupID.x];
    for (; first < end; first += 256u) {
        places[own] = place;
        for (uint k = 0u; k < 8u; k++) holders[k * 256u + own] = 0u;
        moteBarrier();
        uvec2 pair = pairs[min(first + own, end - 1u)];
        uint digit = pair.x >> moteShift & 255u;
        if (first + own < end) atomicOr(holders[own / 32u * 256u + digit], 1u << own % 32u);
        moteBarrier();
        uint target = places[digit];
        for (uint k = 0u; k < 8u; k++) {
            uint before = k < own / 32u ? none : (k == own / 32u ? (1u << own % 32u) - 1u : 0u);
            target += uint(bitCount(holders[k * 256u + digit] & before));
            place += uint(bitCount(holders[k * 256u + own]));
        }
        if (first + own < end) sorted[target] = pair;
        moteBarrier();
    }
}
#endif
