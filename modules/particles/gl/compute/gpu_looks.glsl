// A `Look` for each particle: the twin of look_maker.cpp.

layout(std430, binding = 6) writeonly buffer MoteLooks { uvec4 looks[]; };

uniform uint moteFirstLook;

vec4 facing(vec3 normal, vec3 up) {
    vec3 right = cross(up, normal);
    if (length(right) < 1e-4) right = cross(abs(normal.z) < 0.9 ? vec3(0, 0, -1) : vec3(0, 1, 0), normal);
    right = normalize(right);
    return quaternionOf(mat3(right, cross(normal, right), normal));
}

vec4 about(vec3 axis, float angle) { return vec4(axis * sinTurns(angle / 720.0), cosTurns(angle / 720.0)); }

vec4 orientationOf(Drawn drawn) {
    vec3 up = moteView.up.xyz;
    vec3 towardsEye = moteView.isOrthographic != 0u ? -moteView.forward.xyz : moteView.eye.xyz - drawn.position;
    vec3 normal = moteView.facing == facingFixed ? moteView.normal.xyz : unitOr(drawn.motion, vec3(0, 0, 1));
    if (moteView.facing == facingYAxis) normal = unitOr(cross(cross(up, towardsEye), up), turnYTo(up)[2]);
    vec4 turn = facing(normal, up);
    if (moteView.facing == facingFixed) turn = product(birthTurn(), turn);
    if (moteView.facing == facingCamera) turn = birthTurn();
    if (moteView.facing == facingStretched) turn = quaternionOf(turnYTo(unitOr(drawn.motion, up)));
    if (moteView.isMesh == 0u)
        return moteView.facing == facingCamera || moteView.facing == facingStretched ? vec4(0) : turn;
    vec3 angles = p.rotation + p.spin * (p.age + drawn.lead);
    return product(turn, product(about(vec3(0, 1, 0), angles.y), about(vec3(1, 0, 0), angles.x)));
}

float frameOf(float count, float age) {
    float frame = valueAt(valueFrame).x;
    if (moteView.frameMode == framesOverLife) frame += min(life * count, count - 1.0);
    if (moteView.frameMode == framesRandom) frame = floor(random01(p.id, moteView.frameKey) * count);
    if (moteView.frameMode == framesFps) frame += age * moteView.fps;
    frame = mod(frame, count);
    if (count <= 1.0 || !(frame >= 0.0 && frame < count)) return 0.0;
    return moteView.blendsFrames != 0u ? frame : floor(frame);
}

void main() {
    for (uint i = thread(); i < countShown(); i += stride()) {
        Drawn drawn = show(i);
        float age = p.age + drawn.lead;
        uint textureIndex = uint(stored(atTextureIndex)), listed = min(textureIndex, 15u),
             at = (moteFirstLook + i) * 6u;
        vec2 offset = fract(valueAt(valueUvScroll).xy * vec2(-age, age));
        looks[at] = uvec4(textureIndex > 0u ? moteView.firstOverride + textureIndex - 1u : moteView.style,
                          floatBitsToUint(vec3(scale, offset)));
        looks[at + 1u] = wordOf(
            vec3(frameOf(moteView.frameCounts[listed / 4u][listed % 4u], age), valueAt(valueDissolve).x, age), life);
        looks[at + 2u] = wordOf(vec3(valueAt(valueColorLow).x, valueAt(valueColorHigh).x, valueAt(valueAlphaLow).x),
                                valueAt(valueAlphaHigh).x);
        looks[at + 3u] = floatBitsToUint(orientationOf(drawn));
        looks[at + 4u] = uvec4(floatBitsToUint(drawn.motion), p.id);
        looks[at + 5u] = floatBitsToUint(p.custom);
    }
}
