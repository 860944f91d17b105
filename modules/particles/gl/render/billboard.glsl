// One instance is one Billboard: a quad, or with MOTE_MESH a mesh. With MOTE_STRIPS, strips.glsl fetches the Billboard,
// which may also be a piece of a ring.

#ifdef VERTEX
#ifdef MOTE_MESH
layout(location = 0) in vec3 moteMeshPosition;
layout(location = 1) in vec3 moteMeshNormal;
layout(location = 2) in vec2 moteMeshUv;
layout(location = 7) in vec4 moteMeshColor;
uniform float moteMeshHiddenSide;  // 1 for the front, -1 for the back, or 0.
uniform bool moteMeshRepeatsTexture;
uniform uint moteMeshCommand;
layout(location = 3) in vec4 motePlaceAndRotation;
layout(location = 4) in vec2 moteSize;
layout(location = 5) in uint moteColor;
layout(location = 6) in uint moteLookIndex;
#elif !defined(MOTE_STRIPS)
layout(location = 0) in vec4 motePlaceAndRotation;
layout(location = 1) in vec2 moteSize;
layout(location = 2) in uint moteColor;
layout(location = 3) in uint moteLookIndex;
#endif

// From the particle's own axes to the camera's.
vec3 moteTurned(vec3 vector, float rotation, vec4 orientation) {
    float angle = radians(mod(rotation, 360.0));
    vector.xy = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * vector.xy;
    if (orientation == vec4(0)) return vector;
    return mat3(moteView) *
           (vector + 2.0 * cross(orientation.xyz, cross(orientation.xyz, vector) + orientation.w * vector));
}

#ifdef MOTE_TRIMS
vec2 moteCornerOf(int number, MoteSetup setup, vec3 middle, vec2 size) {
    vec3 light = setup.style.isLit ? 2.0 * moteLightInPuff(middle, size.x * 0.5, vec3(0)) : vec3(1);
    float hidden = moteHiddenAlpha(setup, moteFlow.color.a, max(max(light.r, light.g), max(light.b, 1.0)));
    float slant = 1.0;
    if (setup.orientation != vec4(0)) {
        float reach = moteIsOrthographic() ? 0.0 : length(size * (abs(setup.style.pivot) + 0.5));
        float nearness = max(-middle.z, 1e-4) / (max(-middle.z, 1e-4) + reach);
        slant = abs(dot(moteTurned(vec3(0, 0, 1), 0.0, setup.orientation), moteTowardsEye(middle))) * nearness *
                nearness * nearness;
    }
    return moteTrimmed(number, setup, hidden, size * setup.pixels, slant);
}
#else
vec2 moteCornerOf(int number, MoteSetup setup, vec3 middle, vec2 size) { return vec2(number & 1, 1 - (number >> 1)); }
#endif

#if defined(MOTE_STRIPS) && defined(MOTE_SURFACES)
Vertex moteRingVertex(int number);
#endif

uniform float moteSnap;  // The side of a grid's cell in pixels, or 0.

// Pixel snapping: rounds a quad's size to whole cells of the grid, and puts its corners on the grid's.
void moteSnapQuad(inout vec3 middle, inout vec2 size, vec2 pivot, float pixels) {
    vec2 cells = max(floor(abs(size) * pixels / moteSnap + 0.5), 1.0) * sign(size);
    size = cells * moteSnap / pixels;
    vec2 perUnit = moteViewport.zw * 0.5 / moteSnap;
    vec2 flip = sign(vec2(moteProjection[0][0], moteProjection[1][1]));
    vec2 corner = ((moteProjection * vec4(middle, 1)).xy + 1.0) * perUnit - cells * (0.5 + pivot) * flip;
    middle.xy += inverse(mat2(moteProjection)) * ((floor(corner + 0.5) - corner) / perUnit);
}

