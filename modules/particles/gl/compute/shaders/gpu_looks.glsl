// A `Look` for each particle: the twin of look_maker.cpp.

uniform uint moteLooksAt;  // The word of the first look.

vec4 facing(vec3 normal, vec3 up) {
    vec3 right = cross(up, normal);
    if (length(right) < 1e-4) right = cross(abs(normal.z) < 0.9 ? vec3(0, 0, -1) : vec3(0, 1, 0), normal);
    right = normalize(right);
    return quaternionOf(mat3(right, cross(normal, right), normal));
}

vec4 about(vec3 axis, float angle) { return vec4(axis * sinTurns(angle / 720.0), cosTurns(angle / 720.0)); }

vec4 orientationOf(Drawn drawn) {
    vec3 up = moteView.up;
    vec3 towardsEye = moteView.isOrthographic ? -moteView.forward : moteView.eye - drawn.position;
    vec3 normal = moteView.facing == facingFixed ? moteView.normal : unitOr(drawn.motion, vec3(0, 0, 1));
    if (moteView.facing == facingYAxis) normal = unitOr(cross(cross(up, towardsEye), up), turnYTo(up)[2]);
    vec4 turn = facing(normal, up);
    if (moteView.facing == facingFixed) turn = product(birthTurn(), turn);
    if (moteView.facing == facingCamera) turn = birthTurn();
    if (moteView.facing == facingStretched) turn = quaternionOf(turnYTo(unitOr(drawn.motion, up)));
    if (!moteView.isMesh) return moteView.facing == facingCamera || moteView.facing == facingStretched ? vec4(0) : turn;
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
    return moteView.blendsFrames ? frame : floor(frame);
}

MoteLook lookOf(uint i) {
    Drawn drawn = show(i, true);
    uint textureIndex = uint(stored(moteAtTextureIndex, 0.0));
    MoteLook made;
    made.style = textureIndex > 0u ? moteView.firstOverride + textureIndex - 1u : moteView.style;
    made.scale = scale;
    made.age = p.age + drawn.lead;
    made.life = life;
    made.uvOffset = fract(valueAt(valueUvScroll).xy * vec2(-made.age, made.age));
    made.frame = frameOf(float(moteInput(moteView.frameCountsAt + textureIndex).x), made.age);
    made.dissolve = valueAt(valueDissolve).x;
    made.remaps =
        vec4(valueAt(valueColorLow).x, valueAt(valueColorHigh).x, valueAt(valueAlphaLow).x, valueAt(valueAlphaHigh).x);
    made.orientation = orientationOf(drawn);
    made.velocity = drawn.motion;
    made.id = p.id;
    made.custom = p.custom;
    return made;
}

void moteRun() {
    moteEnterView();
    uint keys = moteItemArray(moteArrayKeys) + moteOfPart(motePart.first);
    uint count = moteOfPart(motePart.count);
    for (uint i = thread(); i < count; i += stride()) {
        if (moteOrder[keys + (moteView.sort == sortNewestFirst ? count - 1u - i : i)] == unseen) continue;
        moteWrite(moteLooksAt + (moteOfPart(motePart.firstExtra) + i) * moteLookWords, lookOf(i));
    }
}
