// Turns a row's sorted vertices into trail points, and writes the command that draws them: the twin of
// trail_tracer.cpp.

uint segment, firstItem, seen;

void enterTrails(uint itsSegment) {
    segment = itsSegment;
    firstItem = moteOrder[segment + moteSegment.first];
    seen = moteOrder[segment + moteSegment.count];
}

uint sortedItem(uint i) { return moteOrder[moteItemArray(moteArrayOrder) + firstItem + i]; }

// Two coincident points would give the band no direction.
bool areApart(vec3 a, vec3 b) { return distance(a, b) > 1e-5 + 1e-6 * length(b); }

uint pointAt(uint number) { return (moteOfPart(motePart.firstExtra) + number) * moteTrailPointWords; }

void setPoint(uint number, MoteTrailVertex vertex, float along, float whole, bool isFirst) {
    phase = tick.phase;
    life = over(along, whole);
    MoteTrailPoint made = moteBlankTrailPoint;
    made.position = vertex.position;
    made.width = moteView.hasTrailWidth ? valueAt(valueTrailWidth).x * tick.scale : vertex.size;
    made.across = vertex.across;
    made.u = moteView.tiles ? along / moteView.tileLength : life;
    made.color = packColor(vertex.color * valueAt(valueTrailColor));
    made.look = moteView.sharedLook;
    made.startsTrail = uint(isFirst);
    if (moteView.dissolvesTrails) made.unused = floatBitsToUint(valueAt(valueDissolve).x);
    moteWrite(pointAt(number), made);
}

void setCommand(uint points) {
    // As strips.glsl counts its instances.
    moteSetCommand(moteJob.drawn.command, 4u, moteView.piecesPerBand * (max(points, 1u) - 1u),
                   moteOfPart(motePart.firstExtra), true);
    moteNumberCommand(moteJob.drawn.command);
}

#ifndef RIBBONS
// Returns the length of the particle's trail. If `whole` is that length rather than negative, also writes the points
// from `next` on.
float walk(MoteTrailVertex vertex, float whole, inout uint next) {
    uint firstPlace = vertex.cornerAge < 0.0 ? 1u : 2u;
    vec4 newer = vec4(vertex.position, vertex.age);
    float oldest = vertex.age - moteEmitter.trailLifetime;
    float along = 0.0;
    for (uint back = 0u; back < firstPlace + trailSize() && newer.w >= oldest; back++) {
        vec4 place = back == 0u ? newer : vec4(vertex.corner, vertex.cornerAge);
        if (back >= firstPlace) {
            place = trailPlace(back - firstPlace);
            place.xyz = trailToWorld(place.xyz);
        }
        vec3 reached =
            place.w < oldest ? mix(newer.xyz, place.xyz, (newer.w - oldest) / (newer.w - place.w)) : place.xyz;
        newer = place;
        if (back > 0u && !areApart(vertex.position, reached)) continue;
        along += distance(vertex.position, reached);
        vertex.position = reached;
        if (whole >= 0.0) setPoint(next++, vertex, along, whole, back == 0u);
    }
    return along;
}

// Each particle has the same number of points, and fills what it doesn't need with gaps: points that no band leads to.
void moteRun() {
    moteEnterView();
    enterTrails(moteJob.drawn.segment);
    uint each = moteJob.drawn.extraEach;
    MoteTrailPoint gap = moteBlankTrailPoint;
    gap.look = moteView.sharedLook;
    gap.startsTrail = 1u;
    if (thread() == 0u) setCommand(seen * each);
    for (uint i = thread(); i < seen; i += stride()) {
        MoteTrailVertex vertex = moteReadTrailVertex(sortedItem(i) * moteTrailVertexWords);
        p.id = vertex.id;
        slot = vertex.slot;
        uint next = i * each;
        float whole = walk(vertex, -1.0, next);
        walk(vertex, whole, next);
        for (; next < (i + 1u) * each; next++) moteWrite(pointAt(next), gap);
    }
}
#else
// The vertices come sorted by ribbon. The first stage saves that order, and gives each place in it the key of its
// ribbon's head, for a second sort. The next counts each vertex's points into lane 0 and its length into lane 1, in
// whole units. After a scan, the last writes the points.

