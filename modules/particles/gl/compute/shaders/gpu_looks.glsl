// A `Look` for each particle: the twin of look_maker.cpp.

uniform uint moteLooksAt;  // The word of the first look.

vec4 swivelled(vec4 orientation, vec3 towardsEye) {
    vec4 roll = moteAbout(vec3(0, 0, 1), look.rotation);
    vec4 whole = product(orientation, roll);
    vec3 up = turned(whole, vec3(0, 1, 0));
    vec3 right = unitOr(cross(up, towardsEye), turned(whole, vec3(1, 0, 0)));
    return product(quaternionOf(mat3(right, up, cross(right, up))), vec4(-roll.xyz, roll.w));
}

vec4 orientationOf(Drawn drawn) {
    vec3 up = moteView.up;
    vec3 towardsEye = towardsEyeFrom(drawn.position);
    vec3 normal = moteView.facing == facingFixed ? moteView.normal : unitOr(drawn.motion, vec3(0, 0, 1));
    if (moteView.facing == facingYAxis) normal = unitOr(cross(cross(up, towardsEye), up), turnYTo(up)[2]);
    if (moteView.isBeam) return quaternionOf(turnYTo(up));
    vec4 turn = moteFacing(normal, up);
    if (moteView.facing == facingFixed) turn = product(birthTurn(), turn);
    if (moteView.facing == facingCamera) turn = birthTurn();
    if (moteView.facing == facingStretched) turn = quaternionOf(turnYTo(unitOr(drawn.motion, up)));
    if (!moteEmitter.tilts)
        return moteView.facing == facingCamera || moteView.facing == facingStretched ? vec4(0) : turn;
    vec3 angles = p.rotation + p.spin * (p.age + drawn.lead);
    return product(turn, product(moteAbout(vec3(0, 1, 0), angles.y), moteAbout(vec3(1, 0, 0), angles.x)));
}

float frameOf(float count, float age) {
    float frame = valueAt(valueFrame).x;
    if (moteView.frameMode == framesOverLife) frame += min(life * count, count - 1.0);
    if (moteView.frameMode == framesRandom) frame = floor(random01(p.id, moteView.frameKey) * count);
    if (moteView.frameMode == framesFps) frame += age * moteView.fps;
    frame = mod(frame + stored(moteEmitter.frameChannel, 0.0), count);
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
    made.uvOffset = (valueAt(valueUvOffset).xy + valueAt(valueUvScroll).xy * made.age) * vec2(-1, 1);
    if (moteView.scrollPeriod > 0.0) made.uvOffset = mod(made.uvOffset, moteView.scrollPeriod);
    made.frame = frameOf(float(moteInput(moteView.frameCountsAt + textureIndex).x), made.age);
    made.dissolve = valueAt(valueDissolve).x;
    made.remaps =
        vec4(valueAt(valueColorLow).x, valueAt(valueColorHigh).x, valueAt(valueAlphaLow).x, valueAt(valueAlphaHigh).x);
    made.orientation = orientationOf(drawn);
    if (moteView.swivels) made.orientation = swivelled(made.orientation, towardsEyeFrom(drawn.position));
    made.velocity = drawn.motion;
    made.id = p.id;
    made.custom = p.custom;
    return made;
}

// For the particle that `lookOf` has loaded.
void writeDetail(uint at, MoteLook own, float depth) {
    float floats[moteDetailFloats];
    for (uint k = 0u; k < moteDetailFloats; k += 4u) {
        vec4 word = uintBitsToFloat(moteInput(moteView.detailAt + k / 4u));
        for (uint c = 0u; c < 4u; c++) floats[k + c] = word[c];
    }
    for (uint k = 0u; k < moteView.detailValueCount; k++) {
        MoteDetailValue detail = moteReadDetailValue(moteView.detailValuesAt + k * moteDetailValueWords);
        vec4 value = moteSample(detail.value) * (detail.isPerSecond ? own.age : 1.0);
        for (uint c = 0u; c < detail.components; c++) floats[detail.place + c] += value[c];
    }
    floats[moteDetailDepth] = moteView.isDecal ? floats[moteDetailDepth] * scale : depth;
    vec3 to =
        moved(moteView.beamSpace, vec3(floats[moteDetailTo], floats[moteDetailTo + 1u], floats[moteDetailTo + 2u]));
    for (uint c = 0u; c < 3u; c++) floats[moteDetailTo + c] = to[c];
    for (uint k = 0u; k < moteDetailFloats; k += 4u) {
        uvec4 word = floatBitsToUint(vec4(floats[k], floats[k + 1u], floats[k + 2u], floats[k + 3u]));
        looks[at + k / 4u] = k == 0u ? uvec4(own.style, word.yzw) : word;
    }
}

void moteRun() {
    moteEnterView();
    uint count = moteOfPart(motePart.count);
    for (uint i = thread(); i < count; i += stride()) {
        uint item = moteOfPart(motePart.first) + (moteView.sort == sortNewestFirst ? count - 1u - i : i);
        if (moteOrder[moteItemArray(moteArrayKeys) + item] == unseen) continue;
        uint index = moteOfPart(motePart.firstExtra) + i * moteJob.drawn.extraEach;
        MoteLook made = lookOf(i);
        moteWrite(moteLooksAt + index * moteLookWords, made);
        if (moteView.detailAt == 0u) continue;
        MoteBillboard billboard = moteReadBillboard(item * moteBillboardWords);
        writeDetail(moteLooksAt + (index + 1u) * moteLookWords, made, uintBitsToFloat(billboard.look));
        billboard.look = index;
        moteWrite(item * moteBillboardWords, billboard);
    }
}
