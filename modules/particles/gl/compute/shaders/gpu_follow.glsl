// Moves the particles that one link spawned along with their parents: the twin of parent_frames.cpp. The job's row is
// the child's, and its triggers are the parent's.
//
// The first two stages make a hash table of the parents in the job's lanes, by their ids. The last looks them up.

uniform uint moteLink;
uniform uint moteStage;

uint tableSize = 0u;

MoteTrigger triggerAt(uint index) { return moteReadTrigger(moteJob.triggers + index * moteTriggerWords); }

// The table is at most half full, so an empty place ends each search.
void insert(uint index) {
    MoteTrigger trigger = triggerAt(index);
    if (trigger.when != whenAttached) return;
    uint place = scramble(trigger.id) % tableSize;
    while (atomicCompSwap(work[lane(0u) + place], none, index) != none) place = (place + 1u) % tableSize;
}

uint find(uint id) {
    uint place = scramble(id) % tableSize;
    while (work[lane(0u) + place] != none && triggerAt(work[lane(0u) + place]).id != id)
        place = (place + 1u) % tableSize;
    return work[lane(0u) + place];
}

void carry(MoteTrigger parent, MoteChild child) {
    float worldScale = tick.isLocal ? tick.scale : 1.0;
    vec4 old = stored(moteEmitter.parentChannels, vec4(0));  // The anchor, and its scale.
    vec4 oldTurn = stored(atTurn, vec4(0, 0, 0, 1));
    vec4 turn =
        child.followsRotation ? product(product(moteInverseOf(tick.simTurn), parent.turn), child.ownTurn) : oldTurn;
    float size = child.followsScale ? inOwnScale(max(abs(parent.size) * child.ownScale, moteLeastFrameScale)) : old.w;
    vec3 pivot = child.followsPosition ? moved(tick.worldToSim, parent.position)
                                       : old.xyz - turned(oldTurn, child.ownOffset) * (old.w * worldScale);
    vec3 anchor = pivot + turned(turn, child.ownOffset) * (size * worldScale);

    vec4 change = turn == oldTurn ? vec4(0, 0, 0, 1) : normalize(product(turn, moteInverseOf(oldTurn)));
    float growth = old.w > 0.0 ? size / old.w : 1.0;
    vec3 arm = item3(atPosition, slot) - old.xyz;
    store(atDrift, clamp((anchor - old.xyz + (turned(change, arm) * growth - arm)) / tick.seconds, -1e12, 1e12));
    setItem(atVelocity, slot, clamp(turned(change, item3(atVelocity, slot)) * growth, -1e12, 1e12));
    setItem(atSize, slot, item(atSize, slot) * growth);
    store(moteEmitter.parentChannels, vec4(anchor, size));
    store(atTurn, turn);
}

void follow(MoteChild child, MoteLink link) {
    uint own = uint(stored(moteEmitter.parentChannels + moteParentLink, 0.0));
    if (child.livesInParent && moteLink == 0u) store(atDrift, vec3(0));
    if (own != moteLink + 1u) return;
    uint index = find(moteBits(moteArrayOf(moteEmitter.parentChannels + moteParentId), slot));
    MoteTrigger parent = moteBlankTrigger;
    if (index != none) parent = triggerAt(index);
    if (index != none && link.carries) carry(parent, child);
    if (index != none && !parent.isDead) return;
    store(moteEmitter.parentChannels + moteParentLink, 0.0);
    float end = max(item(atAge, slot) + parent.moment * tick.seconds, shortestLifetime);
    if (link.diesWithParent) setItem(atLifetime, slot, min(item(atLifetime, slot), end));
}

void moteRun() {
    moteEnterRow();
    uint count =
        moteJob.triggerRoom > 0u ? min(counts[moteJob.parentCounters + moteCounter.triggers], moteJob.triggerRoom) : 0u;
    tableSize = 2u * count + 1u;
    for (uint i = thread(); moteStage == moteFollowClear && i < tableSize; i += stride()) work[lane(0u) + i] = none;
    for (uint i = thread(); moteStage == moteFollowInsert && i < count; i += stride()) insert(i);
    if (moteStage != moteFollowCarry) return;
    MoteChild child = moteReadChild(tick.childAt);
    MoteLink link = moteReadLink(child.linksAt + moteLink * moteLinkWords);
    for (slot = thread(); slot < moteSlotCount(); slot += stride()) {
        if (!moteIsDead(slot)) follow(child, link);
    }
}
