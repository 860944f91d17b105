// Lights and fog, in the camera's space and in linear light.

uniform vec3 moteAmbient;
uniform int moteLightCount;
uniform vec4 moteLightPlaces[16];  // With w = 0, the way towards a directional one.
uniform vec4 moteLightColors[16];  // With the radius in w.
uniform vec4 moteFog;              // With the distance in w.

// What a matte surface gets. A light that is wide for its distance reaches round the edge.
vec3 moteLightOnSurface(vec3 place, vec3 normal) {
    vec3 sum = moteAmbient;
    for (int i = 0; i < moteLightCount; i++) {
        vec3 toLight = moteLightPlaces[i].xyz - place * moteLightPlaces[i].w;
        float radius = moteLightColors[i].w;
        float square = max(dot(toLight, toLight) + radius * radius, 0.01);
        sum += moteLightColors[i].rgb * clamp((dot(normal, toLight) + 0.5 * radius) * inversesqrt(square), 0.0, 1.0) / square;
    }
    return sum;
}

// What a puff gets, which scatters light from any side: half of it in its middle, and more on the `side` facing it.
vec3 moteLightInPuff(vec3 middle, float radius, vec3 side) {
    vec3 sum = moteAmbient;
    for (int i = 0; i < moteLightCount; i++) {
        vec3 toLight = moteLightPlaces[i].xyz - middle * moteLightPlaces[i].w;
        vec2 radii = vec2(moteLightColors[i].w, radius * moteLightPlaces[i].w);
        float square = max(dot(toLight, toLight) + dot(radii, radii), 0.01);
        sum += moteLightColors[i].rgb * (0.5 + 0.5 * dot(side, toLight) * inversesqrt(square)) / square;
    }
    return sum;
}

// The fraction of the light from `place` that comes through the fog.
float moteClarity(vec3 place) { return moteFog.w > 0.0 ? exp2(-dot(place, place) / (moteFog.w * moteFog.w)) : 1.0; }
