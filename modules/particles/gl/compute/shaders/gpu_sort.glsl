// One pass of a stable radix sort of all segments, by eight bits of the key. Each work group takes one tile. With COUNTS
// it counts the tile's digits. After a scan of those counts, by segment, digit and tile, it moves the items.
//
// The first pass reads the keys, and leaves out the unseen. From then on an item is its *rest*, which is the key above the
// segment's lowest, and its *tail*, which is the last digit and the item's index. The last two passes needn't write the
// rest, and the last writes only the index.

uniform uint motePass;
uniform uint moteSegments;
uniform uint moteSegmentCount;
uniform uint moteHistogram;

uint passesLeft, lowestKey, keyShift;
uint rests, tails;
uvec2 range;     // Of the tile's items.
uint sums;       // Where the count of this invocation's digit is.
uint toSegment;  // From a place among all that are sorted, to the same among the items.

void enterTile() {
    uint index = 0u;
    for (uint end = moteSegmentCount; end - index > 1u;) {
        uint middle = (index + end) / 2u;
        bool isEarlier = gl_WorkGroupID.x < moteOrder[moteSegments + middle * moteSegmentSize + moteSegment.firstTile];
        end = isEarlier ? middle : end;
        index = isEarlier ? index : middle;
    }
    uint segment = moteSegments + index * moteSegmentSize;
    uint firstTile = moteOrder[segment + moteSegment.firstTile];
    uint tile = gl_WorkGroupID.x - firstTile;
    uint first = moteOrder[segment + moteSegment.firstSorted];
    range = first + uvec2(tile * sortTile, min((tile + 1u) * sortTile, moteOrder[segment + moteSegment.count]));
    sums = moteHistogram + digitCount * firstTile + gl_LocalInvocationID.x * moteOrder[segment + moteSegment.tiles] + tile;
    toSegment = moteOrder[segment + moteSegment.first] - first;
    keyShift = moteOrder[segment + moteSegment.shift];
    lowestKey = ~moteOrder[segment + moteSegment.keyRange] >> keyShift;
    passesLeft = moteOrder[moteSortHeader.passCount] - 1u - motePass;
    rests = moteItemArray(motePass == 0u ? moteArrayKeys : moteArrayRests + (motePass - 1u) % 2u);
    tails = moteItemArray(moteArrayTails + (motePass + 1u) % 2u);
}

uint digitOf(uvec2 item) { return passesLeft == 0u ? item.y >> 24u : item.x >> 8u * motePass & 255u; }

// False if there is no such item, or it is unseen.
bool readItem(uint i, bool needsTail, out uvec2 item) {
    item = uvec2(0);
    if (i >= range.y) return false;
    if (passesLeft > 0u) item.x = moteOrder[rests + i];
    if (motePass > 0u && (needsTail || passesLeft == 0u)) item.y = moteOrder[tails + i];
    if (motePass > 0u) return true;
    bool isSeen = item.x != unseen;
    item.x = (item.x >> keyShift) - lowestKey;
    item.y = item.x >> 8u * passesLeft << 24u | i;
    return isSeen;
}

#ifdef COUNTS
shared uint digitTotals[digitCount];

void moteRun() {
    enterTile();
    uint own = gl_LocalInvocationID.x;
    digitTotals[own] = 0u;
    moteBarrier();
    for (uint i = range.x + own; i < range.y; i += digitCount) {
        uvec2 item;
        if (readItem(i, false, item)) atomicAdd(digitTotals[digitOf(item)], 1u);
    }
    moteBarrier();
    work[sums] = digitTotals[own];
}
#else
// Each half of the tile is put in order in shared memory, so that neighbours write to neighbouring places. Eight squads of
// 32 invocations each rank an eighth of it, in eight rounds.
const uint squads = 8u, rounds = 8u, halfTile = digitCount * rounds;

// While ranking, these hold for each squad and digit: a bit for each invocation with that digit, and the count of items
// with it so far. Afterwards they hold the items' rests and tails.
shared uint holders[halfTile], tallies[halfTile];
shared uint digitTargets[digitCount];

uvec2 items[rounds];
uint ranks[rounds];  // `none` without an item.

void rankWithinSquads(uint first) {
    uint own = gl_LocalInvocationID.x;
    uint bit = 1u << own % 32u;
    for (uint k = 0u; k < squads; k++) holders[k * digitCount + own] = tallies[k * digitCount + own] = 0u;
    moteBarrier();
    for (uint k = 0u; k < rounds; k++) {
        bool hasItem = readItem(first + own / 32u * digitCount + k * 32u + own % 32u, true, items[k]);
        uint bin = own / 32u * digitCount + digitOf(items[k]);
        if (hasItem) atomicXor(holders[bin], bit);
        moteBarrier();
        uint peers = holders[bin];
        uint rank = tallies[bin] + uint(bitCount(peers & (bit - 1u)));
        ranks[k] = hasItem ? rank : none;
        moteBarrier();
        if (hasItem && peers >> own % 32u == 1u) {
            // The next round may be setting its bits already, which an exclusive or leaves alone.
            atomicXor(holders[bin], peers);
            tallies[bin] = rank + 1u;
        }
    }
    moteBarrier();
}

// `target` is where the next item of this invocation's digit goes. Returns the number of items.
uint orderInSharedMemory(inout uint target) {
    uint own = gl_LocalInvocationID.x;
    uint before[squads];
    uint ofDigit = 0u;
    for (uint k = 0u; k < squads; k++) {
        before[k] = ofDigit;
        ofDigit += tallies[k * digitCount + own];
    }
    uint count;
    uint start = groupPrefix(ofDigit, count);
    for (uint k = 0u; k < squads; k++) tallies[k * digitCount + own] = start + before[k];
    digitTargets[own] = target - start;
    target += ofDigit;
    moteBarrier();
    for (uint k = 0u; k < rounds; k++) ranks[k] = addUp(ranks[k], tallies[own / 32u * digitCount + digitOf(items[k])]);
    moteBarrier();
    for (uint k = 0u; k < rounds; k++) {
        if (ranks[k] == none) continue;
        holders[ranks[k]] = items[k].x;
        tallies[ranks[k]] = items[k].y;
    }
    moteBarrier();
    return count;
}

void moteRun() {
    enterTile();
    uint nextRests = moteItemArray(moteArrayRests + motePass % 2u);
    uint nextTails = passesLeft > 0u ? moteItemArray(moteArrayTails + motePass % 2u) : moteItemArray(moteArrayOrder) + toSegment;
    uint target = work[sums];
    for (uint first = range.x; first < range.y; first += halfTile) {
        rankWithinSquads(first);
        uint count = orderInSharedMemory(target);
        for (uint i = gl_LocalInvocationID.x; i < count; i += digitCount) {
            uvec2 item = uvec2(holders[i], tallies[i]);
            uint place = digitTargets[digitOf(item)] + i;
            if (passesLeft > 1u) moteOrder[nextRests + place] = item.x;
            moteOrder[nextTails + place] = passesLeft > 0u ? item.y : item.y & 0xffffffu;
        }
        moteBarrier();
    }
}
#endif
