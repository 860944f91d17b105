// The kinds of geometry that are made from a Billboard and its LookDetail: rings, beams and decals.

#ifdef VERTEX
Vertex moteRingVertex(int number) {
    float u = float((number >> 2) + (number >> 1 & 1)) / float(moteSurface.pieces);
    // The ends of a whole ring must meet to the last bit.
    float angle = radians(moteSurface.ringStart + mod(u * moteDetail.arc, 360.0));
    vec2 outward = vec2(cos(angle), sin(angle));
    bool isOuter = (number & 1) == 1;
    vec2 profile = isOuter ? moteDetail.ring.yw : moteDetail.ring.xz;
    vec2 slope = moteDetail.ring.yw - moteDetail.ring.xz;
    return Vertex(vec3(outward * profile.x, profile.y), moteUnit(vec3(outward * -slope.y, slope.x), vec3(0, 0, 1)),
                  vec2(u, isOuter ? 0 : 1));
}

// Three random numbers from -1 to 1.
vec3 moteDraws(uint seed, uint number) {
    uvec3 x = uvec3(seed) ^ (number * 3u + uvec3(1, 2, 3)) * 0x9e3779b9u;
    x = (x ^ x >> 16u) * 0x7feb352du;
    x = (x ^ x >> 15u) * 0x846ca68bu;
    return vec3(ivec3(x >> 8u)) / 8388608.0 - 1.0;
}

// One line of a beam, in the world: the trunk, or a branch.
struct MoteBolt {
    vec3 from;
    vec3 way;
    mat3 axes;  // Its y is `up`. The jitter is along these axes, so that it turns with the world's convention.
    float bow;
    float jitter;
    uint seed;
};

// The position of a joint. Every fourth joint has a large kink, and each a small one, all within `jitter` and at right
// angles to the line.
vec3 moteJointOf(MoteBolt bolt, int joint) {
    int last = int(moteSurface.segments);
    joint = clamp(joint, 0, last);
    float t = float(joint) / float(last);
    int kink = joint / 4;
    float span = float(max(min(last - kink * 4, 4), 1));
    vec3 before = kink == 0 ? vec3(0) : moteDraws(~bolt.seed, uint(kink));
    vec3 after = kink * 4 + 4 >= last ? vec3(0) : moteDraws(~bolt.seed, uint(kink + 1));
    vec3 stray = mix(before, after, float(joint - kink * 4) / span) * 0.75 + moteDraws(bolt.seed, uint(joint)) * 0.4;
    stray = bolt.axes * stray;
    vec3 along = moteUnit(bolt.way, vec3(0));
    stray -= along * dot(stray, along);
    stray *= joint == 0 || joint == last ? 0.0 : bolt.jitter / max(length(stray), 1.0);
    return bolt.from + bolt.way * t + bolt.axes[1] * (bolt.bow * 4.0 * t * (1.0 - t)) + stray;
}

