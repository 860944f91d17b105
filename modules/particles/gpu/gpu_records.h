#pragma once

#include "gpu_record.h"
#include "schedule.h"

/// The records that the world hands to the compute shaders, and those in which the shaders keep sub-emitters. A member
/// whose name ends in `At` is an index into the list of words that holds the record.
namespace mote::detail {

using glm::uint;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define MOTE_ENUMERATOR(name) name,
#define MOTE_CHOICE(name) std::string_view(#name),
/// Declares an enumeration, and the `choiceNames` that GLSL gets its constants from.
#define MOTE_GLSL_ENUM(Name, CHOICES)                    \
    enum class Name : uint { CHOICES(MOTE_ENUMERATOR) }; \
    constexpr auto choiceNames(Name /*tag*/) { return std::array{CHOICES(MOTE_CHOICE)}; }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
#define MOTE_VALUE_FORMS(X) X(Same) X(Keys) X(Options) X(Absent)
MOTE_GLSL_ENUM(ValueForm, MOTE_VALUE_FORMS)

#define MOTE_VALUE_CLOCKS(X) X(Life) X(Phase) X(Nothing) X(Speed) X(Step)
MOTE_GLSL_ENUM(ValueClock, MOTE_VALUE_CLOCKS)

#define MOTE_BIRTH_MODES(X) X(InTick) X(AtOnce) X(Preview)
MOTE_GLSL_ENUM(BirthMode, MOTE_BIRTH_MODES)

/// A `Sampler`, or a component's field that isn't a `Value`.
#define MOTE_VALUE(X) \
    X(ValueForm, form) X(uint, keyCount) X(uint, keysAt) X(ValueClock, clock) \
    /* The value if it is the same for all, or the place on a curve that goes by no clock. */ \
    X(glm::uvec4, bits) \
    X(glm::uvec4, salts)
MOTE_RECORD(Value, MOTE_VALUE);

#define MOTE_KEY(X) X(glm::vec4, low) X(glm::vec4, high) X(float, at) X(Ease, ease)
MOTE_RECORD(Key, MOTE_KEY);

/// What all instances of an emitter share, if their parameters are the same.
#define MOTE_EMITTER(X) \
    X(uint, valuesAt) X(uint, startValueCount) X(float, duration) X(Flag, loops) \
    X(Flag, moves) X(Flag, readsId) \
    /* The first of the heading's channels, or 0; and a word with the channel of each `channel("NAME")`. */ \
    X(uint, heading) X(uint, channelsAt) \
    /* Of the channels that don't exist. */ \
    X(glm::vec4, color) X(glm::vec4, custom) X(glm::vec3, rotation) X(glm::vec3, spin) X(glm::vec2, stretch) \
    /* What all shapes have. `direction` is zero unless it is fixed. */ \
    X(glm::vec3, direction) X(int, from) X(Heading, aim) X(Flag, isFlat) \
    X(uint, trailPoints) X(float, trailLifetime) X(uint, steps) \
    /* The channels that only some emitters have, or all bits set. */ \
    X(uint, stepChannel) X(uint, depthChannel) X(uint, frameChannel) X(uint, diedAtChannel) X(uint, parentChannels) \
    /* For the frames that it gives its children, and for its own within a parent's. */ \
    X(Facing, facing) X(Flag, tilts) X(glm::mat3, ownStretch) X(Flag, splitsRibbons)
MOTE_RECORD(Emitter, MOTE_EMITTER);

/// The shape or an affector, in one tick.
#define MOTE_COMPONENT(X) X(uint, salt) X(uint, constantsAt) X(uint, constantCount)
MOTE_RECORD(Component, MOTE_COMPONENT);

/// One row in one tick, or at the moment that it is drawn.
#define MOTE_TICK(X) \
    /* Into the simulation's space: points and directions that are measured by the emitter, or by the world. */ \
    X(Pose, emitterToSim) X(Pose, fileToSim) X(glm::mat3, turnLocal) X(glm::mat3, turnWorld) \
    X(float, seconds) X(float, time) \
    /* At the end of the tick, and at its start. */ \
    X(Pose, simToWorld) X(Pose, simToWorldBefore) X(Pose, worldToSim) \
    X(uint, emitterAt) X(uint, componentsAt) X(uint, seed) X(float, scale) \
    X(float, phase) X(Flag, isLocal) X(Flag, isZUp) X(uint, watched) \
    X(float, trailMinDistance) X(float, trailSteps) X(float, trailStepsOnBends) X(Flag, hasLocalTrails) \
    /* The emitter's own births, as in `SpawnRequest`. */ \
    X(BirthMode, birthMode) X(uint, wanted) X(uint, kept) X(uint, granted) \
    X(uint, maxAlive) X(uint, batchesAt) X(uint, batchCount) X(uint, overridesAt) \
    X(float, until) X(glm::vec3, emitterVelocity) X(Flag, turnsOnTheWay) X(glm::mat3, fromBasis) \
    X(uint, jitterKey) X(uint, ribbon) X(float, textureIndex) X(uint, childAt) \
    /* As `Orienter` has them: from the simulation's axes to the world's, within the emitter's, and `render.up`. */ \
    X(glm::vec4, simTurn) X(glm::vec4, fixedTurn) X(glm::vec3, up)
MOTE_RECORD(Tick, MOTE_TICK);

/// The further inputs of a sub-emitter, in one tick. Times are in millionths of a tick.
#define MOTE_CHILD(X) \
    X(std::int64_t, duration) X(std::int64_t, delay) /* Negative without one: */ X(std::int64_t, lastBurst) \
    X(uint, birthCost) X(Flag, isEndless) X(Flag, hasRate) X(Flag, hasRateOverDistance) \
    X(uint, burstsAt) X(uint, burstCount) X(uint, linksAt) X(uint, epoch) X(uint, budget) \
    X(float, rateScale) X(float, lodFraction) X(float, lodCarry) X(glm::vec3, parentOffset) \
    /* The axes that an inherited direction turns. */ \
    X(glm::mat3, aimedBasis) \
    /* Its `OwnAxes`, and what it follows. */ \
    X(glm::vec4, ownTurn) X(glm::vec3, ownOffset) X(float, ownScale) \
    X(Flag, livesInParent) X(Flag, followsPosition) X(Flag, followsRotation) X(Flag, followsScale) \
    /* What takes the place of an ignored rotation, or else zero. */ \
    X(glm::vec4, effectTurn) X(Flag, ignoresScale)
MOTE_RECORD(Child, MOTE_CHILD);

#define MOTE_BURST(X) \
    X(std::int64_t, time) X(std::int64_t, interval) X(float, cycles) X(float, probability) X(uint, chanceKey) \
    X(glsl::Value, count)
MOTE_RECORD(Burst, MOTE_BURST);

/// A sub-emitter entry.
#define MOTE_LINK(X) \
    X(When, when) X(uint, salt) X(Flag, hasCount) /* Among the parent's arrays: */ X(uint, carrierArray) \
    X(float, probability) X(uint, groupKey) X(uint, groupIndex) X(uint, groupCount) \
    X(float, inheritVelocity) X(Flag, inheritsDirection) X(Flag, inheritsColor) X(Flag, inheritsSize) \
    X(float, parentPhase) X(float, parentPhaseStep) X(Flag, parentLoops) X(Flag, inheritsRotation) \
    X(uint, chanceSalt) X(uint, chanceKey) X(Flag, carries) X(Flag, diesWithParent) X(glsl::Value, count)
MOTE_RECORD(Link, MOTE_LINK);

#define MOTE_SPAWN_ORIGIN(X) X(, from) X(, to) X(, velocity) X(, axis) X(, tint) X(, size) X(, turn) X(, parent) X(, link)
MOTE_DESCRIBE_RECORD(SpawnOrigin, SpawnOrigin, MOTE_SPAWN_ORIGIN);

/// A `SpawnBatch`.
#define MOTE_BATCH(X) \
    X(uint, before) X(uint, firstIndex) X(uint, family) X(float, moment) X(float, momentStep) X(float, phase) \
    X(float, phaseStep) X(SpawnOrigin, origin)
MOTE_RECORD(Batch, MOTE_BATCH);

/// A `ParticleDef`.
#define MOTE_OVERRIDE(X) \
    X(glm::vec3, position) X(Flag, hasPosition) X(glm::vec3, velocity) X(Flag, hasVelocity) \
    X(glm::vec4, color) X(glm::vec4, custom) X(float, lifetime) X(float, size) X(float, rotation) \
    X(Flag, hasColor) X(Flag, hasCustom) X(Flag, hasLifetime) X(Flag, hasSize) X(Flag, hasRotation) \
    X(glm::vec2, stretch) X(float, spin) X(float, frame) X(Flag, hasStretch) X(Flag, hasSpin)
MOTE_RECORD(Override, MOTE_OVERRIDE);

/// The schedule of a `SubEmitterInstance`.
#define MOTE_CLOCK(X) \
    X(std::int64_t, time) X(uint, accumulator) X(float, distanceAccumulator) X(uint, key) X(uint, nextIndex) \
    X(glm::uvec2, unused)
MOTE_RECORD(Clock, MOTE_CLOCK);

/// A sub-emitter instance at a fixed spot. Its origin is in world space.
#define MOTE_SUB_INSTANCE(X) X(glsl::Clock, clock) X(SpawnOrigin, origin) X(uint, family)
MOTE_RECORD(SubInstance, MOTE_SUB_INSTANCE);

/// A sub-emitter instance that is attached to its parent particle. It has ended unless `epoch` is the child's.
#define MOTE_CARRIED(X) X(glsl::Clock, clock) X(glm::vec3, place) X(uint, epoch)
MOTE_RECORD(Carried, MOTE_CARRIED);

/// What `Edits` does to the particles that stay.
#define MOTE_EDIT(X) \
    X(Pose, particles) X(Pose, trails) X(glm::vec4, turn) X(glm::vec3, subInstanceShift) X(float, sizeFactor) \
    X(glm::vec3, carrierShift) X(Flag, clearsTrails) X(glm::uvec2, tickRates) X(uint, evicts) X(uint, parentChannels)
MOTE_RECORD(Edit, MOTE_EDIT);

/// A birth, a death, a collision, or the step of a particle that carries a child. Moments are fractions of the tick.
#define MOTE_TRIGGER(X) \
    X(When, when) X(uint, id) X(uint, occurrence) /* In a report, the index of its `EventOrigin`: */ X(uint, slot) \
    X(glm::vec3, position) X(float, moment) \
    /* For a collision, the rebound. */ \
    X(glm::vec3, velocity) X(float, life) \
    /* The motion that the particle is seen to have, or for a collision the normal. */ \
    X(glm::vec3, axis) X(float, size) X(glm::vec4, color) \
    /* Where the particle began the step, or for a collision the velocity that it hit at. */ \
    X(glm::vec3, other) X(float, startMoment) \
    X(float, age) X(float, lifetime) X(float, rotation) X(Flag, isNewborn) X(Flag, isDead) \
    /* As in the CPU's `Trigger`. */ \
    X(glm::vec3, end) X(glm::vec4, turn)
MOTE_RECORD(Trigger, MOTE_TRIGGER);

/// A `DetailProgram`.
#define MOTE_DETAIL_VALUE(X) X(glsl::Value, value) X(uint, place) X(uint, components) X(Flag, isPerSecond)
MOTE_RECORD(DetailValue, MOTE_DETAIL_VALUE);

#define MOTE_LOOK_DETAIL(X) \
    X(, style) X(, intensity) X(, depth) X(, arc) X(, ring) X(, to) X(, jitter) X(, amounts) X(, bow) X(, uvTiling) \
    X(, layerOffsets)
MOTE_DESCRIBE_RECORD(LookDetail, LookDetail, MOTE_LOOK_DETAIL);

/// How one row is drawn or measured.
#define MOTE_LOOK_INPUTS(X) \
    X(Pose, toWorld) X(Pose, view) X(glm::mat4, sidePlanes) X(glm::vec4, nearPlane) X(glm::vec4, farPlane) \
    X(glm::vec3, eye) X(float, lead) X(glm::vec3, forward) X(Flag, isOrthographic) X(glm::vec4, tint) \
    X(float, cullReach) X(float, bias) X(float, stretchBySpeed) X(Facing, facing) \
    X(Sort, sort) X(Flag, isMesh) X(Flag, varies) X(uint, sharedLook) \
    X(glm::vec4, frameTurn) X(glm::vec3, up) X(glm::vec3, normal) X(glm::vec3, across) X(glm::vec3, origin) \
    X(float, reach) X(float, light) X(uint, style) X(uint, firstOverride) \
    /* A word with the frame count of each of the row's textures. */ \
    X(uint, frameCountsAt) X(FrameMode, frameMode) X(Flag, blendsFrames) X(uint, frameKey) X(float, fps) \
    X(float, tileLength) X(float, widestTrail) X(Flag, hasTrailWidth) X(Flag, isRibbon) X(Flag, leadsRibbon) \
    X(Flag, tiles) X(uint, piecesPerBand) X(Flag, dissolvesTrails) X(float, scrollPeriod) \
    /* The emitter's `LookDetail`, or 0; and its `DetailValue`s. */ \
    X(uint, detailAt) X(uint, detailValuesAt) X(uint, detailValueCount) X(Flag, hasDepth) X(Flag, isBeam) \
    X(Flag, isDecal) X(Flag, swivels) X(Flag, trailSwivels) X(Pose, beamSpace)
MOTE_RECORD(LookInputs, MOTE_LOOK_INPUTS);
// clang-format on

}  // namespace mote::detail
