// Each of a job's eight work groups sums the light of an eighth of the row's particles: the twin of light_gatherer.cpp.

shared vec3 colors[gl_WorkGroupSize.x];
shared vec4 places[gl_WorkGroupSize.x];

void moteRun() {
    moteEnterView();
    uint own = gl_LocalInvocationID.x;
    uint each = moteGlowSpacing(moteLiveSlots);
    MoteLightSum sum = moteBlankLightSum;
    for (uint i = own; i < min((moteLiveSlots + each - 1u) / each, moteJob.glowRoom); i += gl_WorkGroupSize.x) {
        MoteGlow glow = moteReadGlow(moteJob.glows + i * moteGlowWords);
        if (glow.light != moteGroup) continue;
        float spread = dot(glow.position, glow.position) + glow.size * glow.size / 4.0;
        sum.color += glow.color;
        sum.place += vec4(glow.position, spread) * (glow.color.r + glow.color.g + glow.color.b);
    }
    colors[own] = sum.color;
    places[own] = sum.place;
    moteBarrier();
    if (own != 0u) return;
    for (uint k = 1u; k < gl_WorkGroupSize.x; k++) {
        sum.color += colors[k];
        sum.place += places[k];
    }
    moteWrite(moteJob.lights / 4u + moteGroup * moteLightSumWords, sum);
}
