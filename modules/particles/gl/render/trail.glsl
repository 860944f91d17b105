// Draws runs of trails and of plain quads in one call, each instance as a strip of four vertices. A quad is one instance.
// The band from one TrailPoint to the next is two: the band itself, and a triangle that fills a sharp corner.

#ifdef VERTEX
layout(location = 0) in int stripVertex;

uniform usamplerBuffer moteTrailPoints;  // Three texels each.
uniform usamplerBuffer moteBillboards;   // Two texels each.
// The instance after each run's last; and twice the index of its first item, plus one for trails. Unused runs end last.
uniform uvec2 moteRuns[moteMostRuns];

int lastPoint = 0;

vec4 colorOf(uint bytes) { return vec4((uvec4(bytes) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0; }

bool startsTrail(int point) { return point > lastPoint || texelFetch(moteTrailPoints, point * 3 + 2).z != 0u; }

vec3 placeOf(int point) { return (moteView * vec4(uintBitsToFloat(texelFetch(moteTrailPoints, point * 3).xyz), 1)).xyz; }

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
    float width = uintBitsToFloat(texelFetch(moteTrailPoints, point * 3).w);
    vec4 acrossAndU = uintBitsToFloat(texelFetch(moteTrailPoints, point * 3 + 1));
    uvec2 colorAndLook = texelFetch(moteTrailPoints, point * 3 + 2).xy;
    MoteStyle style = moteBegin(int(colorAndLook.y), place);

    vec3 side = mat3(moteView) * acrossAndU.xyz;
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

    float growth = max(style.leastSize / max(width, 1e-12), 1.0);
    moteThin(growth);
    moteFlow.color = colorOf(colorAndLook.x);
    moteFlow.uvWeight = max(abs(width) * growth, 1e-12);
    moteFlow.uv = vec2(acrossAndU.w, (0.5 - 0.5 * edge) * moteFlow.uvWeight);
    moteFlow.light = style.isLit ? moteLightInPuff(place, width * 0.5, moteUnit(side, vec3(0)) * edge) : vec3(1);
    // The whole band is in the range or not, by its first point.
    float depth = dot(moteDepthPlane, vec4(placeOf(band), 1));
    bool isShown = (isSharp || !fillsCorner) && depth >= moteDepthRange.x && depth < moteDepthRange.y;
    moteEnd(place + side * (edge * 0.5 * width * growth), isShown);
}

void drawQuad(int billboard) {
    uvec4 rest = texelFetch(moteBillboards, billboard * 2 + 1);
    motePlaceAndRotation = uintBitsToFloat(texelFetch(moteBillboards, billboard * 2));
    moteSize = uintBitsToFloat(rest.xy);
    moteColor = colorOf(rest.z);
    moteLookIndex = rest.w;
    moteFlow.uvWeight = 1.0;
    moteBillboard();
}

void main() {
    int run = 0;
    for (int jump = moteMostRuns / 2; jump > 0; jump /= 2) {
        if (moteRuns[run + jump - 1].x <= uint(gl_InstanceID)) run += jump;
    }
    int start = run > 0 ? int(moteRuns[max(run - 1, 0)].x) : 0;
    int instance = gl_InstanceID - start;
    int first = int(moteRuns[run].y >> 1u);
    lastPoint = first + (int(moteRuns[run].x) - start) / 2;
    if ((moteRuns[run].y & 1u) == 0u) {
        drawQuad(first + instance);
    } else {
        drawBand(first + instance / 2, (instance & 1) == 1);
    }
}
#endif
