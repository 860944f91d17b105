// A particle as it is drawn now: the twin of appearance.cpp. Previews of the next tick's births follow the living.

uniform uint moteMost;

struct Drawn {
    vec3 position;
    vec3 motion;
    float lead;
    vec4 corner;  // Where the particle last bounced since the tick, and how many seconds ago; or its whole lead.
};

uint countShown() { return min(counted(Alive) + (moteView.hasPreview != 0u ? counted(Born) : 0u), moteMost); }

#ifdef LOOKS
void constrainAll();

// Keeps the way since the tick out of what the built-in affectors stop a particle at.
void constrainDrawn(inout Drawn drawn) {
    Particle atTick = p;
    sweepFrom = p.position;
    p.position = drawn.position;
    p.velocity = sweepVelocity = drawn.motion;
    dt = sweepSeconds = drawn.lead;
    timeLeft = 0.0;
    constrainAll();
    drawn = Drawn(p.position, p.velocity, drawn.lead, vec4(sweepFrom, sweepSeconds));
    if (!p.alive) life = 2.0;
    p = atTick;
}
#endif

Drawn show(uint i) {
    load(i);
    float lead = i < counted(Alive) ? moteView.lead : uintBitsToFloat(work[lane(2u) + i - counted(Alive)]);
    startLook(lead);
    vec3 velocity = p.velocity + stored3(atDrift);
    Drawn drawn = Drawn(p.position + velocity * lead, velocity, lead, vec4(p.position, lead));
#ifdef LOOKS
    if (constrains && lead > 0.0) constrainDrawn(drawn);
#endif
    return Drawn(moved(moteView.toWorld, drawn.position), mat3(moteView.toWorld) * moteHeaded(drawn.motion, velocity), lead,
                 vec4(moved(moteView.toWorld, drawn.corner.xyz), drawn.corner.w));
}

float distanceTo(vec3 place) {
    return moteView.isOrthographic != 0u ? dot(place - moteView.eye.xyz, moteView.forward.xyz)
                                         : distance(place, moteView.eye.xyz);
}

vec4 birthTurn() { return tick.isLocal != 0u ? product(moteView.frameTurn, p.orientation) : p.orientation; }

vec3 trailToWorld(vec3 place) { return tick.hasLocalTrails != 0u ? moved(moteView.toWorld, place) : place; }
