// The colour of any particle or trail. Blending gives `added + destination * kept`, so that every blend mode shares one
// draw and one order. Without MOTE_DUAL_SOURCE, the alpha has to stand for one channel of `kept`.

#ifdef FRAGMENT
uniform sampler2DArray moteAtlas;
uniform sampler2D moteSceneDepth;
uniform sampler2D moteSceneColor;
uniform bool moteKnowsDepth;
uniform vec4 moteDepthRows;  // The depth buffer holds dot(xy, v) / dot(zw, v), where v is the camera's z and 1.
uniform float moteMostAdded;

#ifdef MOTE_DUAL_SOURCE
layout(location = 0, index = 0) out vec4 moteAdded;
layout(location = 0, index = 1) out vec4 moteKept;

void moteOutput(vec4 added, vec4 kept) {
    moteAdded = added;
    moteKept = kept;
}
#else
layout(location = 0) out vec4 moteAdded;
uniform vec4 moteChannel;

void moteOutput(vec4 added, vec4 kept) { moteAdded = vec4(added.rgb, 1.0 - dot(kept, moteChannel)); }
#endif

// Stays half a texel of the coarser level inside the frame, so that no neighbour bleeds in.
vec4 moteSampleFrame(vec4 frame, float page, vec2 uv, float level) {
    vec2 margin = vec2(exp2(ceil(level)) * 0.5);
    vec2 inside = max(min(uv * frame.zw, frame.zw - margin), margin);
    return textureLod(moteAtlas, vec3((frame.xy + inside) / vec2(textureSize(moteAtlas, 0).xy), page), level);
}

// Picks the mip level by area, and never one below 4 x 4 texels: the usual choice would blur a thin streak into a solid
// bar.
float moteLevel(vec2 uv) {
    vec2 across = dFdx(uv) * moteFlow.frame.zw;
    vec2 down = dFdy(uv) * moteFlow.frame.zw;
    return clamp(0.5 * log2(max(abs(across.x * down.y - across.y * down.x), 1e-6)), 0.0,
                 max(moteFlow.pages.z - 2.0, 0.0));
}

// Such a texel is white, and holds its alpha four times: magnified 4, 16 and 128 times, and as it is. Each refines the
// coarser one, unless it has been clipped.
vec4 moteFineAlpha(vec4 texel) {
    const vec3 gains = vec3(4, 16, 128);
    float alpha = texel.a, error = 1.0 / 255.0;
    for (int k = 0; k < 3; k++) {
        alpha = mix(clamp(texel[k] / gains[k], alpha - error, alpha + error), alpha, smoothstep(0.7, 0.9, alpha * gains[k]));
        error = 1.0 / 255.0 / gains[k];
    }
    int blend = int(moteFlow.shading.x);
    return blend == moteBlendOneOne || blend == moteBlendPremultiplied ? vec4(alpha) : vec4(1, 1, 1, alpha);
}

