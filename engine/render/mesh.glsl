// Matte surfaces in linear light.

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

uniform mat4 model;
uniform mat4 view;
uniform mat4 projection;

out vec3 place;  // All in the camera's space.
out vec3 facing;

void main() {
    mat4 modelView = view * model;
    place = (modelView * vec4(position, 1)).xyz;
    facing = transpose(inverse(mat3(modelView))) * normal;
    gl_Position = projection * vec4(place, 1);
}
#endif

#ifdef FRAGMENT
uniform vec3 color;
uniform vec3 glow;
uniform vec3 ambient;
uniform vec3 background;
uniform float fogDistance;
uniform int lightCount;
uniform vec4 lightPlaces[8];  // With w = 0, the way towards a directional one.
uniform vec4 lightColors[8];

in vec3 place;
in vec3 facing;

out vec4 result;

void main() {
    vec3 ofTriangle = cross(dFdx(place), dFdy(place));
    vec3 normal = normalize(dot(facing, facing) > 0.0 ? faceforward(facing, -ofTriangle, facing) : ofTriangle);
    vec3 light = ambient;
    for (int i = 0; i < lightCount; i++) {
        vec3 toLight = lightPlaces[i].xyz - place * lightPlaces[i].w;
        float distanceSquared = max(dot(toLight, toLight), 0.01);
        light += lightColors[i].rgb * max(dot(normal, toLight), 0.0) * inversesqrt(distanceSquared) / distanceSquared;
    }
    float clarity = fogDistance > 0.0 ? exp2(-dot(place, place) / (fogDistance * fogDistance)) : 1.0;
    result = vec4(mix(background, color * light + glow, clarity), 1);
}
#endif
