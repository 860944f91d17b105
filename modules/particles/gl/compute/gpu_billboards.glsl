// An emitter's billboards and their sort keys: the twin of pack.cpp. A culled billboard has no size.

uniform uint moteFirstLook;
uniform uint moteBlockKey;  // The key of every billboard, if the emitter isn't sorted by depth.

void main() {
    uint count = countShown(), first = claim(count);
    for (uint i = thread(); i < count; i += stride()) {
        Drawn drawn = show(i);
        loadOwnChannels();
        shadeAll();
        vec2 extent = look.stretch * look.size;
        if (moteView.facing == facingStretched) {
            vec3 place = moved(moteView.view, drawn.position), viewVelocity = mat3(moteView.view) * drawn.motion;
            vec2 across = viewVelocity.xy;
            if (moteView.isOrthographic == 0u && place.z < 0.0) across -= place.xy * (viewVelocity.z / place.z);
            float speed = moteView.isMesh != 0u ? length(viewVelocity) : min(length(across), length(viewVelocity));
            if (moteView.isMesh == 0u) look.rotation = speed > 0.0 ? degrees(atan(-across.x, across.y)) : 0.0;
            if (look.size > 0.0) extent.y += speed * moteView.stretchBySpeed * (look.stretch.y < 0.0 ? -1.0 : 1.0);
        }
        float reach = (abs(extent.x) + abs(extent.y)) * -moteView.cullReach;
        vec4 middle = vec4(drawn.position, 1);
        bool isSeen = life <= 1.0 && reach < 0.0 && all(greaterThan(middle * moteView.sidePlanes, vec4(reach))) &&
                      dot(middle, moteView.nearPlane) > reach && dot(middle, moteView.farPlane) > reach;

        // Slots go from the oldest to the newest.
        uint at = first + (moteView.sort == sortNewestFirst ? count - 1u - i : i);
        uint key = moteView.sort == sortDepth ? fallingKey(distanceTo(drawn.position) - moteView.bias) : moteBlockKey;
        setPair(at, isSeen ? key : unseen);
        at = (moteFirstItem + at) * 2u;
        items[at] = isSeen ? wordOf(drawn.position, look.rotation) : uvec4(0);
        items[at + 1u] = isSeen ? uvec4(floatBitsToUint(extent), packColor(look.color * moteView.tint),
                                        moteView.varies != 0u ? moteFirstLook + i : moteView.sharedLook)
                                : uvec4(0, 0, 0, moteView.sharedLook);
    }
}
