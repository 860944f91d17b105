// Meshes and models in linear light. TEXTURED adds a base colour texture, and PHYSICAL the rest of glTF's material.

#ifdef VERTEX
#define WAY out
#else
#define WAY in
#endif

WAY Flow {
    vec3 place;  // In the camera's space, like the normal.
    vec3 normal;
    centroid WAY vec4 color;
    flat vec3 glow;
    vec2 uv;
}
flow;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 7) in vec4 vertexColor;
// The members of MeshInstance.
layout(location = 8) in mat3x4 rows;
layout(location = 11) in vec4 color;
layout(location = 12) in vec4 glowAndFirstJoint;
layout(location = 13) in vec2 tiling;

uniform mat4 view;
uniform mat4 projection;

#ifdef SKINNED
layout(location = 3) in uvec4 joints;
layout(location = 4) in vec4 weights;
uniform usamplerBuffer jointRows;

mat3x4 jointAt(uint joint) {
    int at = 3 * (int(glowAndFirstJoint.w) + int(joint));
    return mat3x4(uintBitsToFloat(texelFetch(jointRows, at)), uintBitsToFloat(texelFetch(jointRows, at + 1)),
                  uintBitsToFloat(texelFetch(jointRows, at + 2)));
}
#endif

void main() {
    mat4 modelView = view * mat4(transpose(rows));
#ifdef SKINNED
    modelView *= mat4(transpose(jointAt(joints.x) * weights.x + jointAt(joints.y) * weights.y +
                                jointAt(joints.z) * weights.z + jointAt(joints.w) * weights.w));
#endif
    mat3 axes = mat3(modelView);
    flow.place = (modelView * vec4(position, 1)).xyz;
    // This matrix is proportional to the inverse transpose. The fragment stage flips the normal to the visible side.
    flow.normal = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * normal;
    flow.normal /= max(max(abs(flow.normal.x), abs(flow.normal.y)), max(abs(flow.normal.z), 1e-30));
    flow.normal *= inversesqrt(max(dot(flow.normal, flow.normal), 1.0));
    vec3 srgb = max(vertexColor.rgb, 0.0);
    flow.color = color * vec4(mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb)), vertexColor.a);
    flow.glow = glowAndFirstJoint.rgb;
    flow.uv = uv * tiling;
    gl_Position = projection * vec4(flow.place, 1);
}
#endif

#ifdef FRAGMENT
uniform sampler2D colorMap;
uniform float alphaCutoff;
uniform bool isUnlit;

out vec4 result;

#ifdef PHYSICAL
uniform sampler2D emissiveMap;
uniform sampler2D normalMap;
uniform sampler2D metallicRoughnessMap;
uniform vec3 emissive;
uniform vec2 metallicRoughness;
uniform float normalScale;  // 0 without a normal map.
uniform vec3 worldUp;

// Applies the normal map, with tangents from screen-space derivatives. The map's green points up in its image, where v
// falls.
vec3 bumped(vec3 normal) {
    vec3 alongX = cross(dFdy(flow.place), normal), alongY = cross(normal, dFdx(flow.place));
    float side = dot(dFdx(flow.place), alongX) < 0.0 ? -1.0 : 1.0;
    vec3 right = side * (alongX * dFdx(flow.uv.x) + alongY * dFdy(flow.uv.x));
    vec3 up = -side * (alongX * dFdx(flow.uv.y) + alongY * dFdy(flow.uv.y));
    vec3 texel = texture(normalMap, flow.uv).xyz * 2.0 - 1.0;
    vec3 slope = right * (texel.x * inversesqrt(max(dot(right, right), 1e-36))) + up * (texel.y * inversesqrt(max(dot(up, up), 1e-36)));
    return normalize(slope * normalScale + normal * max(texel.z, 0.01));
}

// The glTF specification's BRDF, times pi, since a light of 1 makes white white.
vec3 physicalLight(vec3 base, vec3 normal, float sunlight) {
    vec2 factors = metallicRoughness * texture(metallicRoughnessMap, flow.uv).bg;
    vec3 diffuse = base * (1.0 - factors.x);
    vec3 mirror = mix(vec3(0.04), base, factors.x);
    float alpha2 = pow(max(factors.y, 0.1), 4.0);
    vec3 toEye = normalize(-flow.place);
    float cosEye = max(dot(normal, toEye), 1e-3);
    // With no surroundings to reflect, the ambient light stands in as a sky that is brighter than the ground.
    float sky = 1.0 + (1.0 - factors.y) * clamp(3.0 * dot(reflect(-toEye, normal), worldUp), -0.7, 0.9);
    vec3 sum = moteAmbient * (diffuse * 0.96 + mix(mirror, vec3(1), pow(1.0 - min(cosEye, 1.0), 5.0) * (1.0 - factors.y)) * sky);
    for (int i = 0; i < moteLightCount; i++) {
        vec3 toLight = moteLightPlaces[i].xyz - flow.place * moteLightPlaces[i].w;
        float radius = moteLightColors[i].w;
        float square = max(dot(toLight, toLight) + radius * radius, 0.01);
        float cosLight = clamp((dot(normal, toLight) + 0.5 * radius) * inversesqrt(square), 0.0, 1.0);
        vec3 halfway = normalize(normalize(toLight + 1e-12) + toEye + 1e-6);
        float spread = pow(max(dot(normal, halfway), 0.0), 2.0) * (alpha2 - 1.0) + 1.0;
        float visible = 1.0 / ((cosLight + sqrt(mix(cosLight * cosLight, 1.0, alpha2))) * (cosEye + sqrt(mix(cosEye * cosEye, 1.0, alpha2))));
        float grazing = pow(clamp(1.0 - dot(toEye, halfway), 0.0, 1.0), 5.0);
        sum += (diffuse * 0.96 * (1.0 - grazing) + mix(mirror, vec3(1), grazing) * min(alpha2 / (spread * spread) * visible, 100.0)) *
               moteLightArriving(i, toLight, square) * (cosLight * (i == 0 ? sunlight : 1.0));
    }
    return sum + emissive * texture(emissiveMap, flow.uv).rgb;
}
#endif

void main() {
    vec4 base = flow.color;
#ifdef TEXTURED
    base *= texture(colorMap, flow.uv);
#endif
#ifdef DEPTH_ONLY
    result = base;
#else
    vec3 ofTriangle = cross(dFdx(flow.place), dFdy(flow.place));
    vec3 normal = normalize(dot(flow.normal, flow.normal) > 0.0 ? faceforward(flow.normal, -ofTriangle, flow.normal) : ofTriangle);
    float shadow = 0.0;
#ifdef MOTE_SHADOWS
    shadow = moteShadowAt(moteInShadowMap(flow.place, normal));
#endif
#ifdef PHYSICAL
    vec3 lit = physicalLight(base.rgb, bumped(normal), 1.0 - shadow);
#else
    vec3 light = moteLightOnSurface(flow.place, normal);
#ifdef MOTE_SHADOWS
    light -= moteShadowable * shadow;
#endif
    vec3 lit = isUnlit ? base.rgb : base.rgb * light;
#endif
    result = vec4(mix(moteFog.rgb, lit + flow.glow, moteClarity(flow.place)), 1);
#endif
#ifdef MASKED
    if (base.a < alphaCutoff) discard;
#endif
}
#endif
