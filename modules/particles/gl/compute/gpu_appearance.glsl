// A particle as it is drawn now: the twin of appearance.cpp. Previews of the next tick's births follow the living.

uniform uint moteMost;

struct Drawn {
    vec3 position;
    vec3 motion;
    float lead;
};

uint countShown() { return min(counted(Alive) + (moteView.hasPreview != 0u ? counted(Born) : 0u), moteMost); }

Drawn show(uint i) {
    load(i);
    float lead = i < counted(Alive) ? moteView.lead : uintBitsToFloat(work[lane(2u) + i - counted(Alive)]);
    startLook(lead);
    vec3 velocity = p.velocity + stored3(atDrift);
    return Drawn(moved(moteView.toWorld, p.position + velocity * lead), mat3(moteView.toWorld) * velocity, lead);
}

float distanceTo(vec3 place) {
    return moteView.isOrthographic != 0u ? dot(place - moteView.eye.xyz, moteView.forward.xyz)
                                         : distance(place, moteView.eye.xyz);
}

vec4 birthTurn() { return tick.isLocal != 0u ? product(moteView.frameTurn, p.orientation) : p.orientation; }

vec3 trailToWorld(vec3 place) { return tick.hasLocalTrails != 0u ? moved(moteView.toWorld, place) : place; }
