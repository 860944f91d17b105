// What the kernels of drawing share. A layer's parts put their items side by side, each with a pair of its key and its
// place. The plan holds the indirect commands, and where each part starts.

layout(std430, binding = 4) buffer MotePairs { uint pairs[]; };
layout(std430, binding = 5) buffer MoteItems { uvec4 items[]; };
layout(std430, binding = 7) buffer MotePlan { uint plan[]; };

uniform uint moteStart;  // Where in the plan this part's start is. The next one's follows it.
uniform uint moteFirstItem;

const uint unseen = none;

uint keyAt(uint i) { return pairs[i * 2u]; }
uint placeAt(uint i) { return pairs[i * 2u + 1u]; }
void setPair(uint i, uint key) { pairs[i * 2u] = key, pairs[i * 2u + 1u] = i; }

// Claims `count` places in the layer for this part, and returns the first.
uint claim(uint count) {
    uint first = plan[moteStart];
    if (thread() == 0u) plan[moteStart + 1u] = first + count;
    return first;
}

// The twin of `fallingKey` in view_camera.h.
uint fallingKey(float number) {
    return number < 0.0 ? floatBitsToUint(number) : floatBitsToUint(abs(number)) ^ 0x7fffffffu;
}

uint packColor(vec4 color) {
    uvec4 bytes = uvec4(roundEven(clamp(color, 0.0, 1.0) * 255.0));
    return bytes.r | bytes.g << 8u | bytes.b << 16u | bytes.a << 24u;
}

#ifdef LOCAL
// A part of the CPU's billboards.
layout(std430, binding = 1) readonly buffer MoteKeys { uint keys[]; };
layout(std430, binding = 6) readonly buffer MoteBillboards { uvec4 billboards[]; };

uniform uint moteFirst;
uniform uint moteCount;

void main() {
    uint first = claim(moteCount);
    for (uint i = thread(); i < moteCount; i += stride()) {
        setPair(first + i, keys[moteFirst + i]);
        for (uint k = 0u; k < 2u; k++)
            items[(moteFirstItem + first + i) * 2u + k] = billboards[(moteFirst + i) * 2u + k];
    }
}
#endif

#ifdef GATHER
// Copies a layer's billboards in the order of its sorted pairs.
layout(std430, binding = 6) writeonly buffer MoteBillboards { uvec4 billboards[]; };

void main() {
    for (uint i = thread(); i < plan[moteStart] && keyAt(i) != unseen; i += stride()) {
        for (uint k = 0u; k < 2u; k++) billboards[(moteFirstItem + i) * 2u + k] = items[placeAt(i) * 2u + k];
    }
}
#endif

#ifdef CUT
// Writes the command that draws a layer from `moteFrom` to `moteTo` in its order. Each of the two is a key, and the
// plan index of a part's start, which settles ties. With `moteStage` 0 the layer is unsorted, and drawn whole.
uniform uint moteCommand;
uniform uvec2 moteFrom;
uniform uvec2 moteTo;
uniform uint moteIndices;  // A mesh's index count, or 0 for quads.

uint find(uvec2 cut) {
    uint low = 0u;
    for (uint high = plan[moteStart]; low < high;) {
        uint middle = (low + high) / 2u;
        if (keyAt(middle) < cut.x || (keyAt(middle) == cut.x && placeAt(middle) < plan[cut.y]))
            low = middle + 1u;
        else
            high = middle;
    }
    return low;
}

void main() {
    if (thread() != 0u) return;
    uint first = moteStage == 0u ? 0u : find(moteFrom), end = moteStage == 0u ? plan[moteStart] : find(moteTo);
    plan[moteCommand] = moteIndices > 0u ? moteIndices : 4u;
    plan[moteCommand + 1u] = end - first;
    plan[moteCommand + (moteIndices > 0u ? 4u : 3u)] = moteFirstItem + first;
}
#endif
