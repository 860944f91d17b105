// Draws runs of trails and of plain quads in one call, each instance as a strip of four vertices. A quad is one instance,
// or several if it is trimmed to an octagon. The band from one TrailPoint to the next is two: the band itself, and a
// triangle that fills a sharp corner.

#ifdef VERTEX
// The instance after each run's last; and twice the index of its first item, plus one for trails. Unused runs end last.
uniform uvec2 moteRuns[moteMostRuns];

int stripVertex = 0;
int lastPoint = 0;

MoteTrailPoint pointAt(int point) { return moteReadTrailPoint(uint(point) * moteTrailPointWords); }

bool startsTrail(int point) { return point > lastPoint || pointAt(point).startsTrail != 0u; }

vec3 placeOf(int point) { return (moteView * vec4(pointAt(point).position, 1)).xyz; }

// At right angles to the band that starts at `point`, and to the line of sight to `place`.
vec3 sideOf(int point, vec3 place) {
    return moteUnit(cross(placeOf(point + 1) - placeOf(point), moteTowardsEye(place)), vec3(0, 1, 0));
}

void drawBand(int band, bool fillsCorner) {
    if (startsTrail(band + 1) || (fillsCorner && startsTrail(band))) {
        moteEnd(vec3(0), false);
        return;
    }
    int point = fillsCorner ? band : band + (stripVertex >> 1);
    float edge = (stripVertex & 1) == 1 ? 1.0 : -1.0;

    vec3 place = placeOf(point);
    MoteTrailPoint own = pointAt(point);
    float width = own.width;
    MoteSetup setup = moteBegin(int(own.look), place);

    vec3 side = mat3(moteView) * own.across;
    bool isSharp = false;
    if (side == vec3(0)) {
        side = sideOf(band, place);
        if (!startsTrail(point) && !startsTrail(point + 1)) {
            vec3 before = sideOf(point - 1, place);
            vec3 after = sideOf(point, place);
            // Up to a turn of 120 degrees, the two bands meet in a mitre. Beyond it, each ends square.
            isSharp = dot(before, after) < -0.5;
            if (!isSharp) side = (before + after) / (1.0 + dot(before, after));
            if (fillsCorner) {
                edge = stripVertex == 0 ? 0.0 : -sign(dot(before, placeOf(point + 1) - place));
                side = stripVertex == 1 ? before : after;
            }
        }
    }

    float growth = max(setup.style.minPixels / setup.pixels / max(width, 1e-12), 1.0);
    moteThin(growth);
    moteFlow.color = moteColorOf(own.color);
    moteFlow.uvWeight = max(abs(width) * growth, 1e-12);
    moteFlow.uv = vec2(own.u, (0.5 - 0.5 * edge) * moteFlow.uvWeight);
    moteFlow.light = setup.style.isLit ? moteLightInPuff(place, width * 0.5, moteUnit(side, vec3(0)) * edge) : vec3(1);
    // The whole band is in the range or not, by its first point.
    float depth = dot(moteDepthPlane, vec4(placeOf(band), 1));
    bool isShown = (isSharp || !fillsCorner) && depth >= moteDepthRange.x && depth < moteDepthRange.y;
    moteEnd(place + side * (edge * 0.5 * width * growth), isShown);
}

void drawQuad(int first, int instance) {
    int each = 1;
#ifdef MOTE_TRIMS
    if (moteTrim == moteTrimOctagon) each = moteInstancesPerOctagon;
#endif
    uint place = uint(first + instance / each);
    moteFlow.uvWeight = 1.0;
    moteBillboard(moteIsIndirect ? moteSortedBillboard(place) : moteReadBillboard(place * moteBillboardWords),
                  instance % each * 2 + stripVertex);
}

struct Run {
    int firstInstance;
    int instances;
    int firstItem;
    bool isTrail;
};

Run findRun() {
    if (moteIsIndirect) {
        uint command = uint(gl_VertexID) / moteVerticesPerCommand;
        return Run(0, int(moteOfCommand(command, moteCommand.instances)), int(moteOfCommand(command, moteCommand.start)),
                   moteOfCommand(command, moteCommand.isTrail) != 0u);
    }
    int run = 0;
    for (int jump = moteMostRuns / 2; jump > 0; jump /= 2) {
        if (moteRuns[run + jump - 1].x <= uint(gl_InstanceID)) run += jump;
    }
    int start = run > 0 ? int(moteRuns[max(run - 1, 0)].x) : 0;
    return Run(start, int(moteRuns[run].x) - start, int(moteRuns[run].y >> 1u), (moteRuns[run].y & 1u) != 0u);
}

void main() {
    Run run = findRun();
    int instance = gl_InstanceID - run.firstInstance;
    stripVertex = gl_VertexID & 3;
    lastPoint = min(run.firstItem + run.instances / 2, textureSize(moteTrailPoints) / int(moteTrailPointWords) - 1);
    if (run.isTrail) {
        drawBand(run.firstItem + instance / 2, (instance & 1) == 1);
    } else {
        drawQuad(run.firstItem, instance);
    }
}
#endif
