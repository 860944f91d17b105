// From linear light to the screen. SHRINK and SPREAD are bloom's downsampling and upsampling; with neither, this is the
// final pass.

#ifdef VERTEX
out vec2 uv;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0, 1);
}
#endif

#ifdef FRAGMENT
uniform sampler2D source;
uniform float exposure;

in vec2 uv;
out vec4 result;

// A half float overflows to infinity, which would spread as black.
vec3 lightAt(vec2 texels) { return min(texture(source, uv + texels / vec2(textureSize(source, 0))).rgb, 60000.0); }

vec3 corners(float reach) {
    return lightAt(vec2(-reach, -reach)) + lightAt(vec2(reach, -reach)) + lightAt(vec2(-reach, reach)) + lightAt(vec2(reach));
}

#if defined(SHRINK)
uniform bool isFirst;

void main() {
    vec3 light = (lightAt(vec2(0)) * 4.0 + corners(1.0)) / 8.0;
    if (isFirst) {
        light *= exposure;
        float brightest = max(light.r, max(light.g, light.b));
        light *= max(brightest - 1.0, 0.0) / max(brightest, 1e-4);
    }
    result = vec4(light, 1);
}
#elif defined(SPREAD)
void main() {
    vec3 sides = lightAt(vec2(-1, 0)) + lightAt(vec2(1, 0)) + lightAt(vec2(0, -1)) + lightAt(vec2(0, 1));
    result = vec4((sides + corners(0.5) * 2.0) / 12.0, 1);
}
#else
uniform sampler2D glow;
uniform float bloom;
uniform bool isOpaque;

// Leaves dim colours alone and eases each channel towards 1, so that bright orange passes through yellow to white.
vec3 toneMap(vec3 light) {
    const float knee = 0.6;
    vec3 over = max(light - knee, 0.0);
    return min(light, knee) + (1.0 - knee) * over / (over + 1.0 - knee);
}

void main() {
    vec3 light = max(lightAt(vec2(0)) * exposure + min(texture(glow, uv).rgb, 60000.0) * bloom, 0.0);
    // Additive light over a transparent background needs some alpha to carry it.
    float alpha = isOpaque ? 1.0 : min(max(texture(source, uv).a, max(light.r, max(light.g, light.b))), 1.0);
    light = toneMap(light / max(alpha, 1e-4));
    vec3 srgb = mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
    // The dither is less than half a step, so that gradients lose their bands and flat colours stay as they are.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    result = vec4(srgb + dither * 0.85 / 255.0, 1) * alpha;
}
#endif
#endif
