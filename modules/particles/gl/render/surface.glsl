// The colour of any particle or trail. Blending gives `added + destination * kept`, so that every blend mode shares one
// draw and one order. Without MOTE_DUAL_SOURCE, the alpha has to stand for one channel of `kept`.

#ifdef FRAGMENT
uniform sampler2D moteSceneColor;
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

float moteRemap(float value, vec2 range) {
    return range.x == range.y ? step(range.x, value) : clamp((value - range.x) / (range.y - range.x), 0.0, 1.0);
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
    moteOutput(textureLod(moteSceneColor, pixel / vec2(textureSize(moteSceneColor, 0)), 0.0) * cover,
               vec4(1.0 - cover));
}

uniform bool moteEases;

// Light that would clip keeps its hue, and only the very brightest goes towards white.
vec3 moteEased(vec3 light) {
    float peak = max(max(light.r, light.g), light.b);
    if (peak <= 0.5) return light;
    float shown = 1.0 - 0.25 / peak;
    return mix(light / peak, vec3(1), smoothstep(2.0, 24.0, peak) * 0.6) * shown;
}

void moteBlend(vec4 color, float solidity, float presence, float intensity) {
    int blend = int(moteFlow.shading.x);
    vec3 srgb = max(color.rgb, 0.0);
    vec3 source = moteIsLinear ? mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb)) : srgb;
    vec3 light = moteFlow.light;
#ifdef MOTE_SHADOWS
    if (moteFlow.shadowable != vec3(0)) light -= moteFlow.shadowable * moteShadowAt(moteFlow.inShadowMap);
#endif
    source *= intensity * light;
    float alpha = (blend == moteBlendOneOne ? 1.0 : clamp(color.a, 0.0, 1.0)) * presence;
    if (blend == moteBlendOpaque) {
        if (alpha < moteFlow.amounts.y) discard;
        alpha = 1.0;
    }

    vec3 added = blend == moteBlendMultiply ? vec3(0) : source * alpha;
    vec3 kept = vec3(1.0 - alpha * solidity);
    if (blend == moteBlendAdditive || blend == moteBlendOneOne || blend == moteBlendSubtract) kept = vec3(1);
    if (blend == moteBlendMultiply || blend == moteBlendMultiplyAdd) kept += source * alpha;
    if (moteEases && (blend == moteBlendAdditive || blend == moteBlendOneOne)) {
        // Screen blending, which like adding gives the same in any order.
        added = moteEased(added);
        kept = 1.0 - added;
    } else if (moteEases) {
        added /= max(max(max(source.r, source.g), source.b), 1.0);
    }
    // The background that the particle hides had fog in front of it too.
    added = mix(moteFog.rgb * (1.0 - kept), added, moteFlow.clarity);
    float keptAlpha = min(dot(kept, vec3(1.0 / 3.0)), 1.0);
    moteOutput(vec4(min(added, moteMostAdded), 1.0 - keptAlpha), vec4(kept, keptAlpha));
}

