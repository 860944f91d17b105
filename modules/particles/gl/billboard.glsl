// One instance is one billboard. Dual-source blending gives `added + destination * kept`, so that particles of every
// blend mode share one draw and one order.

uniform bool isLinear;

vec3 toTarget(vec3 srgb) {
    return isLinear ? mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb)) : srgb;
}

#ifdef VERTEX
layout(location = 0) in vec4 placeAndRotation;
layout(location = 1) in vec2 size;
layout(location = 2) in vec4 color;
layout(location = 3) in uint style;

uniform mat4 view;
uniform mat4 projection;
uniform samplerBuffer styles;  // Two texels each: the atlas rectangle; and page, coarsest level, intensity, cover.

out vec2 texel;
flat out vec4 rectangle;
flat out vec4 details;
flat out vec4 tint;

void main() {
    rectangle = texelFetch(styles, int(style) * 2);
    details = texelFetch(styles, int(style) * 2 + 1);
    tint = vec4(toTarget(color.rgb) * details.z, color.a);

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    texel = vec2(corner.x, 1.0 - corner.y) * rectangle.zw;
    float angle = radians(mod(placeAndRotation.w, 360.0));
    vec2 offset = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * ((corner - 0.5) * size);
    gl_Position = projection * (view * vec4(placeAndRotation.xyz, 1) + vec4(offset, 0, 0));
}
#endif

#ifdef FRAGMENT
uniform sampler2DArray atlas;

in vec2 texel;
flat in vec4 rectangle;
flat in vec4 details;
flat in vec4 tint;

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 kept;

// Stays half a texel of the coarser level inside the picture, so that no neighbour bleeds in.
vec4 sampleAtlas() {
    vec2 across = dFdx(texel);
    vec2 down = dFdy(texel);
    // By area, and never from fewer than 4 x 4 texels: the usual choice would blur a thin streak into a solid bar.
    float area = abs(across.x * down.y - across.y * down.x);
    float level = clamp(0.5 * log2(max(area, 1e-6)), 0.0, max(details.y - 2.0, 0.0));
    vec2 margin = vec2(exp2(ceil(level)) * 0.5);
    vec2 inside = max(min(texel, rectangle.zw - margin), margin);
    return textureLod(atlas, vec3((rectangle.xy + inside) / vec2(textureSize(atlas, 0).xy), details.x), level);
}

void main() {
    vec4 picture = sampleAtlas();
    float alpha = picture.a * tint.a;
    float cover = alpha * details.w;
    added = vec4(toTarget(picture.rgb) * tint.rgb * alpha, cover);
    kept = vec4(1.0 - cover);
}
#endif
