// Finds a row's bounds, as bounds.cpp does, and samples the light that its particles give.

vec3 low = vec3(3e38), high = vec3(-3e38);
shared uint moteGroupBounds[6];

void include(vec3 center, float radius) {
    if (!isUsable(center + radius)) return;
    low = min(low, center - radius);
    high = max(high, center + radius);
}

void measure(Drawn drawn) {
    vec2 extent = abs(look.stretch * look.size);
    include(drawn.position, length(extent + vec2(0, moteView.stretchBySpeed * length(drawn.motion))) * moteView.reach);
    if (!hasTrail) return;
    float width = moteView.hasTrailWidth ? moteView.widestTrail : abs(look.size);
    include(drawn.position, width);
    if (moteView.leadsRibbon) include(moteView.origin, width);
    for (uint back = 0u; back < trailSize(); back++) {
        vec4 place = trailPlace(back);
        include(trailToWorld(place.xyz), width);
        if (place.w < p.age + drawn.lead - moteEmitter.trailLifetime) break;
    }
}

// Each number of the bounds is the highest `fallingKey` so far, of a minimum or of a negated maximum. 0 means empty.
void moteFinishBounds() {
    uint own = gl_LocalInvocationID.x;
    if (own < 6u) moteGroupBounds[own] = 0u;
    moteBarrier();
    for (uint k = 0u; k < 3u && low.x <= high.x; k++) {
        atomicMax(moteGroupBounds[k], fallingKey(low[k]));
        atomicMax(moteGroupBounds[3u + k], fallingKey(-high[k]));
    }
    moteBarrier();
    if (own < 6u) atomicMax(moteMeasurements[moteJob.bounds + own], moteGroupBounds[own]);
}

MoteGlow moteGlowOf(Drawn drawn, uint weight) {
    vec4 hue = clamp(look.color * moteView.tint, 0.0, 1.0);
    vec3 glow = mix(pow((hue.rgb + 0.055) / 1.055, vec3(2.4)), hue.rgb / 12.92, lessThanEqual(hue.rgb, vec3(0.04045)));
    glow *= hue.a * moteView.light * float(weight);
    if (!(life <= 1.0) || !isUsable(drawn.position) || !isUsable(glow + look.size)) return moteBlankGlow;
    return MoteGlow(drawn.position - moteView.origin, abs(look.size), glow, p.id % moteLightsPerRow);
}

void moteRun() {
    moteEnterView();
    bool hasBounds = moteJob.bounds != none;
    uint each = moteGlowSpacing(moteLiveSlots);
    uint spacing = hasBounds ? 1u : each;
    for (uint i = thread() * spacing; i < moteLiveSlots; i += stride() * spacing) {
        MoteGlow glow = moteBlankGlow;
        if (!moteIsDead(i)) {
            Drawn drawn = show(i, moteJob.lights != none);
            moteShade();
            if (hasBounds) measure(drawn);
            glow = moteGlowOf(drawn, each);
        }
        if (i % each == 0u && i / each < moteJob.glowRoom) moteWrite(moteJob.glows + i / each * moteGlowWords, glow);
    }
    if (hasBounds) moteFinishBounds();
}