uniform uint moteStage;

MoteTrailVertex vertexAt(uint i) {
    uint item = sortedItem(i);
    if (moteStage != ribbonsKey) item = moteOrder[moteItemArray(moteArraySaved) + item];
    return moteReadTrailVertex(item * moteTrailVertexWords);
}

uint keyAt(uint i) {
    if (moteStage == ribbonsKey) return 0u;
    return moteOrder[moteItemArray(moteArrayKeys) + sortedItem(i)] >> moteOrder[segment + moteSegment.shift];
}

// The first vertex that doesn't come before this ribbon.
uint find(uint key, uint ribbon) {
    uint low = 0u;
    for (uint high = seen; low < high;) {
        uint middle = (low + high) / 2u;
        bool isBefore = keyAt(middle) != key ? keyAt(middle) < key : vertexAt(middle).ribbon < ribbon;
        low = isBefore ? middle + 1u : low;
        high = isBefore ? high : middle;
    }
    return low;
}

bool isLed(uint ribbon) { return moteView.leadsRibbon && ribbon == (tick.ribbon & 0xffffffu); }

void setKeys() {
    for (uint i = thread(); i < moteOfPart(motePart.count); i += stride()) {
        uint key = unseen;
        if (i < seen) {
            uint ribbon = vertexAt(i).ribbon;
            key = fallingKey(distanceTo(isLed(ribbon) ? moteView.origin : vertexAt(find(0u, ribbon)).position));
            moteOrder[moteItemArray(moteArraySaved) + firstItem + i] = sortedItem(i);
        }
        moteSetKey(firstItem + i, key);
    }
    moteFinishKeys(moteJob.drawn.nextSegment);
}

void threadVertex(uint i) {
    float perUnit = max(tick.scale, 1e-6) / 16384.0;
    float lifetime = moteEmitter.trailLifetime;
    MoteTrailVertex vertex = vertexAt(i);
    uint first = find(keyAt(i), vertex.ribbon);
    MoteTrailVertex newer = vertexAt(i == first ? i : i - 1u);
    bool leads = i == first && isLed(vertex.ribbon);
    if (leads) {
        newer.position = moteView.origin;
        newer.age = 0.0;
        newer.across = widthwise(moteView.frameTurn, moteView.origin);
    }
    if (vertex.age > lifetime)
        vertex.position = mix(newer.position, vertex.position, over(lifetime - newer.age, vertex.age - newer.age));
    bool isKept = newer.age < lifetime && ((i == first && !leads) || areApart(newer.position, vertex.position));
    if (moteStage == ribbonsCount) {
        work[lane(0u) + i] = uint(leads) + uint(isKept);
        work[lane(1u) + i] = isKept ? uint(min(distance(newer.position, vertex.position) / perUnit + 0.5, 1e9)) : 0u;
        return;
    }
    p.id = vertex.ribbon;
    uint number = work[lane(0u) + i];
    uint outset = work[lane(1u) + first];
    float whole = float(work[lane(1u) + find(keyAt(i), vertex.ribbon + 1u)] - outset) * perUnit;
    if (leads) setPoint(number++, newer, 0.0, whole, true);
    if (isKept)
        setPoint(number, vertex, float(work[lane(1u) + i + 1u] - outset) * perUnit, whole,
                 number == work[lane(0u) + first]);
}

void moteRun() {
    moteEnterView();
    enterTrails(moteStage == ribbonsKey ? moteJob.drawn.segment : moteJob.drawn.nextSegment);
    if (moteStage == ribbonsKey) {
        setKeys();
        return;
    }
    if (thread() == 0u && moteStage == ribbonsCount) work[moteJob.work] = seen;
    if (thread() == 0u && moteStage == ribbonsWrite) setCommand(work[lane(0u) + seen]);
    for (uint i = thread(); i < seen; i += stride()) threadVertex(i);
}
#endif
