// The bands of trails, and the end of the vertex stage that trails and beams share.

#ifdef VERTEX
int moteStripVertex = 0;
int moteLastPoint = 0;

// A point on a band's middle line, in the camera's space.
struct MoteBandPoint {
    vec3 place;
    vec3 side;    // Across the band. It is longer than 1 in a mitre.
    vec3 normal;  // Zero if the band faces the camera.
    float width;
    float u;
    vec4 color;
};

// `edge` is -1 or 1 at the band's sides. Call moteBegin first.
void moteEndBand(int look, MoteSetup setup, MoteBandPoint point, float edge, bool isShown) {
    float growth = max(setup.style.minPixels / setup.pixels / max(point.width, 1e-12), 1.0);
    float width = point.width * growth;
    moteThin(growth);
    moteFlow.color = point.color;
    vec3 across = moteUnit(point.side, vec3(0));
    vec3 towardsEye = moteTowardsEye(point.place);
    vec3 normal = moteUnit(point.normal, towardsEye);
    Vertex own = Vertex(vec3(0, edge * 0.5, 0), vec3(0, 0, 1), vec2(point.u, 0.5 - 0.5 * edge));
    mat3 axes = mat3(cross(across, normal), point.side, normal);
#if defined(MOTE_VERTEX_HOOK) || defined(MOTE_MATERIAL)
    vec3 position = (point.place - moteView[3].xyz) * mat3(moteView);
#endif
#ifdef MOTE_VERTEX_HOOK
    moteToCamera = towardsEye * mat3(axes[0], across, normal);
    vertex(moteParticle(look, position, vec2(point.width), point.color), own);
#endif
    moteFlow.uvWeights = vec2(1, max(abs(width), 1e-12));
    moteFlow.uv = own.uv * moteFlow.uvWeights;
    moteFlow.light = setup.style.isLit ? moteLightInPuff(point.place, point.width * 0.5, across * edge) : vec3(1);
#ifdef MOTE_NORMALS
    moteFlow.normal = axes * own.normal;
#endif
#ifdef MOTE_MATERIAL
    moteFlow.position = position;
    moteFlow.size = vec2(point.width);
    moteFlow.look = look;
#endif
    moteEnd(point.place + axes * own.position * width, isShown);
}

MoteTrailPoint motePointAt(int point) { return moteReadTrailPoint(uint(point) * moteTrailPointWords); }
bool moteStartsTrail(int point) { return point > moteLastPoint || motePointAt(point).startsTrail != 0u; }
vec3 motePlaceOf(int point) { return (moteView * vec4(motePointAt(point).position, 1)).xyz; }

// At right angles to a band that runs this way, and to the line of sight to `place`.
vec3 moteSideOf(vec3 way, vec3 place) { return moteUnit(cross(way, moteTowardsEye(place)), vec3(0, 1, 0)); }

// Without smoothing, piece 0 is the band from one TrailPoint to the next, and piece 1 a triangle that fills a sharp
// corner. With it, the pieces follow a Catmull-Rom spline.
void moteDrawBand(int band, int piece, int pieces, bool isSmooth) {
    bool fillsCorner = !isSmooth && piece == 1;
    if (moteStartsTrail(band + 1) || (fillsCorner && moteStartsTrail(band))) {
        moteEnd(vec3(0), false);
        return;
    }
    int index = fillsCorner || isSmooth ? band : band + (moteStripVertex >> 1);
    float edge = (moteStripVertex & 1) == 1 ? 1.0 : -1.0;
    MoteTrailPoint own = motePointAt(index);
    MoteBandPoint point = MoteBandPoint(motePlaceOf(index), mat3(moteView) * own.across, vec3(0), own.width, own.u,
                                        moteColorOf(own.color));
    float dissolve = uintBitsToFloat(own.unused);
    vec3 way = motePlaceOf(band + 1) - motePlaceOf(band);
    bool isSharp = false;
    bool facesEye = own.across == vec3(0);
    if (isSmooth) {
        MoteTrailPoint next = motePointAt(band + 1);
        float t = float(piece + (moteStripVertex >> 1)) / float(pieces);
        // Each tangent is as long as this band, so that uneven spacing makes no loop.
        vec3 along = moteUnit(way, vec3(0));
        vec3 before = moteStartsTrail(band) ? along : moteUnit(point.place - motePlaceOf(band - 1), along);
        vec3 after = moteStartsTrail(band + 2) ? along : moteUnit(motePlaceOf(band + 2) - motePlaceOf(band + 1), along);
        vec3 start = moteUnit(before + along, along) * length(way) - way,
             end = moteUnit(after + along, along) * length(way) - way;
        point.place += t * (way + (t - 1.0) * ((t - 1.0) * start + t * end));
        way += (3.0 * t - 1.0) * (t - 1.0) * start + t * (3.0 * t - 2.0) * end;
        point.side = facesEye ? moteSideOf(way, point.place)
                              : moteUnit(mix(point.side, mat3(moteView) * next.across, t), point.side);
        point.width = mix(own.width, next.width, t);
        point.u = mix(own.u, next.u, t);
        point.color = mix(point.color, moteColorOf(next.color), t);
        dissolve = mix(dissolve, uintBitsToFloat(next.unused), t);
    } else if (facesEye) {
        point.side = moteSideOf(way, point.place);
        if (!moteStartsTrail(index) && !moteStartsTrail(index + 1)) {
            vec3 before = moteSideOf(point.place - motePlaceOf(index - 1), point.place);
            vec3 after = moteSideOf(motePlaceOf(index + 1) - point.place, point.place);
            // Up to a turn of 120 degrees, the two bands meet in a mitre. Beyond it, each ends square.
            isSharp = dot(before, after) < -0.5;
            if (!isSharp) point.side = (before + after) / (1.0 + dot(before, after));
            if (fillsCorner) {
                edge = moteStripVertex == 0 ? 0.0 : -sign(dot(before, motePlaceOf(index + 1) - point.place));
                point.side = moteStripVertex == 1 ? before : after;
            }
        }
    }
    if (!facesEye) point.normal = cross(way, point.side);
    MoteSetup setup = moteBegin(int(own.look), point.place);
#ifdef MOTE_SURFACES
    moteFlow.dissolve = dissolve;
#endif
    // A band's first point decides whether the whole band is in the depth range.
    float depth = dot(moteDepthPlane, vec4(motePlaceOf(band), 1));
    moteEndBand(int(own.look), setup, point, edge,
                (isSharp || !fillsCorner) && depth >= moteDepthRange.x && depth < moteDepthRange.y);
}
#endif