void moteDrawBeam(MoteBillboard billboard, int piece) {
    int look = int(billboard.look);
    MoteLook own = moteLookAt(look);
    MoteSetup setup = moteBegin(look, (moteView * vec4(billboard.position, 1)).xyz);
    int segments = int(moteSurface.segments), branch = piece / segments,
        joint = piece % segments + (moteStripVertex >> 1);
    vec3 way = moteDetail.to - billboard.position;
    vec3 up = moteTurned(vec3(0, 1, 0), 0.0, setup.orientation) * mat3(moteView);
    vec3 right = moteUnit(vec3(1, 0, 0) - up * up.x, vec3(0, 0, 1));
    mat3 axes = mat3(right, up, cross(right, up));
    uint shape = uint(min(own.age * moteSurface.jitterRate, 1e9));
    uint seed = floatBitsToUint(moteDraws(own.id * 0x2c1b3c6du, shape).x + 3.0) * 0x297a2d39u + own.id;
    MoteBolt bolt =
        MoteBolt(billboard.position, way, axes, moteDetail.bow * own.scale, moteDetail.jitter * own.scale, seed);

    float t = float(joint) / float(segments), onTrunk = t, thinning = 1.0;
    if (branch > 0) {
        vec3 chance = moteDraws(seed + 0x51ed270bu, uint(branch)) * 0.5 + 0.5;
        int fork = int(mix(0.1, 0.75, (float(branch - 1) + chance.x) / float(int(moteSurface.pieces) / segments - 1)) *
                           float(segments) +
                       0.5);
        vec3 aside = moteUnit(cross(way, axes * moteDraws(seed + 0x7f4a7c15u, uint(branch))), vec3(0)) * length(way);
        float reach = mix(0.12, 0.26, chance.y);
        bolt = MoteBolt(moteJointOf(bolt, fork), (way + aside * mix(0.45, 0.9, chance.z)) * reach, axes, 0.0,
                        bolt.jitter * reach * 1.6, seed + uint(branch));
        onTrunk = float(fork) / float(segments);
        thinning = 0.6 * (1.0 - t);
    }
    MoteBandPoint point;
    point.place = (moteView * vec4(moteJointOf(bolt, joint), 1)).xyz;
    point.side =
        moteSideOf(mat3(moteView) * (moteJointOf(bolt, joint + 1) - moteJointOf(bolt, joint - 1)), point.place);
    point.normal = vec3(0);
    point.width = abs(billboard.size.x) * thinning *
                  (1.0 - abs(moteSurface.taper) * (moteSurface.taper > 0.0 ? onTrunk : 1.0 - onTrunk));
    point.u = t;
    point.color = moteColorOf(billboard.color);
    bool isShown = setup.isShown;
    setup = moteBegin(look, point.place);
    moteEndBand(look, setup, point, (moteStripVertex & 1) == 1 ? 1.0 : -1.0, isShown);
}

// Draws the far sides of the box that the decal reaches into, whatever is in front of them. The flow's uv and the first
// of its weights are the place in the box, and its normal is the line of sight there; see moteDecalPlace.
void moteDrawDecal(MoteBillboard billboard, int side) {
    vec3 middle = (moteView * vec4(billboard.position, 1)).xyz;
    MoteSetup setup = moteBegin(int(billboard.look), middle);
    mat3 axes = mat3(moteTurned(vec3(1, 0, 0), billboard.rotation, setup.orientation),
                     moteTurned(vec3(0, 1, 0), billboard.rotation, setup.orientation),
                     moteTurned(vec3(0, 0, 1), billboard.rotation, setup.orientation));
    vec3 size = vec3(billboard.size, 2.0 * max(moteDetail.depth, 1e-4));
    vec3 corner = vec3(ivec3(moteStripVertex & 1, moteStripVertex >> 1, side & 1)) - 0.5;
    vec3 outward = vec3(0, 0, corner.z);
    corner = side < 2 ? corner : (side < 4 ? corner.zxy : corner.yzx);
    outward = side < 2 ? outward : (side < 4 ? outward.zxy : outward.yzx);
    vec3 pivot = vec3(setup.style.pivot, 0);
    vec3 place = middle + axes * ((corner - pivot) * size);
    bool isFar = dot(axes * (outward * size), moteTowardsEye(middle + axes * ((outward - pivot) * size))) < 0.0;

    moteFlow.color = moteColorOf(billboard.color);
    moteFlow.light = setup.style.isLit ? moteLightOnSurface(middle, axes[2]) : vec3(1);
    moteFlow.uv = corner.xy;
    moteFlow.uvWeights = vec2(corner.z, max(abs(size.x * size.y) * setup.pixels * setup.pixels, 1e-6));
    moteFlow.normal = (moteIsOrthographic() ? moteTowardsFarEye / -moteTowardsFarEye.z : place) * axes / size;
    moteFlow.amounts.w = 0.0;
#ifdef MOTE_MATERIAL
    moteFlow.position = billboard.position;
    moteFlow.size = billboard.size;
    moteFlow.look = int(billboard.look);
#endif
    moteEnd(place, setup.isShown && isFar && size.x * size.y != 0.0);
}
#endif
