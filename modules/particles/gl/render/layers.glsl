// The layered surface, and what rings and decals add to a fragment. docs/drawing.md has the formulas.

#ifdef FRAGMENT
// The combined result of all layers at one fragment.
struct MoteLayers {
    vec4 factor;
    vec3 added;
    vec2 shift;
    float erosion;  // Negative if no layer erodes.
};

// Premultiplied, so that what is transparent counts as black. `area` is that of a pixel, in texture coordinates.
vec4 moteSampleLayer(MoteLayer layer, vec2 uv, float area) {
    MoteFrame frame = moteReadFrame(layer.frameAt);
    float texels = area * abs(layer.tiling.x * layer.tiling.y) * frame.rect.z * frame.rect.w;
    float level = clamp(0.5 * log2(max(texels, 1e-6)), 0.0, max(frame.coarsestLevel - 2.0, 0.0));
    vec4 texel = moteSampleFrame(frame.rect, frame.page, moteWrapped(uv, layer.wrap), level);
    return frame.hasFineAlpha ? texel.aaaa : vec4(texel.rgb * texel.a, texel.a);
}

MoteLayers moteLayersAt(vec2 uv, float area) {
    MoteLayers sum = MoteLayers(vec4(1), vec3(0), vec2(0), -1.0);
    for (uint k = 0u; k < moteSurface.layerCount; k++) {
        MoteLayer layer = moteReadLayer(moteFlow.surface.x + moteSurfaceWords + k * moteLayerWords);
        vec2 own = uv * layer.tiling + moteDetail.layerOffsets[k] * vec2(-1, 1);
        vec3 value = moteSampleLayer(layer, own, area).rgb;
        float amount = moteDetail.amounts[k], grey = dot(value, vec3(1.0 / 3.0));
        if (layer.use == moteUseMultiply) sum.factor.rgb *= mix(vec3(1), value, amount);
        if (layer.use == moteUseAdd) sum.added += value * amount;
        if (layer.use == moteUseMask) sum.factor.a *= clamp(mix(1.0, grey, amount), 0.0, 1.0);
        if (layer.use == moteUseErode) sum.erosion = abs(sum.erosion) * clamp(mix(1.0, grey, amount), 0.0, 1.0);
        if (layer.use != moteUseWarp) continue;
        // A built-in texture is grey, so its second direction comes from elsewhere in it.
        if (moteReadFrame(layer.frameAt).hasFineAlpha) value.g = moteSampleLayer(layer, own + vec2(0.37, 0.59), area).g;
        sum.shift += (value.rg * 2.0 - 1.0) * amount;
    }
    return sum;
}

// What the geometry multiplies the colour by.
vec4 moteGeometryFactor(vec2 uv) {
    vec4 factor = vec4(1);
    if (moteSurface.geometry == moteKindRing) {
        factor = moteGradient(int(moteSurface.ringColorsAt), clamp(1.0 - uv.y, 0.0, 1.0));
        vec2 fades = mix(vec2(1), clamp(vec2(uv.x, 1.0 - uv.x) / max(moteSurface.ringFade, 1e-6), 0.0, 1.0),
                         sign(moteSurface.ringFade));
        factor.a *= fades.x * fades.y;
    }
    if (moteSurface.fresnelPower > 0.0) {
        // A band that faces the camera stands for a tube.
        float across = 2.0 * uv.y - 1.0;
        float facing = moteSurface.isTube
                           ? sqrt(max(1.0 - across * across, 0.0))
                           : abs(dot(moteUnit(moteFlow.normal, vec3(0, 0, 1)), moteTowardsEye(moteFlow.place)));
        factor *= mix(moteSurface.fresnelCenter, moteSurface.fresnelEdge,
                      pow(clamp(1.0 - facing, 1e-9, 1.0), moteSurface.fresnelPower));
    }
    return factor;
}

#ifdef MOTE_STRIPS
// Where in the decal's box the solid behind this fragment is, from -0.5 to 0.5. Without a depth buffer, the quad's own
// plane is that solid.
vec3 moteDecalPlace() {
    vec3 inBox = vec3(moteFlow.uv, moteFlow.uvWeights.x);
    vec3 perDepth = moteIsOrthographic() ? moteFlow.normal : moteFlow.normal / moteFlow.depth;
    if (moteKnowsDepth) return inBox + perDepth * (min(moteSceneDepthAt(gl_FragCoord.xy), 1e12) - moteFlow.depth);
    return perDepth.z != 0.0 ? inBox - perDepth * (inBox.z / perDepth.z) : vec3(1);
}
#endif
#endif
