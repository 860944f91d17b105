// An emitter's billboards and their keys: the twin of pack.cpp. One that isn't seen has no size.

uniform uint moteFirstLook;
uniform uint moteBlockKey;  // For all of them, if they aren't sorted by depth.

void main() {
    uint count = countShown(), first = claim(count);
    for (uint i = thread(); i < count; i += stride()) {
        Drawn drawn = show(i);
        loadOwnChannels();
        shadeAll();
        vec2 extent = look.stretch * look.size;
        if (sight.facing == facingStretched) {
            vec3 place = moved(sight.view, drawn.position), pace = mat3(sight.view) * drawn.motion;
            vec2 across = pace.xy;
            if (sight.isOrthographic == 0u && place.z < 0.0) across -= place.xy * (pace.z / place.z);
            float speed = sight.isMesh != 0u ? length(pace) : min(length(across), length(pace));
            if (sight.isMesh == 0u) look.rotation = speed > 0.0 ? degrees(atan(-across.x, across.y)) : 0.0;
            if (look.size > 0.0) extent.y += speed * sight.stretchBySpeed * (look.stretch.y < 0.0 ? -1.0 : 1.0);
        }
        float reach = (abs(extent.x) + abs(extent.y)) * -sight.cullReach;
        vec4 middle = vec4(drawn.position, 1);
        bool isSeen = life <= 1.0 && reach < 0.0 && all(greaterThan(middle * sight.sidePlanes, vec4(reach))) &&
                      dot(middle, sight.nearPlane) > reach && dot(middle, sight.farPlane) > reach;

        // Slots go from the oldest to the newest.
        uint at = first + (sight.sort == sortNewestFirst ? count - 1u - i : i);
        uint key = sight.sort == sortDepth ? fallingKey(distanceTo(drawn.position) - sight.bias) : moteBlockKey;
        setPair(at, isSeen ? key : unseen);
        at = (moteFirstItem + at) * 2u;
        items[at] = isSeen ? wordOf(drawn.position, look.rotation) : uvec4(0);
        items[at + 1u] = isSeen ? uvec4(floatBitsToUint(extent), packColor(look.color * sight.tint), sight.varies != 0u ? moteFirstLook + i : sight.sharedLook)
                                : uvec4(0, 0, 0, sight.sharedLook);
    }
}
