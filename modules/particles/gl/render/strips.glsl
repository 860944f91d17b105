// Draws runs of trails, quads, rings, beams and decals in one call, each instance as a strip of four vertices. A quad
// is one instance, or several if it is trimmed to an octagon. All items of a run have the same number of instances.

#ifdef VERTEX
// For each run, x is the instance after its last, and y is twice the index of its first item, plus one for trails.
// Unused runs have the largest x.
uniform uvec2 moteRuns[moteMostRuns];

struct MoteRun {
    int firstInstance;
    int instances;
    int firstItem;
    bool isTrail;
};

MoteRun moteFindRun() {
    if (moteIsIndirect) {
        uint command = uint(gl_VertexID) / moteVerticesPerCommand;
        return MoteRun(0, int(moteOfCommand(command, moteCommand.instances)),
                       int(moteOfCommand(command, moteCommand.start)),
                       moteOfCommand(command, moteCommand.isTrail) != 0u);
    }
    int run = 0;
    for (int jump = moteMostRuns / 2; jump > 0; jump /= 2) {
        if (moteRuns[run + jump - 1].x <= uint(gl_InstanceID)) run += jump;
    }
    int start = run > 0 ? int(moteRuns[max(run - 1, 0)].x) : 0;
    return MoteRun(start, int(moteRuns[run].x) - start, int(moteRuns[run].y >> 1u), (moteRuns[run].y & 1u) != 0u);
}

MoteBillboard moteBillboardAt(int item) {
    return moteIsIndirect ? moteSortedBillboard(uint(item)) : moteReadBillboard(uint(item) * moteBillboardWords);
}

void main() {
    MoteRun run = moteFindRun();
    int instance = gl_InstanceID - run.firstInstance;
    moteStripVertex = gl_VertexID & 3;
    int pieces = run.isTrail ? 2 : 1;
#ifdef MOTE_TRIMS
    if (!run.isTrail && moteTrim == moteTrimOctagon) pieces = moteInstancesPerOctagon;
#endif
    uint kind = moteKindQuad;
    bool isSmooth = false;
#ifdef MOTE_SURFACES
    uint look = run.isTrail ? motePointAt(run.firstItem).look : moteBillboardAt(run.firstItem).look;
    uint surfaceAt = moteReadStyle(moteLookAt(int(look)).style * moteStyleWords).surfaceAt;
    if (surfaceAt != 0u) {
        MoteSurface surface = moteReadSurface(surfaceAt);
        kind = surface.geometry;
        isSmooth = surface.isSmooth;
        if (run.isTrail || kind != moteKindQuad) pieces = int(surface.pieces);
    }
#endif
    int item = run.firstItem + instance / pieces, piece = instance % pieces;
    if (run.isTrail) {
        moteLastPoint =
            min(run.firstItem + run.instances / pieces, textureSize(moteTrailPoints) / int(moteTrailPointWords) - 1);
        moteDrawBand(item, piece, pieces, isSmooth);
        return;
    }
    MoteBillboard billboard = moteBillboardAt(item);
#ifdef MOTE_SURFACES
    if (kind == moteKindBeam) {
        moteDrawBeam(billboard, piece);
        return;
    }
    if (kind == moteKindDecal) {
        moteDrawDecal(billboard, piece);
        return;
    }
#endif
    moteBillboard(billboard, piece * (kind == moteKindRing ? 4 : 2) + moteStripVertex);
}
#endif
