// Turns sorted vertices into trail points, and writes the command that draws them: the twin of trail_tracer.cpp.

layout(std430, binding = 6) writeonly buffer MotePoints { uvec4 points[]; };

uniform uint moteFirstPoint;
uniform uint moteCommand;

struct TrailVertex {
    vec3 position;
    float size;
    vec4 color;
    vec3 across;
    float age;
};

uvec4 headAt(uint i) { return items[placeAt(i) * wordsPerTrailVertex + 3u]; }

TrailVertex vertexAt(uint i) {
    vec4 ball = numbersOf(items[placeAt(i) * wordsPerTrailVertex]), rest = numbersOf(items[placeAt(i) * wordsPerTrailVertex + 2u]);
    return TrailVertex(ball.xyz, ball.w, numbersOf(items[placeAt(i) * wordsPerTrailVertex + 1u]), rest.xyz, rest.w);
}

// Two coincident points would give the band no direction.
bool areApart(vec3 a, vec3 b) { return distance(a, b) > 1e-5 + 1e-6 * length(b); }

void setPoint(uint number, TrailVertex vertex, float along, float whole, bool isFirst) {
    uint at = (moteFirstPoint + number) * 3u;
    phase = tick.phase;
    life = over(along, whole);
    points[at] =
        wordOf(vertex.position, moteView.hasTrailWidth != 0u ? valueAt(valueTrailWidth).x * tick.scale : vertex.size);
    points[at + 1u] = wordOf(vertex.across, moteView.tiles != 0u ? along / moteView.tileLength : life);
    points[at + 2u] = uvec4(packColor(vertex.color * valueAt(valueTrailColor)), moteView.sharedLook, isFirst, 0);
}

// Writes a gap: a point that no band leads to.
void setGap(uint number) { points[(moteFirstPoint + number) * 3u + 2u] = uvec4(0, moteView.sharedLook, 1, 0); }

void setCommand(uint count) {
    plan[moteCommand] = 4u;
    plan[moteCommand + 1u] = 2u * (max(count, 1u) - 1u);  // As trail.glsl counts its instances.
}

#ifndef RIBBONS
// Each particle has the same number of points, and fills what it doesn't need with gaps.
void main() {
    uint count = plan[moteStart], each = tick.trailPoints + 3u;
    for (uint i = thread(); i < count && keyAt(i) != unseen; i += stride()) {
        if (i + 1u == count || keyAt(i + 1u) == unseen) setCommand((i + 1u) * each);
        p.id = headAt(i).y;
        slot = headAt(i).z;
        vec4 corner = numbersOf(items[placeAt(i) * wordsPerTrailVertex + 4u]);
        uint firstPlace = corner.w < 0.0 ? 1u : 2u;
        float whole = 0.0;
        uint made = 0u;
        // The first pass measures the trail, and the second writes its points.
        for (uint pass = 0u; pass < 2u; pass++) {
            TrailVertex vertex = vertexAt(i);
            vec4 newer = vec4(vertex.position, vertex.age);
            float oldest = vertex.age - tick.trailLifetime, along = 0.0;
            made = 0u;
            for (uint back = 0u; back < firstPlace + trailSize() && newer.w >= oldest; back++) {
                vec4 place = back == 0u ? newer : corner;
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
                if (pass == 1u) setPoint(i * each + made, vertex, along, whole, made == 0u);
                made++;
            }
            whole = along;
        }
        for (; made < each; made++) setGap(i * each + made);
    }
}
#else
// The vertices come sorted by ribbon. `moteStage` 0 gives each the key of its ribbon's head, for a second sort. 1
// counts each vertex's points into lane 0 and its length into lane 1, in whole units. After a scan, 2 writes the
// points.

// The first vertex that doesn't come before this ribbon. `byKey` is for after the second sort.
uint find(bool byKey, uint key, uint ribbon) {
    uint low = 0u;
    for (uint high = plan[moteStart]; low < high;) {
        uint middle = (low + high) / 2u, other = key;
        if (byKey) other = keyAt(middle);
        if (other < key || (other == key && headAt(middle).x < ribbon)) low = middle + 1u; else high = middle;
    }
    return low;
}

bool isLed(uint ribbon) { return moteView.leadsRibbon != 0u && ribbon == (tick.ribbon & 0xffffffu); }

void main() {
    uint count = plan[moteStart];
    float perUnit = max(tick.scale, 1e-6) / 16384.0;
    if (thread() == 0u && moteStage == 1u) work[0] = count;
    if (thread() == 0u && moteStage == 2u) setGap(work[lane(0u) + count]), setCommand(work[lane(0u) + count]);
    for (uint i = thread(); i < count; i += stride()) {
        uint ribbon = headAt(i).x;
        if (moteStage == 1u) work[lane(0u) + i] = work[lane(1u) + i] = 0u;
        if (ribbon == none) continue;
        uint key = keyAt(i), first = find(moteStage > 0u, key, ribbon);
        if (moteStage == 0u) {
            pairs[i * 2u] = fallingKey(distanceTo(isLed(ribbon) ? moteView.origin.xyz : vertexAt(first).position));
            continue;
        }
        TrailVertex vertex = vertexAt(i), newer = vertexAt(i == first ? i : i - 1u);
        bool leads = i == first && isLed(ribbon);
        if (leads) {
            newer.position = moteView.origin.xyz;
            newer.age = 0.0;
            newer.across = turned(moteView.frameTurn, moteView.across.xyz);
        }
        if (vertex.age > tick.trailLifetime)
            vertex.position =
                mix(newer.position, vertex.position, over(tick.trailLifetime - newer.age, vertex.age - newer.age));
        bool isKept =
            newer.age < tick.trailLifetime && ((i == first && !leads) || areApart(newer.position, vertex.position));
        if (moteStage == 1u) {
            work[lane(0u) + i] = uint(leads) + uint(isKept);
            if (isKept) work[lane(1u) + i] = uint(min(distance(newer.position, vertex.position) / perUnit + 0.5, 1e9));
            continue;
        }
        p.id = ribbon;
        uint number = work[lane(0u) + i], outset = work[lane(1u) + first];
        float whole = float(work[lane(1u) + find(true, key, ribbon + 1u)] - outset) * perUnit;
        if (leads) setPoint(number++, newer, 0.0, whole, true);
        if (isKept)
            setPoint(number, vertex, float(work[lane(1u) + i + 1u] - outset) * perUnit, whole,
                     number == work[lane(0u) + first]);
    }
}
#endif
