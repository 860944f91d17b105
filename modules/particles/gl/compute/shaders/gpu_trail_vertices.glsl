// Writes a `TrailVertex` and a sort key for each particle of a row, the newest first. The key is the particle's ribbon,
// or else its depth.

void moteRun() {
    moteEnterView();
    uint count = moteOfPart(motePart.count);
    uint last = moteOfPart(motePart.first) + count - 1u;
    for (uint i = thread(); i < count; i += stride()) {
        moteSetKey(last - i, unseen);
        if (moteIsDead(i)) continue;
        Drawn drawn = show(i, true);
        moteShade();
        if (!(life <= 1.0 || moteOutlives) || !isUsable(drawn.position)) continue;
        MoteTrailVertex vertex;
        vertex.position = drawn.position;
        vertex.size = abs(look.size);
        vertex.color = look.color * moteView.tint;
        vertex.across = widthwise(birthTurn(), drawn.position);
        vertex.age = p.age + drawn.lead;
        vertex.corner = drawn.corner.xyz;
        vertex.cornerAge =
            drawn.corner.w < min(drawn.lead, moteEmitter.trailLifetime) ? vertex.age - drawn.corner.w : -1.0;
        vertex.ribbon = uint(stored(moteAtRibbon, 0.0));
        vertex.id = p.id;
        vertex.slot = i;
        moteWrite((last - i) * moteTrailVertexWords, vertex);
        moteSetKey(last - i, moteView.isRibbon ? vertex.ribbon : fallingKey(distanceTo(drawn.position)));
    }
    moteFinishKeys(moteJob.drawn.segment);
}
