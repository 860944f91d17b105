// A particle as it is drawn now: the twin of appearance.cpp. Previews of the next tick's births follow the living.

MoteLookInputs moteView;
uint moteLiveSlots = 0u;

struct Drawn {
    vec3 position;
    vec3 motion;
    float lead;
    vec4 corner;  // Where the particle last bounced since the tick, and how many seconds ago; or its whole lead.
};

void moteEnterView() {
    moteEnterRow();
    moteView = moteReadLookInputs(moteJob.look);
    moteLiveSlots = moteSlotCount();
}

vec3 towardsEyeFrom(vec3 place) { return moteView.isOrthographic ? -moteView.forward : moteView.eye - place; }

// The direction of a trail's width at `place`, for a particle with the rotation `turn`.
vec3 widthwise(vec4 turn, vec3 place) {
    vec3 across = turned(turn, moteView.across);
    return moteView.trailSwivels ? unitOr(cross(across, towardsEyeFrom(place)), across) : across;
}

#ifdef LOOKS
// Keeps the extrapolation since the last tick from passing through what a built-in affector stops particles at.
void moteConstrainDrawn(inout Drawn drawn) {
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

void moteShade() {
    loadOwnChannels();
    shadeAll();
    if (moteOutlives && moteIsGhost()) life = 2.0;
}
#endif

// Loads particle `i`, and extrapolates it to the present, in world space.
Drawn show(uint i, bool needsId) {
    load(i, needsId);
    float lead = i < moteLiveSlots ? moteView.lead : uintBitsToFloat(work[moteJob.leads + i - moteLiveSlots]);
    startLook(lead);
    vec3 velocity = p.velocity + stored(atDrift, vec3(0));
    Drawn drawn = Drawn(p.position + velocity * lead, velocity, lead, vec4(p.position, lead));
#ifdef LOOKS
    if (constrains && lead > 0.0) moteConstrainDrawn(drawn);
#endif
    return Drawn(moved(moteView.toWorld, drawn.position), mat3(moteView.toWorld) * moteHeaded(drawn.motion, velocity),
                 lead, vec4(moved(moteView.toWorld, drawn.corner.xyz), drawn.corner.w));
}

float distanceTo(vec3 place) {
    return moteView.isOrthographic ? dot(place - moteView.eye, moteView.forward) : distance(place, moteView.eye);
}

vec4 birthTurn() { return tick.isLocal ? product(moteView.frameTurn, p.orientation) : p.orientation; }

vec3 trailToWorld(vec3 place) { return tick.hasLocalTrails ? moved(moteView.toWorld, place) : place; }

// With very many particles, an even sample of fewer than 65,536 gives the light of all.
uint moteGlowSpacing(uint count) { return count / 32768u | 1u; }
