// What the two stages of every particle program share.

uniform mat4 moteView;
uniform mat4 moteProjection;
uniform vec4 moteViewport;
uniform samplerBuffer moteStyles;  // As StyleBuffer lays them out.
uniform usamplerBuffer moteLooks;  // Six texels to a Look.

// As in the enumeration Blend.
const int moteAdditive = 1, moteOneOne = 2, moteMultiply = 3, moteMultiplyAdd = 4, motePremultiplied = 5,
          moteOpaque = 6;

// With several samples to a pixel, its middle may lie outside a thin triangle. Amounts there could be anything, so they
// are taken at the centroid.
#ifdef VERTEX
#define MOTE_WAY out
#else
#define MOTE_WAY in
#endif
MOTE_WAY MoteFlow {
    centroid MOTE_WAY vec4 color;
    vec2 uv;
    centroid MOTE_WAY float presence;  // The fraction of the particle's opacity that the fades leave.
    centroid MOTE_WAY float clarity;
    centroid MOTE_WAY vec3 light;
    float depth;
    flat vec4 frame;  // In the atlas: corner and size.
    flat vec4 nextFrame;
    // The atlas pages of both frames, the coarsest level, and the next frame's weight. A still with fine alpha has -1 for
    // its next page.
    flat vec4 pages;
    flat vec4 remaps;
    flat vec4 texturing;  // The offset in x and y, and whether each wraps.
    flat vec4 shading;    // Blend mode, first texel of the ramp, dissolve, and which side of a face to leave out.
    flat vec4 amounts;    // Intensity, alpha cutoff, distortion in pixels, and softness in metres.
#ifdef MOTE_TRAILS
    float uvWeight;  // What uv.y has been multiplied by, so that it runs straight along a band that tapers.
#endif
#ifdef MOTE_MATERIAL
    vec3 place;  // In the camera's space.
    centroid MOTE_WAY vec3 normal;
    flat vec3 position;
    flat vec2 size;
    flat int look;
#endif
} moteFlow;

vec4 moteLook(int look, int texel) { return uintBitsToFloat(texelFetch(moteLooks, look * 6 + texel)); }

bool moteIsOrthographic() { return moteProjection[2][3] == 0.0; }

vec3 moteUnit(vec3 vector, vec3 otherwise) { return dot(vector, vector) > 1e-30 ? normalize(vector) : otherwise; }

vec3 moteTowardsEye(vec3 place) { return moteIsOrthographic() ? vec3(0, 0, 1) : moteUnit(-place, vec3(0, 0, 1)); }

Particle moteParticle(int look, vec3 position, vec2 size, vec4 color) {
    vec4 times = moteLook(look, 1);
    return Particle(position, moteLook(look, 4).xyz, size, color, times.z, times.w, times.x,
                    texelFetch(moteLooks, look * 6 + 4).w, moteLook(look, 5));
}

#ifdef VERTEX
uniform vec4 moteDepthPlane;  // In the camera's space.
uniform vec2 moteDepthRange;
uniform bool moteIsOverlay;

// What a vertex shader still needs of a style, after moteBegin.
struct MoteStyle {
    vec2 pivot;
    float leastSize;  // In metres, at this depth.
    bool isLit;
    bool isInRange;
};

// Fills in the flow for something at `middle`, in the camera's space, but for its colour, light, depth and uv.
MoteStyle moteBegin(int look, vec3 middle) {
    int first = int(texelFetch(moteLooks, look * 6).x) * 4;
    vec4 tables = texelFetch(moteStyles, first);
    vec4 geometry = texelFetch(moteStyles, first + 2);
    vec4 switches = texelFetch(moteStyles, first + 3);
    vec4 scaleAndOffset = moteLook(look, 0);
    vec2 frameAndDissolve = moteLook(look, 1).xy;
    float scale = scaleAndOffset.y;

    int frame = int(tables.x) + int(frameAndDissolve.x) % int(tables.y) * 2;
    int next = int(tables.x) + (int(frameAndDissolve.x) + 1) % int(tables.y) * 2;
    vec3 page = texelFetch(moteStyles, frame + 1).xyz;
    vec2 nextPage = texelFetch(moteStyles, next + 1).xy;
    moteFlow.frame = texelFetch(moteStyles, frame);
    moteFlow.nextFrame = texelFetch(moteStyles, next);
    moteFlow.pages = vec4(page.x, page.z != 0.0 ? -1.0 : nextPage.x, min(page.y, nextPage.y), fract(frameAndDissolve.x));

    float pixels =
        abs(moteProjection[1][1]) * moteViewport.w * 0.5 / (moteIsOrthographic() ? 1.0 : max(-middle.z, 1e-4));
    moteFlow.remaps = moteLook(look, 2);
    moteFlow.texturing = vec4(scaleAndOffset.zw, vec2(notEqual(scaleAndOffset.zw, vec2(0))) + vec2(switches.y, 0));
    moteFlow.shading = vec4(tables.w, tables.z, frameAndDissolve.y, 0);
    moteFlow.amounts = texelFetch(moteStyles, first + 1) * vec4(1, 1, scale * pixels, scale);
    moteFlow.presence = geometry.w > 0.0 && !moteIsOverlay ? clamp(-middle.z / geometry.w, 0.0, 1.0) : 1.0;
    moteFlow.clarity = moteClarity(middle);

    float depth = dot(moteDepthPlane, vec4(middle, 1));
    return MoteStyle(geometry.xy, geometry.z / pixels, switches.x != 0.0,
                     depth >= moteDepthRange.x && depth < moteDepthRange.y);
}

// Keeps a particle's total light the same when it is drawn `growth` times as large. An opaque particle can't be
// thinned, and would vanish.
void moteThin(float growth) {
    if (int(moteFlow.shading.x) != moteOpaque) moteFlow.presence /= growth;
}

void moteEnd(vec3 place, bool isShown) {
    moteFlow.depth = -place.z;
    gl_Position = isShown ? moteProjection * vec4(place, 1) : vec4(2, 2, 2, 1);
}
#endif