vec4 moteSample(vec2 uv, bvec2 wraps, float level) {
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

float moteRemap(float value, vec2 range) {
    return range.x == range.y ? step(range.x, value) : clamp((value - range.x) / (range.y - range.x), 0.0, 1.0);
}

vec4 moteRamp(float index) {
    int first = int(moteFlow.shading.y);
    float place = index * 255.0;
    return mix(uintBitsToFloat(texelFetch(moteLooks, first + int(place))),
               uintBitsToFloat(texelFetch(moteLooks, first + min(int(place) + 1, 255))), fract(place));
}

float moteSceneDepthAt(vec2 pixel) {
    float held = texelFetch(moteSceneDepth, ivec2(pixel), 0).r;
    float below = moteDepthRows.x - held * moteDepthRows.z;
    return below != 0.0 ? (moteDepthRows.y - held * moteDepthRows.w) / below : 1e30;
}

// Shows the scene from further up the slope of the texture's alpha, as a lens of that shape would.
void moteDistort(vec2 uv, mat2 perPixel, bvec2 wraps, float level, float strength) {
    const vec2 reach = vec2(1.0 / 32.0, 0);
    vec2 slope = vec2(moteSample(uv + reach.xy, wraps, level).a - moteSample(uv - reach.xy, wraps, level).a,
                      moteSample(uv + reach.yx, wraps, level).a - moteSample(uv - reach.yx, wraps, level).a) /
                 (4.0 * reach.x);
    vec2 way = moteUnit(vec3(slope * perPixel, 0), vec3(0)).xy;
    vec2 shift = way * min(length(slope), 1.0) * strength * moteFlow.amounts.z;
    vec2 pixel = clamp(gl_FragCoord.xy + shift, moteViewport.xy + 0.5, moteViewport.xy + moteViewport.zw - 0.5);
    float cover = min(length(shift), 1.0);
    if (moteKnowsDepth && moteSceneDepthAt(pixel) < moteFlow.depth) cover = 0.0;
    moteOutput(textureLod(moteSceneColor, pixel / vec2(textureSize(moteSceneColor, 0)), 0.0) * cover, vec4(1.0 - cover));
}

void moteBlend(vec4 color, float solidity, float presence) {
    int blend = int(moteFlow.shading.x);
    vec3 srgb = max(color.rgb, 0.0);
    vec3 source = moteIsLinear ? mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb)) : srgb;
    source *= moteFlow.amounts.x * moteFlow.light;
    float alpha = (blend == moteBlendOneOne ? 1.0 : clamp(color.a, 0.0, 1.0)) * presence;
    if (blend == moteBlendOpaque) {
        if (alpha < moteFlow.amounts.y) discard;
        alpha = 1.0;
    }

    vec3 added = blend == moteBlendMultiply ? vec3(0) : source * alpha;
    vec3 kept = vec3(1.0 - alpha * solidity);
    if (blend == moteBlendAdditive || blend == moteBlendOneOne) kept = vec3(1);
    if (blend == moteBlendMultiply || blend == moteBlendMultiplyAdd) kept += source * alpha;
    // The background that the particle hides had fog in front of it too.
    added = mix(moteFog.rgb * (1.0 - kept), added, moteFlow.clarity);
    float keptAlpha = min(dot(kept, vec3(1.0 / 3.0)), 1.0);
    moteOutput(vec4(min(added, moteMostAdded), 1.0 - keptAlpha), vec4(kept, keptAlpha));
}

void main() {
#ifdef MOTE_TRAILS
    vec2 uv = vec2(moteFlow.uv.x, moteFlow.uv.y / max(moteFlow.uvWeight, 1e-20)) + moteFlow.texturing.xy;
#else
    vec2 uv = moteFlow.uv + moteFlow.texturing.xy;
#endif
    bvec2 wraps = bvec2(moteFlow.texturing.zw);
    float level = moteLevel(uv);
    mat2 perPixel = mat2(dFdx(uv), dFdy(uv));  // Before a material can discard a neighbour.
    vec4 texel = moteSample(uv, wraps, level);

    // A premultiplied texel becomes a straight one. If it is brighter than its alpha, it hides less than it adds.
    float solidity = 1.0;
    if (int(moteFlow.shading.x) == moteBlendPremultiplied) {
        float weight = max(max(texel.r, texel.g), max(texel.b, texel.a));
        solidity = texel.a / max(weight, 1e-6);
        texel = vec4(texel.rgb / max(weight, 1e-6), weight);
    }
    float dissolve = moteFlow.shading.z;
    if (dissolve > 0.0) texel.a *= clamp((texel.a - dissolve) / (0.25 * dissolve), 0.0, 1.0);
    vec4 color = texel * clamp(moteFlow.color, 0.0, 1.0);
    if (moteFlow.shading.y > 0.0) color *= moteRamp(moteRemap(color.a, moteFlow.remaps.xy));
    color.a = moteRemap(color.a, moteFlow.remaps.zw);

#ifdef MOTE_FRAGMENT_HOOK
    mat3 toWorld = transpose(mat3(moteView));
    Fragment pixel =
        Fragment(toWorld * (moteFlow.place - moteView[3].xyz), toWorld * moteUnit(moteFlow.normal, vec3(0, 0, 1)),
                 toWorld * moteTowardsEye(moteFlow.place), moteFlow.uv, color);
    fragment(moteParticle(moteFlow.look, moteFlow.position, moteFlow.size, moteFlow.color), pixel);
    color = pixel.color;
#endif

    float presence = clamp(moteFlow.presence, 0.0, 1.0);
    if (moteKnowsDepth && moteFlow.amounts.w > 0.0)
        presence *= clamp((moteSceneDepthAt(gl_FragCoord.xy) - moteFlow.depth) / moteFlow.amounts.w, 0.0, 1.0);
#ifdef MOTE_DISTORTS
    moteDistort(uv, perPixel, wraps, level, moteFlow.color.a * presence);
#else
    moteBlend(color, solidity, presence);
#endif
#ifdef MOTE_MESH
    if (moteFlow.shading.w == (gl_FrontFacing ? 1.0 : -1.0)) discard;
#endif
}
#endif
