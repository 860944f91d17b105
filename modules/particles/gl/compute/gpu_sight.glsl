// A particle as it is drawn now: the twin of looks.cpp. Births that the next tick will have follow the living.

uniform uint moteMost;

struct Drawn {
    vec3 position;
    vec3 motion;
    float lead;
};

uint countShown() { return min(counted(Alive) + (sight.hasPreview != 0u ? counted(Born) : 0u), moteMost); }

Drawn show(uint i) {
    load(i);
    float lead = i < counted(Alive) ? sight.lead : uintBitsToFloat(work[lane(2u) + i - counted(Alive)]);
    startLook(lead);
    vec3 pace = p.velocity + stored3(atDrift);
    return Drawn(moved(sight.toWorld, p.position + pace * lead), mat3(sight.toWorld) * pace, lead);
}

float distanceTo(vec3 place) {
    return sight.isOrthographic != 0u ? dot(place - sight.eye.xyz, sight.forward.xyz) : distance(place, sight.eye.xyz);
}

vec4 birthTurn() { return tick.isLocal != 0u ? product(sight.frameTurn, p.orientation) : p.orientation; }

vec3 trailToWorld(vec3 place) { return tick.hasLocalTrails != 0u ? moved(sight.toWorld, place) : place; }
