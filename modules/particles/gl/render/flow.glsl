// What the two stages of every particle program share.

uniform mat4 moteView;
uniform mat4 moteProjection;
uniform vec4 moteViewport;
uniform uint moteLooksAt;  // The styles come before the looks, as DrawTables lays them out.
uniform bool moteIsLinear;

// With multisampling, a pixel's centre may lie outside a thin triangle. Values extrapolated to there could be anything,
// so they are taken at the centroid.
#ifdef VERTEX
#define MOTE_WAY out
#else
#define MOTE_WAY in
#endif
#if defined(MOTE_MATERIAL) || defined(MOTE_SURFACES)
#define MOTE_NORMALS
#endif

MOTE_WAY MoteFlow {
    centroid MOTE_WAY vec4 color;
    vec2 uv;
    centroid MOTE_WAY float presence;  // The fraction of the particle's opacity that the fades leave.
    centroid MOTE_WAY float clarity;  // The fraction that the fog leaves.
    centroid MOTE_WAY vec3 light;
    float depth;
    flat vec4 frame;  // In the atlas: corner and size.
    flat vec4 nextFrame;
    // The atlas pages of both frames, the coarsest level, and the next frame's weight. A still with fine alpha has -1
    // for its next page.
    flat vec4 pages;
    flat vec4 remaps;
    flat vec4 texturing;  // The offset in x and y, and whether each wraps.
    flat vec4 shading;    // Blend mode, first word of the ramp, dissolve, and which side of a face to leave out.
    flat vec4 amounts;    // Intensity, alpha cutoff, distortion in pixels, and softness in metres.
#ifdef MOTE_STRIPS
    vec2 uvWeights;  // What uv has been multiplied by, so that it runs straight across a strip that tapers.
#endif
#ifdef MOTE_SURFACES
    flat uvec2 surface;  // Where the surface and the detail are, or 0.
    centroid MOTE_WAY float dissolve;
#endif
#ifdef MOTE_NORMALS
    vec3 place;  // In the camera's space.
    centroid MOTE_WAY vec3 normal;
#endif
#ifdef MOTE_SHADOWS
    centroid MOTE_WAY vec3 shadowable;  // The part of `light` that a shadow takes away.
    vec4 inShadowMap;
#endif
#ifdef MOTE_MATERIAL
    flat vec3 position;
    flat vec2 size;
    flat int look;
#endif
}
moteFlow;

MoteLook moteLookAt(int look) { return moteReadLook(moteLooksAt + uint(look) * moteLookWords); }

bool moteIsOrthographic() { return moteProjection[2][3] == 0.0; }

vec3 moteUnit(vec3 vector, vec3 otherwise) { return dot(vector, vector) > 1e-30 ? normalize(vector) : otherwise; }

uniform vec3 moteTowardsFarEye;  // An orthographic camera's line of sight, backwards.

vec3 moteTowardsEye(vec3 place) { return moteIsOrthographic() ? moteTowardsFarEye : moteUnit(-place, vec3(0, 0, 1)); }

vec3 moteCameraPosition() { return -moteView[3].xyz * mat3(moteView); }

#ifdef MOTE_SURFACES
MoteSurface moteSurface = moteBlankSurface;
MoteLookDetail moteDetail = moteBlankLookDetail;

void moteEnterSurface(uvec2 places) {
    moteSurface = moteBlankSurface;
    moteSurface.wrap = -1;
    moteDetail.intensity = 1.0;
    moteDetail.uvTiling = vec2(1);
    if (places.x != 0u) moteSurface = moteReadSurface(places.x);
    if (places.y != 0u) moteDetail = moteReadLookDetail(places.y);
}
#endif

Particle moteParticle(int look, vec3 position, vec2 size, vec4 color) {
    MoteLook own = moteLookAt(look);
    return Particle(position, own.velocity, size, color, own.age, own.life, own.frame, own.id, own.custom);
}

#ifdef VERTEX
uniform vec4 moteDepthPlane;  // In the camera's space.
uniform vec2 moteDepthRange;
uniform bool moteFadesNear;
uniform float moteNearestDepth;

// Writing the clip distances saves asking the driver whether the host has any switched on.
out float gl_ClipDistance[8];

// A draw of what the GPU has sorted reads its command, and its billboards through their sorted indices.
uniform bool moteIsIndirect;
uniform usamplerBuffer moteOrder;

