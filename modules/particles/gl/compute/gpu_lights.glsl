// Each of eight work groups sums the light of an eighth of the particles: the twin of light_gatherer.cpp. Positions are
// relative to the emitter. With very many particles, an even sample stands for all.

shared vec4 colors[256];
shared vec4 places[256];

void main() {
    uint own = gl_LocalInvocationID.x, count = countShown(), each = count / 32768u | 1u;
    vec4 color = vec4(0), place = vec4(0);
    for (uint i = own * each; i < count; i += 256u * each) {
        vec4 ball = numbersOf(items[i * wordsPerTrailVertex]) - vec4(moteView.origin.xyz, 0),
             hue = clamp(numbersOf(items[i * wordsPerTrailVertex + 1u]), 0.0, 1.0);
        vec3 glow =
            mix(pow((hue.rgb + 0.055) / 1.055, vec3(2.4)), hue.rgb / 12.92, lessThanEqual(hue.rgb, vec3(0.04045)));
        glow *= hue.a * moteView.light * float(each);
        uvec4 head = items[i * wordsPerTrailVertex + 3u];
        if (head.x == none || head.y % 8u != gl_WorkGroupID.x || !isUsable(glow + ball.w)) continue;
        color.rgb += glow;
        place += vec4(ball.xyz, dot(ball.xyz, ball.xyz) + ball.w * ball.w / 4.0) * (glow.r + glow.g + glow.b);
    }
    colors[own] = color, places[own] = place;
    for (uint reach = 128u; reach > 0u; reach /= 2u) {
        moteBarrier();
        if (own < reach) colors[own] += colors[own + reach], places[own] += places[own + reach];
    }
    moteBarrier();
    if (own < 8u)
        counts[moteOwn + Lights + gl_WorkGroupID.x * 8u + own] =
            floatBitsToUint(own < 4u ? colors[0][own % 4u] : places[0][own % 4u]);
}
