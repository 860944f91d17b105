// Trims a quad to the outline of what its frame shows. The fainter a particle is, the smaller that outline.

#ifdef VERTEX
uniform uint moteTrim;
uniform bool moteHasSamples;

// Texels of at most this alpha change no pixel visibly. Negative if even transparent ones may.
float moteHiddenAlpha(MoteSetup setup, float alpha, float light) {
    // Half a step of eight bits: as they are written, or near black once linear light has been encoded.
    float invisible = moteIsLinear ? 1.0 / 8192.0 : 1.0 / 512.0;
    float eaten = moteFlow.shading.z;
#ifdef MOTE_SURFACES
    // A negative amount brightens, and a layer may be what dissolves.
    if (any(lessThan(moteDetail.amounts, vec3(0)))) return -1.0;
    if (moteSurface.layerCount > 0u) eaten = 0.0;
    light *= max(moteDetail.intensity, 1.0);
#endif
    float faint = invisible / max(setup.style.gain * light * moteFlow.presence, 1e-6);
    int blend = int(setup.style.blend);
    vec2 remap = moteFlow.remaps.zw;
    if (setup.style.gain == 0.0 || moteFlow.texturing.zw != vec2(0)) return -1.0;
    if (blend == moteBlendOneOne) return faint;
    if (blend == moteBlendOpaque) faint = setup.style.alphaCutoff * 0.99;
    float hidden = remap.x + min(faint, 0.99) * (remap.y - remap.x);
    if (remap.y < remap.x || faint <= 0.0 || hidden <= 0.0) return -1.0;
    return max(hidden / max(alpha, 1e-6), eaten);
}

// The texture coordinates of vertex `number` of the quad's strip. `slant` is the least fraction of its area that
// perspective leaves.
vec2 moteTrimmed(int number, MoteSetup setup, float hidden, vec2 sides, float slant) {
    vec4 least = vec4(0), most = vec4(1);
    if (moteTrim != moteTrimNone && hidden >= 0.0) {
        float steps = (log2(max(hidden, 1e-9)) - moteFaintestOutline) / moteOutlineStep + 1.0;
        float wanted = 0.5 * log2(moteFlow.frame.z * moteFlow.frame.w / max(sides.x * sides.y * slant, 1e-6));
        float warp = 0.0;
#ifdef MOTE_SURFACES
        if (moteSurface.isNearest) wanted = 0.0;
        for (uint k = 0u; k < moteSurface.layerCount; k++) {
            if (moteReadLayer(moteFlow.surface.x + moteSurfaceWords + k * moteLayerWords).use == moteUseWarp)
                warp += moteDetail.amounts[k];
        }
#endif
        float level = ceil(clamp(wanted, 0.0, max(moteFlow.pages.z - 2.0, 0.0)));
        uint outline = moteFrameWords + min(uint(level), moteOutlineLevels - 1u) * moteOutlineCount +
                       uint(clamp(steps, 0.0, float(moteOutlineCount - 1u)));
        uvec4 own = texelFetch(moteLooks, int(setup.frames.x + outline));
        uvec4 next = moteFlow.pages.w > 0.0 ? texelFetch(moteLooks, int(setup.frames.y + outline)) : own;
        least = vec4(min(own & 0xffffu, next & 0xffffu)) / 65535.0;
        most = vec4(max(own >> 16u, next >> 16u)) / 65535.0;
        if (least.x > most.x) return vec2(0.5);
        // Filtering spreads a texel of a level without outlines at most this far.
        vec2 spread = uint(level) < moteOutlineLevels
                          ? vec2(0)
                          : 1.5 * exp2(level) / min(moteFlow.frame.zw, moteFlow.nextFrame.zw);
        spread += warp;
        // With several samples, a pixel whose middle shows something must be covered whole.
        if (moteHasSamples) spread += 0.75 / max(sides * slant, 1e-6);
        least = max(least - vec4(spread, vec2(spread.x + spread.y) * 0.5), 0.0);
        most = min(most + vec4(spread, vec2(spread.x + spread.y) * 0.5), 1.0);
    }
    if (moteTrim != moteTrimOctagon) return mix(least.xy, most.xy, bvec2(number & 1, ~number & 2));

    // The strip zigzags from the top left to the bottom right. Each vertex is a corner, moved along one of its sides.
    bvec2 isHigh = bvec2(0xe8 >> number & 1, 0xd4 >> number & 1);
    vec2 corner = mix(least.xy, most.xy, isHigh);
    vec2 measures = vec2(corner.x + corner.y, corner.x - corner.y + 1.0) * 0.5;
    vec2 beyond = isHigh.x ? measures - most.zw : least.zw - measures;
    float cut = 2.0 * max(isHigh.x == isHigh.y ? beyond.x : beyond.y, 0.0);
    vec2 inward = mix(vec2(cut), vec2(-cut), isHigh);
    return corner + ((0x5a >> number & 1) == 1 ? vec2(inward.x, 0) : vec2(0, inward.y));
}
#endif
