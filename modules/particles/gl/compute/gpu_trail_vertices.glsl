// Writes a `TrailVertex` for each particle, which trails and lights both read. With `moteStage` 1 it also finds the
// emitter's bounds: the twin of bounds.cpp.
//
// A vertex is five words: position and size; colour; across and age; ribbon, id and slot; and the corner of a bounce since
// the tick with its age, or else -1. The newest particle comes first. A dead particle's ribbon is `none`.

uniform bool moteWantsVertices;

vec3 low = vec3(3e38), high = vec3(-3e38);

void include(vec3 center, float radius) {
    if (isUsable(center + radius)) low = min(low, center - radius), high = max(high, center + radius);
}

// Each bounds counter holds the highest `fallingKey` so far, of a minimum or of a negated maximum. 0 means empty.
void widen(uint counter, float least) { atomicMax(counts[moteOwn + Bounds + counter], fallingKey(least)); }

void measure(Drawn drawn) {
    vec2 extent = abs(look.stretch * look.size);
    include(drawn.position, length(extent + vec2(0, moteView.stretchBySpeed * length(drawn.motion))) * moteView.reach);
    if (!hasTrail) return;
    float width = moteView.hasTrailWidth != 0u ? moteView.widestTrail : abs(look.size);
    include(drawn.position, width);
    if (moteView.leadsRibbon != 0u) include(moteView.origin.xyz, width);
    for (uint back = 0u; back < trailSize(); back++) {
        vec4 place = trailPlace(back);
        include(trailToWorld(place.xyz), width);
        if (place.w < p.age + drawn.lead - tick.trailLifetime) break;
    }
}

void main() {
    uint count = countShown();
    if (moteStage == 0u) claim(count);
    for (uint i = thread(); i < count; i += stride()) {
        Drawn drawn = show(i);
        loadOwnChannels();
        shadeAll();
        if (moteStage == 1u) measure(drawn);
        if (!moteWantsVertices) continue;
        uint at = count - 1u - i;
        uint ribbon = life <= 1.0 && isUsable(drawn.position) ? uint(stored(atRibbon)) : none;
        if (moteStage == 0u)
            setPair(at, moteView.isRibbon != 0u || ribbon == none ? ribbon : fallingKey(distanceTo(drawn.position)));
        items[at * wordsPerTrailVertex] = wordOf(drawn.position, abs(look.size));
        items[at * wordsPerTrailVertex + 1u] = floatBitsToUint(look.color * moteView.tint);
        items[at * wordsPerTrailVertex + 2u] = wordOf(turned(birthTurn(), moteView.across.xyz), p.age + drawn.lead);
        items[at * wordsPerTrailVertex + 3u] = uvec4(ribbon, p.id, i, 0);
        bool hasCorner = drawn.corner.w < min(drawn.lead, tick.trailLifetime);
        items[at * wordsPerTrailVertex + 4u] = wordOf(drawn.corner.xyz, hasCorner ? p.age + drawn.lead - drawn.corner.w : -1.0);
    }
    if (low.x > high.x) return;
    for (uint k = 0u; k < 3u; k++) widen(k, low[k]), widen(3u + k, -high[k]);
}
