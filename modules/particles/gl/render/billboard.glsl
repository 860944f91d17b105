// One instance is one Billboard: a quad, or with MOTE_MESH a mesh. With MOTE_TRAILS, trail.glsl fetches the Billboard.

#ifdef VERTEX
#ifdef MOTE_MESH
layout(location = 0) in vec3 moteMeshPosition;
layout(location = 1) in vec3 moteMeshNormal;
layout(location = 2) in vec2 moteMeshUv;
uniform bool moteMeshIsClosed;
uniform bool moteMeshRepeatsTexture;
layout(location = 3) in vec4 motePlaceAndRotation;
layout(location = 4) in vec2 moteSize;
layout(location = 5) in vec4 moteColor;
layout(location = 6) in uint moteLookIndex;
#elif defined(MOTE_TRAILS)
vec4 motePlaceAndRotation = vec4(0);
vec2 moteSize = vec2(0);
vec4 moteColor = vec4(0);
uint moteLookIndex = 0u;
#else
layout(location = 0) in vec4 motePlaceAndRotation;
layout(location = 1) in vec2 moteSize;
layout(location = 2) in vec4 moteColor;
layout(location = 3) in uint moteLookIndex;
#endif

// From the particle's own axes to the camera's.
vec3 moteTurned(vec3 vector, vec4 orientation) {
    float angle = radians(mod(motePlaceAndRotation.w, 360.0));
    vector.xy = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * vector.xy;
    if (orientation == vec4(0)) return vector;
    return mat3(moteView) * (vector + 2.0 * cross(orientation.xyz, cross(orientation.xyz, vector) + orientation.w * vector));
}

void moteBillboard() {
    int look = int(moteLookIndex);
    vec3 middle = (moteView * vec4(motePlaceAndRotation.xyz, 1)).xyz;
    MoteStyle style = moteBegin(look, middle);
#ifdef MOTE_MESH
    Vertex point = Vertex(moteMeshPosition, moteUnit(moteMeshNormal, vec3(0, 0, 1)), moteMeshUv);
    if (moteMeshRepeatsTexture) moteFlow.texturing.zw = vec2(1);
    // The far side of a see-through solid would come before or after the near one, by the order of its triangles.
    if (moteMeshIsClosed) moteFlow.shading.w = moteSize.y < 0.0 ? 1.0 : -1.0;
#else
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    Vertex point = Vertex(vec3(corner - 0.5, 0), vec3(0, 0, 1), vec2(corner.x, 1.0 - corner.y));
#endif
#ifdef MOTE_VERTEX_HOOK
    vertex(moteParticle(look, motePlaceAndRotation.xyz, moteSize, moteColor), point);
#endif

    vec2 growth = max(style.leastSize / max(abs(moteSize), 1e-12), 1.0);
    vec3 scale = (moteSize * growth).xyx;
    vec4 orientation = moteLook(look, 3);
    vec3 place = middle + moteTurned((point.position - vec3(style.pivot, 0)) * scale, orientation);
    moteThin(growth.x * growth.y);
    moteFlow.color = moteColor;
    moteFlow.uv = point.uv;
    moteFlow.light = vec3(1);
#if defined(MOTE_MESH) || defined(MOTE_MATERIAL)
    vec3 normal = moteUnit(moteTurned(point.normal * scale.yxy * sign(scale.x * scale.y), orientation), vec3(0, 0, 1));
#endif
    if (style.isLit) {
#ifdef MOTE_MESH
        bool showsBack = !moteMeshIsClosed && dot(normal, moteTowardsEye(place)) < 0.0;
        moteFlow.light = moteLightOnSurface(place, showsBack ? -normal : normal);
#else
        vec3 side = moteTurned(point.position * scale, orientation);
        moteFlow.light = moteLightInPuff(place - side, abs(scale.x) * 0.5, moteUnit(side, vec3(0)));
#endif
    }
#ifdef MOTE_MATERIAL
    moteFlow.place = place;
    moteFlow.normal = normal;
    moteFlow.position = motePlaceAndRotation.xyz;
    moteFlow.size = moteSize;
    moteFlow.look = look;
#endif
    moteEnd(place, style.isInRange);
}

#ifndef MOTE_TRAILS
void main() { moteBillboard(); }
#endif
#endif
