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

in vec3 place;
in vec3 facing;

out vec4 result;

void main() {
    vec3 ofTriangle = cross(dFdx(place), dFdy(place));
    vec3 normal = normalize(dot(facing, facing) > 0.0 ? faceforward(facing, -ofTriangle, facing) : ofTriangle);
    result = vec4(mix(moteFog.rgb, color * moteLightOnSurface(place, normal) + glow, moteClarity(place)), 1);
}
#endif
