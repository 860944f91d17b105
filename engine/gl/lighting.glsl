// Lights, shadows and fog, in the camera's space and in linear light.

uniform vec3 moteAmbient;
uniform int moteLightCount;
uniform vec4 moteLightPlaces[16];  // With w = 0, the direction towards a directional light.
uniform vec4 moteLightColors[16];  // With the radius in w.
// The dot product with (direction to the light, 1) says how far inside the cone a point is.
uniform vec4 moteLightCones[16];
uniform vec4 moteFog;              // With the distance in w.

#ifdef MOTE_SHADOWS
// The light with shadows is the first.
uniform sampler2DShadow moteShadowMap;
uniform mat4 moteShadowTransform;
// In metres: the whole map's width, or in perspective its width one metre from the light.
uniform float moteShadowWidth;

// What the last call of moteLightOnSurface or moteLightInPuff got from the light with shadows, and for which surface.
vec3 moteShadowable = vec3(0);
vec3 moteShadowPoint = vec3(0);
vec3 moteShadowNormal = vec3(0);

// A point's position in the shadow map. The point is lifted off its surface by as much as the filter would reach below
// it.
vec4 moteInShadowMap(vec3 place, vec3 normal) {
    float texel = moteShadowWidth * abs((moteShadowTransform * vec4(place, 1)).w) / float(textureSize(moteShadowMap, 0).x);
    vec3 toLight = normalize(moteLightPlaces[0].xyz - place * moteLightPlaces[0].w + 1e-12);
    return moteShadowTransform * vec4(place + (toLight + normal * (2.8 * length(cross(normal, toLight)))) * texel, 1);
}

// The fraction of the light that is blocked. Shadows fade out at the map's edges.
float moteShadowAt(vec4 inMap) {
    vec3 at = inMap.xyz / max(inMap.w, 1e-9);
    vec2 texel = 1.0 / vec2(textureSize(moteShadowMap, 0));
    float lit = 0.0;
    for (int i = 0; i < 9; i++)
        lit += textureLod(moteShadowMap, at * 0.5 + 0.5 + vec3(vec2(i % 3 - 1, i / 3 - 1) * texel, 0), 0.0);
    return (1.0 - lit / 9.0) * clamp((1.0 - max(abs(at.x), abs(at.y))) * 20.0, 0.0, 1.0) * step(abs(at.z), 1.0);
}
#endif

// The light that arrives from light `i`. `toLight` points at that light, and `square` is its distance squared.
vec3 moteLightArriving(int i, vec3 toLight, float square) {
    float cone = clamp(dot(moteLightCones[i].xyz, toLight) * inversesqrt(max(dot(toLight, toLight), 1e-12)) + moteLightCones[i].w, 0.0, 1.0);
    return moteLightColors[i].rgb * (cone * cone * (3.0 - 2.0 * cone) / square);
}

// The light on a matte surface. A light that is wide for its distance wraps round the surface's edge.
vec3 moteLightOnSurface(vec3 place, vec3 normal) {
    vec3 sum = moteAmbient;
    for (int i = 0; i < moteLightCount; i++) {
        vec3 toLight = moteLightPlaces[i].xyz - place * moteLightPlaces[i].w;
        float radius = moteLightColors[i].w;
        float square = max(dot(toLight, toLight) + radius * radius, 0.01);
        vec3 own = moteLightArriving(i, toLight, square) * clamp((dot(normal, toLight) + 0.5 * radius) * inversesqrt(square), 0.0, 1.0);
        sum += own;
#ifdef MOTE_SHADOWS
        if (i == 0) moteShadowable = own;
        moteShadowPoint = place;
        moteShadowNormal = normal;
#endif
    }
    return sum;
}

// The light on a puff of smoke, which scatters from any side: half at its middle, and more where `side` faces the
// light.
vec3 moteLightInPuff(vec3 middle, float radius, vec3 side) {
    vec3 sum = moteAmbient;
    for (int i = 0; i < moteLightCount; i++) {
        vec3 toLight = moteLightPlaces[i].xyz - middle * moteLightPlaces[i].w;
        vec2 radii = vec2(moteLightColors[i].w, radius * moteLightPlaces[i].w);
        float square = max(dot(toLight, toLight) + dot(radii, radii), 0.01);
        vec3 own = moteLightArriving(i, toLight, square) * (0.5 + 0.5 * dot(side, toLight) * inversesqrt(square));
        sum += own;
#ifdef MOTE_SHADOWS
        if (i == 0) moteShadowable = own;
        moteShadowNormal = vec3(0);
#endif
    }
    return sum;
}

// The fraction of the light from `place` that comes through the fog.
float moteClarity(vec3 place) { return moteFog.w > 0.0 ? exp2(-dot(place, place) / (moteFog.w * moteFog.w)) : 1.0; }
