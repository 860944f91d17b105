// What the kernels of drawing share. Each *part*, such as one row's particles, has a range of the items, and a key for
// each. A *segment* is some neighbouring parts that are sorted together. `moteOrder` holds the records of those, the
// indirect commands, and arrays with a number for each item.

const uint unseen = none;

uint moteItemArray(uint array) { return moteOrder[moteSortHeader.arrays] + array * moteOrder[moteSortHeader.itemRoom]; }

uint moteOfPart(uint member) { return moteOrder[moteJob.drawn.part + member]; }

// The complement of the lowest key, and the highest key.
uvec2 moteKeyRange = uvec2(0);
shared uint moteGroupKeyRange[2];

// An unsorted segment draws all its items, so the caller must make the unseen ones invisible.
void moteSetKey(uint item, uint key) {
    moteOrder[moteItemArray(moteArrayKeys) + item] = key;
    if (moteJob.drawn.isOrderless) moteOrder[moteItemArray(moteArrayOrder) + item] = item;
    if (key != unseen) moteKeyRange = max(moteKeyRange, uvec2(~key, key));
}

// Adds this work group's range of keys to the segment's. All of the group must call it.
void moteFinishKeys(uint segment) {
    uint own = gl_LocalInvocationID.x;
    if (own < 2u) moteGroupKeyRange[own] = 0u;
    moteBarrier();
    atomicMax(moteGroupKeyRange[0], moteKeyRange.x);
    atomicMax(moteGroupKeyRange[1], moteKeyRange.y);
    moteBarrier();
    if (own < 2u) atomicMax(moteOrder[segment + moteSegment.keyRange + own], moteGroupKeyRange[own]);
}

void moteSetCommand(uint command, uint vertices, uint instances, uint start, bool isTrail) {
    uint at = moteFirstCommand + command * moteCommandSize;
    moteOrder[at + moteCommand.vertices] = vertices;
    moteOrder[at + moteCommand.instances] = instances;
    moteOrder[at + moteCommand.start] = start;
    moteOrder[at + moteCommand.isTrail] = uint(isTrail);
}

// The vertex shader finds its command by the number of its vertex.
void moteNumberCommand(uint command) {
    moteOrder[moteFirstCommand + command * moteCommandSize + moteCommand.firstVertex] = command * moteVerticesPerCommand;
}
