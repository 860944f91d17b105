// One instance is the band from one TrailPoint to the next: two triangles, and a third that fills a sharp corner.

#ifdef VERTEX
layout(location = 0) in int corner;

uniform usamplerBuffer moteTrailPoints;  // Three texels each.
uniform int moteFirstPoint;
uniform int moteLastPoint;

bool startsTrail(int point) { return point > moteLastPoint || texelFetch(moteTrailPoints, point * 3 + 2).z != 0u; }

vec3 placeOf(int point) { return (moteView * vec4(uintBitsToFloat(texelFetch(moteTrailPoints, point * 3).xyz), 1)).xyz; }

// At right angles to the band that starts at `point`, and to the line of sight to `place`.
vec3 sideOf(int point, vec3 place) {
    return moteUnit(cross(placeOf(point + 1) - placeOf(point), moteTowardsEye(place)), vec3(0, 1, 0));
}

void main() {
    int band = moteFirstPoint + gl_InstanceID;
    if (startsTrail(band + 1)) {
        moteEnd(vec3(0), false);
        return;
    }
    bool fillsCorner = corner >= 6;
    int point = band + int(corner == 2 || corner == 4 || corner == 5);
    float edge = (corner == 1 || corner == 3 || corner == 5) ? 1.0 : -1.0;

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
                edge = corner == 6 ? 0.0 : -sign(dot(before, placeOf(point + 1) - place));
                side = corner == 7 ? before : after;
            }
        }
    }

    float growth = max(style.leastSize / max(width, 1e-12), 1.0);
    moteThin(growth);
    moteFlow.color = vec4((uvec4(colorAndLook.x) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
    moteFlow.uv = vec2(acrossAndU.w, 0.5 - 0.5 * edge);
    moteFlow.light = style.isLit ? moteLightInPuff(place, width * 0.5, moteUnit(side, vec3(0)) * edge) : vec3(1);
    // The whole band is in the range or not, by its first point.
    float depth = dot(moteDepthPlane, vec4(placeOf(band), 1));
    bool isShown = (isSharp || !fillsCorner) && depth >= moteDepthRange.x && depth < moteDepthRange.y;
    moteEnd(place + side * (edge * 0.5 * width * growth), isShown);
}
#endif
