// What shapes and affectors use besides the particle. An affector's functions are in every kernel that runs it.

// Shapes: the twins of shape_lanes-inl.h.

struct Birth {
    vec3 position;
    vec3 direction;
    int from;
    bool isFlat;
    float arc;
    bool wantsOutward;
};

Birth birth = Birth(vec3(0), vec3(0), 0, false, 0.0, false);
uint moteRandomState = 0u;

float roll() {
    moteRandomState = scramble(moteRandomState + 1u);
    return random01(p.id, moteRandomState);
}

float rollCentered() { return roll() * 2.0 - 1.0; }
float rollSign() { return roll() < 0.5 ? -1.0 : 1.0; }
vec3 around(float turns, bool isFlat) {
    return vec3(cosTurns(turns), isFlat ? vec2(sinTurns(turns), 0) : vec2(0, -sinTurns(turns)));
}

vec3 tilt(vec3 side, float drop) {
    float reach = sqrt(max(drop * (2.0 - drop), 0.0));
    return vec3(side.x * reach, 1.0 - drop, side.z * reach);
}

vec3 moteAnyWayAcross(vec3 way) {
    vec3 side = around(roll(), false);
    return cross(unit(way), birth.isFlat ? vec3(0, 0, rollSign()) : tilt(side, roll() * 2.0));
}

// The twins of round_steps.cpp. Those that place a birth return false if the shape has no steps.
float moteStepOnLoop() { return moteStepPlace * (float(moteEmitter.steps - 1u) / float(moteEmitter.steps)); }
vec3 moteSideOfStep() {
    return around(birth.arc < 0.999999 ? moteStepPlace * birth.arc : moteStepOnLoop(), birth.isFlat);
}

bool moteStepsOnRim(vec2 radii) {
    if (moteEmitter.steps == 0u) return false;
    vec3 side = moteSideOfStep();
    birth.position = side * radii.xyy;
    birth.direction = unitOr(birth.position, side);
    return true;
}

bool moteStepsOnSphere(float radius) {
    if (moteEmitter.steps == 0u || birth.isFlat) return moteStepsOnRim(vec2(radius));
    float number = roundEven(moteStepPlace * float(moteEmitter.steps - 1u));
    birth.direction =
        tilt(around(fract(number * 0.381966) * birth.arc, false), (number * 2.0 + 1.0) / float(moteEmitter.steps));
    birth.position = birth.direction * radius;
    return true;
}

// The step.

vec3 motion = vec3(0), sweepFrom = vec3(0), sweepVelocity = vec3(0);
float sweepSeconds = 0.0, timeLeft = 0.0;

// The twin of coverWay in displacement.cpp.
void moteCoverWay(vec3 way) {
    float seconds = min(dt, p.lifetime - p.age);
    if (seconds > 0.0) motion += way * over(1.0, seconds);
}

void killOnSweep(float share) {
    p.position = sweepFrom += (p.position - sweepFrom) * share;
    p.velocity = sweepVelocity += (p.velocity - sweepVelocity) * share;
    float unlived = sweepSeconds * (1.0 - share);
    sweepSeconds = 0.0;
    timeLeft += unlived;
    p.age -= unlived;
    p.alive = false;
}

// Triggers: the events that sub-emitters and the game read.

float hits = 0.0;
uint nextTrigger = 0u, triggerRoom = 0u;

// Records a trigger. Until `finishTrigger`, its vectors are in the simulation's space, and its moment is the seconds
// left in the tick.
void note(uint when, uint occurrence, float left, vec3 place, vec3 velocity, vec3 axis, vec3 other) {
#ifndef LOOKS
    if (!isWatched || (tick.watched >> when & 1u) == 0u) return;
    uint at = moteJob.triggers + nextTrigger * moteTriggerWords;
    if (nextTrigger++ >= triggerRoom) return;
    MoteTrigger trigger = moteBlankTrigger;
    trigger.when = when;
    trigger.occurrence = occurrence;
    trigger.position = place;
    trigger.moment = left;
    trigger.velocity = velocity;
    trigger.axis = axis;
    trigger.other = other;
    moteWrite(at, trigger);
#endif
}

// Where the particle has bounced in this step, for its trail; and at what age and how many seconds before the tick's
// end.
vec3 moteCorners[4];
vec2 moteCornerTimes[4];
uint moteCornerCount = 0u;

void noteImpact(vec3 impact, vec3 rebound, vec3 normal) {
    if (hasTrail && moteCornerCount < 4u) {
        moteCorners[moteCornerCount] = sweepFrom;
        moteCornerTimes[moteCornerCount++] = vec2(p.age - sweepSeconds, sweepSeconds + timeLeft);
    }
    note(whenCollision, uint(clamp(hits, 0.0, 1e9)), sweepSeconds + timeLeft, sweepFrom, rebound, normal, impact);
    if (moteHasChannel(atHits)) hits++;
}

// The depth buffer, as the last frame left it.

layout(binding = depthUnit) uniform sampler2D moteDepth;
uniform mat4 moteDepthFromWorld;
uniform mat4 moteDepthToWorld;
uniform float moteFarthestDepth;
uniform vec4 moteDepthViewport;  // Empty if there is no depth buffer.

vec3 seenAt(ivec2 pixel) {
    ivec2 inside = clamp(pixel, ivec2(moteDepthViewport), ivec2(moteDepthViewport.xy + moteDepthViewport.zw) - 1);
    vec3 share =
        vec3((vec2(pixel) + 0.5 - moteDepthViewport.xy) / moteDepthViewport.zw, texelFetch(moteDepth, inside, 0).x);
    vec4 place = moteDepthToWorld * vec4(share.xy * 2.0 - 1.0, share.z, 1);
    return place.xyz / place.w;
}

// The step from `here` to the nearer of its two neighbours along `way`, since the other may be beyond an edge.
vec3 slopeAt(ivec2 pixel, ivec2 way, vec3 here) {
    vec3 ahead = seenAt(pixel + way) - here, behind = here - seenAt(pixel - way);
    return dot(ahead, ahead) < dot(behind, behind) ? ahead : behind;
}

// The point and the normal of the depth buffer's surface on the camera's ray through `place`. False if there is none.
bool surfaceBehind(vec3 place, out vec3 surface, out vec3 normal) {
    surface = normal = vec3(0);
    vec4 clip = moteDepthFromWorld * vec4(moved(tick.simToWorld, place), 1);
    if (!meetsDepth || moteDepthViewport.z == 0.0 || !all(lessThan(abs(clip.xy), clip.ww))) return false;
    ivec2 pixel = ivec2((clip.xy / clip.w * 0.5 + 0.5) * moteDepthViewport.zw + moteDepthViewport.xy);
    if (texelFetch(moteDepth, pixel, 0).x == moteFarthestDepth) return false;
    vec3 here = seenAt(pixel);
    vec3 facing = unit(cross(unit(slopeAt(pixel, ivec2(1, 0), here)), unit(slopeAt(pixel, ivec2(0, 1), here))));
    vec4 near = moteDepthToWorld * vec4(clip.xy / clip.w, 1.0 - moteFarthestDepth, 1);
    surface = moved(tick.worldToSim, here);
    normal = mat3(tick.worldToSim) * (dot(facing, near.xyz / near.w - here) < 0.0 ? -facing : facing);
    return true;
}