uint moteOfCommand(uint command, uint member) {
    return texelFetch(moteOrder, int(moteFirstCommand + command * moteCommandSize + member)).x;
}

MoteBillboard moteSortedBillboard(uint place) {
    return moteReadBillboard(texelFetch(moteOrder, int(place)).x * moteBillboardWords);
}

vec4 moteColorOf(uint bytes) { return vec4((uvec4(bytes) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0; }

// What a vertex shader still needs after moteBegin.
struct MoteSetup {
    MoteStyle style;
    vec4 orientation;
    uvec2 frames;  // Where this frame's record is, and the next one's.
    float pixels;  // To a metre, at this depth.
    bool isShown;
};

// Fills in `moteFlow` for something at `middle`, in the camera's space, all but its colour, light, depth and uv.
MoteSetup moteBegin(int lookIndex, vec3 middle) {
    MoteLook look = moteLookAt(lookIndex);
    MoteStyle style = moteReadStyle(look.style * moteStyleWords);
    uvec2 frames = style.framesAt + (uint(look.frame) + uvec2(0, 1)) % max(style.frameCount, 1u) *
                                        (moteFrameWords + moteOutlineLevels * moteOutlineCount);
    MoteFrame frame = moteReadFrame(frames.x);
    MoteFrame next = moteReadFrame(frames.y);
    moteFlow.frame = frame.rect;
    moteFlow.nextFrame = next.rect;
    moteFlow.pages = vec4(frame.page, frame.hasFineAlpha ? -1.0 : next.page,
                          min(frame.coarsestLevel, next.coarsestLevel), fract(look.frame));

    float pixels =
        abs(moteProjection[1][1]) * moteViewport.w * 0.5 / (moteIsOrthographic() ? 1.0 : max(-middle.z, 1e-4));
    moteFlow.remaps = look.remaps;
    moteFlow.texturing = vec4(look.uvOffset, vec2(notEqual(look.uvOffset, vec2(0))) + vec2(style.wrapsU, 0));
    moteFlow.shading = vec4(style.blend, style.rampAt, look.dissolve, 0);
    moteFlow.amounts =
        vec4(style.intensity, style.alphaCutoff, style.distortion * (look.scale * pixels), style.soft * look.scale);
    moteFlow.presence = style.nearFade > 0.0 && moteFadesNear ? clamp(-middle.z / style.nearFade, 0.0, 1.0) : 1.0;
    moteFlow.clarity = moteClarity(middle);
#ifdef MOTE_SURFACES
    bool isDetailed = style.surfaceAt != 0u && moteReadSurface(style.surfaceAt).isDetailed;
    moteFlow.surface = uvec2(style.surfaceAt, isDetailed ? moteLooksAt + uint(lookIndex + 1) * moteLookWords : 0u);
    moteEnterSurface(moteFlow.surface);
    moteFlow.dissolve = look.dissolve;
    moteFlow.amounts.x *= moteDetail.intensity;
#endif

    float depth = dot(moteDepthPlane, vec4(middle, 1));
    bool isInTable = moteLooksAt + uint(lookIndex + 1) * moteLookWords <= uint(textureSize(moteLooks));
    return MoteSetup(style, look.orientation, frames, pixels,
                     isInTable && depth >= moteDepthRange.x && depth < moteDepthRange.y);
}

// Keeps a particle's total light the same when it is drawn `growth` times as large. An opaque particle can't be
// thinned, and would vanish.
void moteThin(float growth) {
    if (int(moteFlow.shading.x) != moteBlendOpaque) moteFlow.presence /= growth;
}

void moteEnd(vec3 place, bool isShown) {
    moteFlow.depth = -place.z;
    gl_Position = isShown ? moteProjection * vec4(place, 1) : vec4(2, 2, 2, 1);
#ifdef MOTE_NORMALS
    moteFlow.place = place;
#endif
#ifdef MOTE_SHADOWS
    moteFlow.shadowable = moteShadowable;
    moteFlow.inShadowMap = moteInShadowMap(moteShadowNormal == vec3(0) ? place : moteShadowPoint, moteShadowNormal);
#endif
#ifdef MOTE_SURFACES
    if (moteSurface.ignoresDepth) gl_Position.z = moteNearestDepth * gl_Position.w;
#endif
    for (int k = 0; k < 8; k++) gl_ClipDistance[k] = 1.0;
}
#endif