void main() {
#ifdef MOTE_STRIPS
    vec2 own = moteFlow.uv / max(moteFlow.uvWeights, 1e-20);
#else
    vec2 own = moteFlow.uv;
#endif
    bvec2 wraps = bvec2(moteFlow.texturing.zw);
    float presence = clamp(moteFlow.presence, 0.0, 1.0), intensity = moteFlow.amounts.x;
#ifdef MOTE_SURFACES
    moteEnterSurface(moteFlow.surface);
    float area = abs(determinant(mat2(dFdx(own), dFdy(own))));
#ifdef MOTE_STRIPS
    if (moteSurface.geometry == moteKindRing) {
        float beyond = own.y - (1.0 - moteSurface.ringMiddle);
        own.y = 0.5 + 0.5 * beyond / (beyond > 0.0 ? moteSurface.ringMiddle : 1.0 - moteSurface.ringMiddle);
    }
    if (moteSurface.geometry == moteKindDecal) {
        vec3 inBox = moteDecalPlace();
        own = clamp(vec2(0.5 + inBox.x, 0.5 - inBox.y), 0.0, 1.0);
        // Neighbours may lie on other solids, so the size on screen stands in for their differences.
        area = 1.0 / moteFlow.uvWeights.y;
        presence *= all(lessThan(abs(inBox), vec3(0.5))) ? min((0.5 - abs(inBox.z)) * 8.0, 1.0) : 0.0;
    }
#endif
    MoteLayers layers = moteLayersAt(own, area);
    vec2 tiling = moteSurface.tiles ? moteDetail.uvTiling : vec2(1);
    vec2 uv = own * tiling + moteFlow.texturing.xy + layers.shift;
    wraps = bvec2(vec2(wraps) + abs(tiling - 1.0));
    float level = moteLevelOf(area * abs(tiling.x * tiling.y));
    float dissolve = moteFlow.dissolve;
#else
    vec2 uv = own + moteFlow.texturing.xy;
    float level = moteLevel(uv);
    float dissolve = moteFlow.shading.z;
#endif
    mat2 perPixel = mat2(dFdx(uv), dFdy(uv));  // Before a material can discard a neighbour.
    vec4 texel = moteSample(uv, wraps, level);

    // A premultiplied texel becomes a straight one. If it is brighter than its alpha, it hides less than it adds.
    float solidity = 1.0;
    if (int(moteFlow.shading.x) == moteBlendPremultiplied) {
        float weight = max(max(texel.r, texel.g), max(texel.b, texel.a));
        solidity = texel.a / max(weight, 1e-6);
        texel = vec4(texel.rgb / max(weight, 1e-6), weight);
    }
    float erosion = texel.a, softness = 0.25 * dissolve;
#ifdef MOTE_SURFACES
    texel *= layers.factor * moteGeometryFactor(own);
    erosion = layers.erosion >= 0.0 ? layers.erosion : erosion * layers.factor.a;
    if (moteSurface.edgeWidth > 0.0) softness = min(softness, 0.25 * moteSurface.edgeWidth);
#endif
    if (dissolve > 0.0) texel.a *= clamp((erosion - dissolve) / softness, 0.0, 1.0);
    vec4 color = texel * clamp(moteFlow.color, 0.0, 1.0);
    if (moteFlow.shading.y > 0.0)
        color *= moteGradient(int(moteFlow.shading.y), moteRemap(color.a, moteFlow.remaps.xy));
#ifdef MOTE_SURFACES
    color.rgb += layers.added;
    if (dissolve > 0.0 && moteSurface.edgeWidth > 0.0) {
        // The rim grows in from nothing, and ends softly.
        float width = min(moteSurface.edgeWidth, 8.0 * dissolve);
        float rim = clamp((dissolve + width - erosion) / (0.25 * width), 0.0, 1.0) * moteSurface.edgeColor.a;
        color.rgb = mix(color.rgb, moteSurface.edgeColor.rgb, rim);
        intensity *= mix(1.0, moteSurface.edgeIntensity, rim);
    }
#endif
    color.a = moteRemap(color.a, moteFlow.remaps.zw);

#ifdef MOTE_FRAGMENT_HOOK
    mat3 toWorld = transpose(mat3(moteView));
    Fragment pixel =
        Fragment(toWorld * (moteFlow.place - moteView[3].xyz), toWorld * moteUnit(moteFlow.normal, vec3(0, 0, 1)),
                 toWorld * moteTowardsEye(moteFlow.place), own, color);
    fragment(moteParticle(moteFlow.look, moteFlow.position, moteFlow.size, moteFlow.color), pixel);
    color = pixel.color;
#endif

#ifdef MOTE_SURFACES
    // `one_one` ignores alpha, and yet a mask or the ends of a ring have to fade the particle.
    if (int(moteFlow.shading.x) == moteBlendOneOne) presence *= layers.factor.a * moteGeometryFactor(own).a;
#endif
    if (moteKnowsDepth && moteFlow.amounts.w > 0.0)
        presence *= clamp((moteSceneDepthAt(gl_FragCoord.xy) - moteFlow.depth) / moteFlow.amounts.w, 0.0, 1.0);
#ifdef MOTE_DISTORTS
    moteDistort(uv, perPixel, wraps, level, moteFlow.color.a * presence);
#else
    moteBlend(color, solidity, presence, intensity);
#endif
#ifdef MOTE_MESH
    if (moteFlow.shading.w == (gl_FrontFacing ? 1.0 : -1.0)) discard;
#endif
}
#endif