// `number` is a quad's vertex, along its strip; or a ring's, with four to each segment.
void moteBillboard(MoteBillboard billboard, int number) {
    int look = int(billboard.look);
    vec3 middle = (moteView * vec4(billboard.position, 1)).xyz;
    MoteSetup setup = moteBegin(look, middle);
#if !defined(MOTE_MESH) && defined(MOTE_STRIPS) && defined(MOTE_SURFACES)
    bool snaps = moteSnap > 0.0 && moteSurface.geometry != moteKindRing;
#else
    bool snaps = moteSnap > 0.0;
#endif
    if (snaps) moteSnapQuad(middle, billboard.size, setup.style.pivot, setup.pixels);
    vec2 growth = max(setup.style.minPixels / setup.pixels / max(abs(billboard.size), 1e-12), 1.0);
    vec3 scale = (billboard.size * growth).xyx;
    bool isSolid = false;
    vec2 uvWeights = vec2(1);
#ifdef MOTE_SURFACES
    if (moteSurface.isDetailed) scale.z = moteDetail.depth * growth.x;
#endif
    float handedness = ((scale.x < 0.0) != (scale.y < 0.0)) != (scale.z < 0.0) ? -1.0 : 1.0;
    moteThin(growth.x * growth.y);
    moteFlow.color = moteColorOf(billboard.color);
#ifdef MOTE_MESH
    Vertex point = Vertex(moteMeshPosition, moteUnit(moteMeshNormal, vec3(0, 0, 1)), moteMeshUv);
    isSolid = true;
    if (moteMeshRepeatsTexture) moteFlow.texturing.zw = vec2(1);
    // The far side of a see-through solid would come before or after the near one, by the order of its triangles.
    moteFlow.shading.w = moteMeshHiddenSide * handedness;
#else
    vec2 uv = moteCornerOf(number, setup, middle, abs(scale.xy));
    Vertex point = Vertex(vec3(uv.x - 0.5, 0.5 - uv.y, 0), vec3(0, 0, 1), uv);
#endif
#if defined(MOTE_STRIPS) && defined(MOTE_SURFACES)
    if (moteSurface.geometry == moteKindRing) {
        point = moteRingVertex(number);
        // An hourglass has no one perspective that fits it.
        uvWeights.x = moteDetail.ring.x * moteDetail.ring.y < 0.0 ? 1.0 : max(length(point.position.xy), 1e-6);
        isSolid = true;
    }
#endif
#ifdef MOTE_VERTEX_HOOK
    mat3 axes = mat3(moteTurned(vec3(1, 0, 0), billboard.rotation, setup.orientation),
                     moteTurned(vec3(0, 1, 0), billboard.rotation, setup.orientation),
                     moteTurned(vec3(0, 0, 1), billboard.rotation, setup.orientation));
    moteToCamera = moteTowardsEye(middle) * axes;
    vertex(moteParticle(look, billboard.position, billboard.size, moteFlow.color), point);
#endif
#ifdef MOTE_MESH
    moteFlow.color *= moteMeshColor;
#endif
    vec3 place = middle + moteTurned((point.position - vec3(setup.style.pivot, 0)) * scale, billboard.rotation,
                                     setup.orientation);
    moteFlow.uv = point.uv * uvWeights;
#ifdef MOTE_STRIPS
    moteFlow.uvWeights = uvWeights;
#endif
    moteFlow.light = vec3(1);
    // A normal is divided by each scale. This product is proportional to that, and also works where a scale is 0.
    vec3 normal = point.normal * scale.yzx * scale.zxy * handedness;
    normal /= max(max(abs(normal.x), abs(normal.y)), max(abs(normal.z), 1e-30));
    normal = moteUnit(moteTurned(normal, billboard.rotation, setup.orientation), vec3(0, 0, 1));
    if (setup.style.isLit && isSolid) {
        bool showsBack = moteFlow.shading.w != -handedness && dot(normal, moteTowardsEye(place)) < 0.0;
        moteFlow.light = moteLightOnSurface(place, showsBack ? -normal : normal);
    } else if (setup.style.isLit) {
        vec3 side = moteTurned(point.position * scale, billboard.rotation, setup.orientation);
#ifdef MOTE_TRIMS
        // A trimmed vertex gets what interpolating between the corners would give there.
        vec3 way = side / max(0.5 * length(scale.xy), 1e-15);
#else
        vec3 way = moteUnit(side, vec3(0));
#endif
        moteFlow.light = moteLightInPuff(place - side, abs(scale.x) * 0.5, way);
    }
#ifdef MOTE_NORMALS
    moteFlow.normal = normal;
#endif
#ifdef MOTE_MATERIAL
    moteFlow.position = billboard.position;
    moteFlow.size = billboard.size;
    moteFlow.look = look;
#endif
    moteEnd(place, setup.isShown);
}

#ifndef MOTE_STRIPS
void main() {
#ifdef MOTE_MESH
    uint command = moteMeshCommand;
#else
    uint command = uint(gl_VertexID) / moteVerticesPerCommand;
#endif
    MoteBillboard billboard =
        MoteBillboard(motePlaceAndRotation.xyz, motePlaceAndRotation.w, moteSize, moteColor, moteLookIndex);
    if (moteIsIndirect)
        billboard = moteSortedBillboard(moteOfCommand(command, moteCommand.start) + uint(gl_InstanceID));
    moteBillboard(billboard, gl_VertexID % int(moteVerticesPerCommand));
}
#endif
#endif
