// A row's billboards and their sort keys: the twin of pack.cpp.

// False if the particle can't be seen.
bool moteMakeBillboard(uint i, inout MoteBillboard billboard) {
    Drawn drawn = show(i, false);
    moteShade();
    vec2 extent = look.stretch * look.size;
    if (moteView.facing == facingStretched) {
        vec3 place = moved(moteView.view, drawn.position);
        vec3 viewVelocity = mat3(moteView.view) * drawn.motion;
        vec2 across = viewVelocity.xy;
        if (!moteView.isOrthographic && place.z < 0.0) across -= place.xy * (viewVelocity.z / place.z);
        float speed = moteView.isMesh ? length(viewVelocity) : min(length(across), length(viewVelocity));
        if (!moteView.isMesh) look.rotation = speed > 0.0 ? degrees(atan(-across.x, across.y)) : 0.0;
        if (look.size > 0.0) extent.y += speed * moteView.stretchBySpeed * (look.stretch.y < 0.0 ? -1.0 : 1.0);
    }
    billboard.position = drawn.position;
    billboard.rotation = look.rotation;
    billboard.size = extent;
    billboard.color = packColor(look.color * moteView.tint);
    float reach = (abs(extent.x) + abs(extent.y)) * -moteView.cullReach;
    vec4 middle = vec4(drawn.position, 1);
    return life <= 1.0 && reach < 0.0 && all(greaterThan(middle * moteView.sidePlanes, vec4(reach))) &&
           dot(middle, moteView.nearPlane) > reach && dot(middle, moteView.farPlane) > reach;
}

void moteRun() {
    moteEnterView();
    uint first = moteOfPart(motePart.first);
    uint count = moteOfPart(motePart.count);
    uint firstLook = moteOfPart(motePart.firstExtra);
    for (uint i = thread(); i < count; i += stride()) {
        MoteBillboard billboard = moteBlankBillboard;
        bool isSeen = !moteIsDead(i) && moteMakeBillboard(i, billboard);
        if (!isSeen) billboard = moteBlankBillboard;
        billboard.look = isSeen && moteView.varies ? firstLook + i : moteView.sharedLook;
        // Only this kernel runs the hooks that give a detail's depth, so `look` carries that depth to gpu_looks.glsl,
        // which replaces it by the look's index.
        if (isSeen && moteView.detailAt != 0u)
            billboard.look = floatBitsToUint(moteView.hasDepth ? look.size * moteDepthFactor : billboard.size.x);
        uint item = first + (moteView.sort == sortNewestFirst ? count - 1u - i : i);
        uint key = moteView.sort == sortDepth ? fallingKey(distanceTo(billboard.position) - moteView.bias)
                                              : moteJob.drawn.blockKey;
        moteSetKey(item, isSeen ? key : unseen);
        if (isSeen || moteJob.drawn.isOrderless) moteWrite(item * moteBillboardWords, billboard);
    }
    moteFinishKeys(moteJob.drawn.segment);
}
