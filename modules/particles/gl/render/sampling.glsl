// What a fragment reads: the atlas, gradients, and the scene's depth.

#ifdef FRAGMENT
uniform sampler2DArray moteAtlas;
uniform sampler2D moteSceneDepth;
uniform bool moteKnowsDepth;
uniform vec4 moteDepthRows;  // The depth buffer holds dot(xy, v) / dot(zw, v), where v is the camera's z and 1.

// `wrap` is negative for none.
vec2 moteWrapped(vec2 uv, int wrap) {
    if (wrap == moteWrapMirror) return 1.0 - abs(mod(uv, 2.0) - 1.0);
    return wrap == moteWrapRepeat ? fract(uv) : uv;
}

// Stays half a texel of the coarser level inside the frame, so that no neighbour bleeds in.
vec4 moteSampleFrame(vec4 frame, float page, vec2 uv, float level) {
#ifdef MOTE_SURFACES
    if (moteSurface.isNearest) {
        uv = (floor(uv * frame.zw) + 0.5) / frame.zw;
        level = 0.0;
    }
#endif
    vec2 margin = vec2(exp2(ceil(level)) * 0.5);
    vec2 inside = max(min(uv * frame.zw, frame.zw - margin), margin);
    return textureLod(moteAtlas, vec3((frame.xy + inside) / vec2(textureSize(moteAtlas, 0).xy), page), level);
}

// Picks the mip level by area, and never one below 4 x 4 texels: the usual choice would blur a thin streak into a solid
// bar.
float moteLevelOf(float area) {
    return clamp(0.5 * log2(max(area * moteFlow.frame.z * moteFlow.frame.w, 1e-6)), 0.0,
                 max(moteFlow.pages.z - 2.0, 0.0));
}

float moteLevel(vec2 uv) { return moteLevelOf(abs(determinant(mat2(dFdx(uv), dFdy(uv))))); }

// Decodes a texel with fine alpha, which is white and holds its alpha four times: magnified 4, 16 and 128 times, and as
// it is. Each magnified value refines the coarser one, unless it has been clipped.
vec4 moteFineAlpha(vec4 texel) {
    const vec3 gains = vec3(4, 16, 128);
    float alpha = texel.a, error = 1.0 / 255.0;
    for (int k = 0; k < 3; k++) {
        alpha = mix(clamp(texel[k] / gains[k], alpha - error, alpha + error), alpha,
                    smoothstep(0.7, 0.9, alpha * gains[k]));
        error = 1.0 / 255.0 / gains[k];
    }
    int blend = int(moteFlow.shading.x);
    return blend == moteBlendOneOne || blend == moteBlendPremultiplied ? vec4(alpha) : vec4(1, 1, 1, alpha);
}

vec4 moteSample(vec2 uv, bvec2 wraps, float level) {
#ifdef MOTE_SURFACES
    if (moteSurface.wrap >= 0) wraps = bvec2(false);
    uv = moteWrapped(uv, moteSurface.wrap);
#endif
    uv = mix(uv, fract(uv), wraps);
    vec4 texel = moteSampleFrame(moteFlow.frame, moteFlow.pages.x, uv, level);
    if (moteFlow.pages.y < 0.0) return moteFineAlpha(texel);
    float share = moteFlow.pages.w;
    if (share == 0.0) return texel;
    vec4 next = moteSampleFrame(moteFlow.nextFrame, moteFlow.pages.y, uv, level);
    float alpha = mix(texel.a, next.a, share);
    int blend = int(moteFlow.shading.x);
    // A transparent texel of one frame mustn't tint a visible texel of the other.
    if (blend != moteBlendOneOne && blend != moteBlendPremultiplied && alpha > 0.0) share *= next.a / alpha;
    return vec4(mix(texel.rgb, next.rgb, share), alpha);
}

vec4 particleTexture(vec2 uv) { return moteSample(uv, bvec2(true), moteLevel(uv)); }

// Samples a gradient of 256 colours that starts at word `first`.
vec4 moteGradient(int first, float index) {
    float place = index * 255.0;
    return mix(uintBitsToFloat(texelFetch(moteLooks, first + int(place))),
               uintBitsToFloat(texelFetch(moteLooks, first + min(int(place) + 1, 255))), fract(place));
}

float moteSceneDepthAt(vec2 pixel) {
    float held = texelFetch(moteSceneDepth, ivec2(pixel), 0).r;
    float below = moteDepthRows.x - held * moteDepthRows.z;
    return below != 0.0 ? (moteDepthRows.y - held * moteDepthRows.w) / below : 1e30;
}
#endif
