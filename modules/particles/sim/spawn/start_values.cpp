#include "start_values.h"

#include "advance.h"
#include "hash.h"
#include "parent_frames.h"
#include "shape_placement.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "start_values.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Turns the shape's directions, which are in the velocity channels, into velocities along the emitter's axes.
void setVelocities(const BlockContext& context, Numbers speeds, Vectors added, Vectors jitter,
                   std::uint32_t jitterSalt) {
    const VectorArray velocities = vectorsAt(context.channels, VelocityX);
    const bool jitters = !isUniform(jitter) || jitter[0] != glm::vec3(0);
    const std::uint32_t* ids = context.channels.ids();
    for (std::size_t i = 0; i < context.count; i += lanes) {
        F3 velocity = load(velocities, i) * load(speeds, i) + load(added, i);
        if (jitters) {
            const Bits key = keyAt(context, i, jitterSalt);
            const F3 draws{random(ids, i, scrambled(key)), random(ids, i, scrambled(hn::Add(key, splatBits(1)))),
                           random(ids, i, scrambled(hn::Add(key, splatBits(2))))};
            velocity = velocity + load(jitter, i) * (draws * 2 - splat(glm::vec3(1)));
        }
        store(velocities, i, velocity);
    }
}

/// Transforms newborn particles into the simulation's space. Each has axes and an origin of its own.
void toSimulationSpace(const BlockContext& context, const std::array<Vectors, 3>& axes, VectorArray origins,
                       Vectors inherited) {
    const VectorArray positions = vectorsAt(context.channels, PositionX);
    const VectorArray velocities = vectorsAt(context.channels, VelocityX);
    for (std::size_t i = 0; i < context.count; i += lanes) {
        const F3 x = load(axes[0], i);
        const F3 y = load(axes[1], i);
        const F3 z = load(axes[2], i);
        const F3 position = load(positions, i);
        const F3 velocity = load(velocities, i);
        store(positions, i, x * position.x + y * position.y + z * position.z + load(origins, i));
        store(velocities, i, x * velocity.x + y * velocity.y + z * velocity.z + load(inherited, i));
    }
}

void setLifetimes(const BlockContext& context, Numbers lifetimes) {
    for (std::size_t i = 0; i < context.count; i += lanes)
        store(context.channels[Lifetime], i, max(load(lifetimes, i), shortestLifetime));
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(setVelocities);
HWY_EXPORT(toSimulationSpace);
HWY_EXPORT(setLifetimes);

namespace detail {
namespace {

/// What each birth of a block takes from its batch and its instance.
struct Inherited {
    float* seconds;  ///< From the birth to the request's `until`.
    float* phase;
    float* sizeFactor;
    float* ribbon;  ///< Only filled for a ribbon.
    VectorArray origin;
    VectorArray velocity;
    VectorArray tint;                 ///< This and `velocity` are only filled if `hasParents`.
    std::array<VectorArray, 3> axes;  ///< Only filled if `turns`.
    bool hasParents;
    bool turns;  ///< Not all births have the same axes.
};

glm::mat3 axesAt(const Frame& frame, const BlockBirths& births, const SpawnOrigin& origin, float moment) {
    const SpawnRequest& request = *births.request;
    if (origin.turn != glm::vec4(0)) {
        const glm::mat3 turn = glm::mat3_cast(asQuaternion(origin.turn));
        if (births.emitter->program->livesInParent)
            return turn * OwnAxes::stretchOf(births.emitter->placement.inParent) * origin.size;
        return turn * (frame.isLocal ? frame.stretch : glm::transpose(frame.turn) * frame.pose.basis);
    }
    if (origin.axis != glm::vec3(0)) {
        if (frame.isLocal) return turnYTo(origin.axis) * frame.stretch;
        const glm::mat3 aim =
            frame.isZUp ? frame.fileAxes() * turnYTo(origin.axis * frame.fileAxes()) : turnYTo(origin.axis);
        return aim * (glm::transpose(frame.turn) * frame.pose.basis);
    }
    return request.fromBasis != nullptr ? mixBases(*request.fromBasis, frame.pose.basis, moment / request.until)
                                        : frame.emitterToSim().basis;
}

bool haveOtherAxes(const BlockContext& context, std::span<const BlockBirths> births) {
    const std::vector<LinkProgram>& links = births.front().emitter->program->links;
    const auto aims = [](const LinkProgram& link) {
        return link.definition->inheritDirection || link.definition->inheritRotation;
    };
    const auto turnsOnTheWay = [](const BlockBirths& own) { return own.request->fromBasis != nullptr; };
    const auto isTurned = [&first = context.frame](const BlockInstance& instance) {
        return first.isLocal ? instance.frame->stretch != first.stretch
                             : instance.frame->pose.basis != first.pose.basis;
    };
    return context.program->livesInParent || std::any_of(links.begin(), links.end(), aims) ||
           std::any_of(births.begin(), births.end(), turnsOnTheWay) ||
           std::any_of(context.instances.begin(), context.instances.end(), isTurned);
}

Inherited takeInherited(Scratch& scratch, bool hasParents, bool turns) {
    return {scratch.take(),
            scratch.take(),
            scratch.take(),
            scratch.take(),
            scratch.takeVectors(),
            scratch.takeVectors(),
            scratch.takeVectors(),
            {scratch.takeVectors(), scratch.takeVectors(), scratch.takeVectors()},
            hasParents,
            turns};
}

/// Finds the ids of `count` births of one batch and what they inherit, for the lanes from `first` on. `indexOf(n)` is
/// the `n`th one's number within the batch.
template <class IndexOf>
void traceBatch(const BlockContext& context, const Inherited& inherited, const Frame& frame, const BlockBirths& births,
                const SpawnBatch& batch, std::size_t first, std::size_t count, IndexOf indexOf) {
    const SpawnRequest& request = *births.request;
    const SpawnOrigin& origin = batch.origin;
    const auto momentOf = [&batch](std::uint32_t index) {
        return batch.moment + batch.momentStep * static_cast<float>(index);
    };
    const glm::vec3 from = origin.from;
    const glm::vec3 way = origin.to - origin.from;
    const float sizeFactor = storedScaleIn(frame, origin.size < 0 ? frame.scale : origin.size);
    const std::uint32_t familyKey = batch.family ? spread(*batch.family) : 0;
    std::uint32_t* ids = context.channels.ids();
    for (std::size_t n = 0, i = first; n < count; n++, i++) {
        const std::uint32_t index = indexOf(n);
        const float moment = momentOf(index);
        ids[i] = batch.family ? scramble(familyKey + batch.firstIndex + index) : batch.firstIndex + index;
        // Never 0, since an age of 0 marks the particles that have yet to take their first step.
        inherited.seconds[i] = std::max((request.until - moment) * context.tickSeconds, 1e-9F);
        inherited.phase[i] = batch.phase + batch.phaseStep * static_cast<float>(index);
        inherited.origin.set(i, from + way * moment);
        inherited.sizeFactor[i] = sizeFactor;
    }
    for (std::size_t i = first; inherited.hasParents && i < first + count; i++) {
        inherited.velocity.set(i, origin.velocity);
        inherited.tint.set(i, origin.tint);
    }
    if (context.channels.has(Ribbon)) {
        const bool isOwn = batch.family && context.program->definition->trail.value().split;
        std::fill_n(inherited.ribbon + first, count, ribbonNumber(isOwn ? *batch.family : births.emitter->ribbon));
    }
    if (const std::optional<int> steps = context.program->definition->shape.steps) {
        float* places = context.channels[context.program->stepChannel.value()];
        for (std::size_t n = 0; n < count; n++) {
            const std::uint32_t step = (batch.firstIndex + indexOf(n)) % static_cast<std::uint32_t>(*steps);
            places[first + n] = static_cast<float>(step) / static_cast<float>(std::max(*steps - 1, 1));
        }
    }
    if (context.program->parentChannels)
        anchorBirths(context, origin, inherited.origin, sizeFactor, {first, first + count});
    for (std::size_t n = 0; inherited.turns && n < count; n++) {
        const glm::mat3 axes = axesAt(frame, births, origin, momentOf(indexOf(n)));
        for (std::size_t axis = 0; axis < 3; axis++) inherited.axes[axis].set(first + n, axes[static_cast<int>(axis)]);
    }
}

/// Finds the ids and inherited values of all births that one instance has in the block.
void traceBatches(const BlockContext& context, const Inherited& inherited, const BlockInstance& instance,
                  const BlockBirths& births) {
    const SpawnRequest& request = *births.request;
    const SpawnBatch* batch = &request.batches.items().front();
    const SpawnBatch* last = &request.batches.items().back();
    const bool isThinned = request.kept != 0 && request.kept != request.wanted;
    // The number of this lane's birth among all that the request wanted.
    const auto numberAt = [&](std::size_t lane) -> std::uint64_t {
        const std::size_t birth = births.first + lane - instance.begin;
        return isThinned ? request.numberOfKept(birth) : birth;
    };
    if (batch != last) {
        batch = std::upper_bound(batch + 1, last + 1, numberAt(instance.begin),
                                 [](std::uint64_t number, const SpawnBatch& next) { return number < next.before; }) -
                1;
    }
    for (std::size_t lane = instance.begin; lane < instance.end;) {
        while (batch != last && numberAt(lane) >= batch[1].before) ++batch;
        std::size_t end = batch == last ? instance.end : lane + 1;
        while (end < instance.end && numberAt(end) < batch[1].before) end++;
        if (isThinned) {
            traceBatch(context, inherited, *instance.frame, births, *batch, lane, end - lane,
                       [&](std::size_t n) { return static_cast<std::uint32_t>(numberAt(lane + n) - batch->before); });
        } else {
            traceBatch(context, inherited, *instance.frame, births, *batch, lane, end - lane,
                       [first = static_cast<std::uint32_t>(numberAt(lane) - batch->before)](std::size_t n) {
                           return first + static_cast<std::uint32_t>(n);
                       });
        }
        lane = end;
    }
}

void startMotion(BlockContext& context, const EmitterProgram& program, std::span<const BlockBirths> births,
                 const Inherited& inherited) {
    const Scratch::Scope scope(context.scratch);
    const StartProgram& start = program.start;
    const auto vectors = [&context](const Sampler& sampler) {
        const std::array<Numbers, 4> parts = context.sample(sampler);
        return Vectors{parts[0], parts[1], parts[2]};
    };
    placeInShape(context, program, vectorsAt(context.channels, PositionX), vectorsAt(context.channels, VelocityX));
    MOTE_KERNEL(context, setVelocities)
    (context, context.sample(start.speed)[0], vectors(start.velocity), vectors(start.velocityJitter),
     ~start.velocityJitter.salt);
    Vectors added = inherited.hasParents ? Vectors(inherited.velocity) : Vectors();
    if (!start.inheritVelocity.isConstant(0)) {
        fill(context, inherited.velocity, added);
        added = inherited.velocity;
        const BlockBirths* next = births.data();
        const Vectors emitterVelocity =
            context.vectorPerInstance([&next](const BlockInstance&) { return next++->request->emitterVelocity; });
        addProduct(context, inherited.velocity, emitterVelocity, context.sample(start.inheritVelocity)[0]);
    }
    const glm::mat3 basis = context.frame.emitterToSim().basis;
    const std::array<Vectors, 3> axes =
        inherited.turns ? std::array<Vectors, 3>{inherited.axes[0], inherited.axes[1], inherited.axes[2]}
                        : std::array{sameVector(basis[0]), sameVector(basis[1]), sameVector(basis[2])};
    MOTE_KERNEL(context, toSimulationSpace)(context, axes, inherited.origin, added);
}

void startAttributes(BlockContext& context, const StartProgram& start, const Inherited& inherited) {
    const Scratch::Scope scope(context.scratch);
    const ChannelTable& channels = context.channels;
    const auto set = [&](unsigned channel, Numbers values, Numbers factors = 1.0F) {
        if (!channels.has(channel)) return;
        float* target = channels[channel];
        fill(context, target, values);
        multiply(context, target, factors);
    };
    set(Age, 0.0F);
    MOTE_KERNEL(context, setLifetimes)(context, context.sample(start.lifetime)[0]);
    set(Size, context.sample(start.size)[0], inherited.sizeFactor);
    if (channels.mask == basicChannels) return;

    const std::array<Numbers, 4> stretch = context.sample(start.stretch);
    set(StretchX, stretch[0]);
    set(StretchY, stretch[1]);
    const std::array<Numbers, 4> rotation = context.sample(start.rotation);
    const std::array<Numbers, 4> spin = context.sample(start.spin);
    for (unsigned axis = 0; axis < 3; axis++) {
        set(RotationX + axis, rotation[axis]);
        set(SpinX + axis, spin[axis]);
    }
    for (unsigned i = 0; i < 4; i++)
        set(CustomX + i, i < start.custom.size() ? context.sample(start.custom[i])[0] : 0.0F);
    const std::array<Numbers, 4> color = context.sample(start.color);
    const Vectors tint = inherited.hasParents ? Vectors(inherited.tint) : sameVector(glm::vec3(1));
    set(Red, color[0], tint.x);
    set(Green, color[1], tint.y);
    set(Blue, color[2], tint.z);
    set(Alpha, color[3], context.sample(start.alpha)[0]);
    const EmitterProgram& program = *context.program;
    // `traceBatch` has set these.
    const ChannelMask traced = (program.stepChannel ? maskOf(*program.stepChannel) : 0) |
                               (program.parentChannels ? maskOf(*program.parentChannels, ParentLink + 1) : 0) |
                               (program.livesInParent ? maskOf(DriftX, 3) : 0);
    forEachBit((channels.mask & ~traced) >> DriftX, DriftX,
               [&](std::size_t channel) { set(static_cast<unsigned>(channel), 0.0F); });
    if (program.depthChannel) set(*program.depthChannel, stretch[2]);
}

/// Stores the emitter's rotation at each birth, for particles that keep that orientation.
void startTurns(const BlockContext& context, const Inherited& inherited) {
    glm::mat3 axes = context.frame.emitterToSim().basis;
    glm::quat turn = rotationOf(axes);
    for (std::size_t i = 0; i < context.count; i++) {
        if (inherited.turns) {
            const glm::mat3 own(inherited.axes[0][i], inherited.axes[1][i], inherited.axes[2][i]);
            if (std::exchange(axes, own) != own) turn = rotationOf(own);
        }
        setTurn(context.channels, i, turn);
    }
}

void applyOverrides(const BlockContext& context, std::span<const ParticleDef> overrides) {
    const ChannelTable& channels = context.channels;
    const Frame& frame = context.frame;
    const Pose toSim = frame.worldToSim();
    for (std::size_t i = 0; i < context.count; i++) {
        const ParticleDef given = usablePartOf(overrides[i]);
        if (given.position) vectorsAt(channels, PositionX).set(i, toSim * *given.position);
        if (given.velocity) vectorsAt(channels, VelocityX).set(i, toSim.basis * *given.velocity);
        if (given.lifetime) channels[Lifetime][i] = std::max(*given.lifetime, shortestLifetime);
        if (given.size) channels[Size][i] = frame.isLocal && frame.scale > 0 ? *given.size / frame.scale : *given.size;
        if (given.rotation) channels[Rotation][i] = *given.rotation;
        if (given.spin) channels[Spin][i] = *given.spin;
        if (given.frame && context.program->frameChannel) channels[*context.program->frameChannel][i] = *given.frame;
        if (given.stretch) {
            channels[StretchX][i] = given.stretch->x;
            channels[StretchY][i] = given.stretch->y;
        }
        if (given.custom) {
            vectorsAt(channels, CustomX).set(i, *given.custom);
            channels[CustomW][i] = given.custom->w;
        }
        if (!given.color) continue;
        vectorsAt(channels, Red).set(i, {given.color->r, given.color->g, given.color->b});
        channels[Alpha][i] = given.color->a;
    }
}

/// Fills the channels that only some emitters have, and applies the values from `World::emit`.
void startExtras(BlockContext& context, const Inherited& inherited, std::span<const BlockBirths> births) {
    const ChannelTable& channels = context.channels;
    if (channels.has(BirthPhase)) fill(context, channels[BirthPhase], inherited.phase);
    if (channels.has(TurnW)) startTurns(context, inherited);
    if (channels.has(Ribbon)) fill(context, channels[Ribbon], inherited.ribbon);
    if (channels.has(TextureIndex)) {
        const BlockBirths* next = births.data();
        fill(context, channels[TextureIndex], context.numberPerInstance([&next](const BlockInstance&) {
            return static_cast<float>(next++->emitter->textureOverrides.current);
        }));
    }
    // `World::emit` is for one instance.
    const std::span<const ParticleDef> overrides = births.front().request->overrides;
    if (!overrides.empty()) applyOverrides(context, overrides.subspan(births.front().first));
}

}  // namespace

const float* setStartValues(BlockContext& context, std::span<const BlockBirths> births) {
    const EmitterProgram& program = *births.front().emitter->program;
    const Inherited inherited = takeInherited(context.scratch, program.isChild(), haveOtherAxes(context, births));
    const BlockBirths* next = births.data();
    context.forEachInstance(
        [&](const BlockInstance& instance) { traceBatches(context, inherited, instance, *next++); });
    context.phase = inherited.phase;
    startMotion(context, program, births, inherited);
    startAttributes(context, program.start, inherited);
    startExtras(context, inherited, births);
    initBlock(context, program, inherited.seconds);
    return inherited.seconds;
}

}  // namespace detail

}  // namespace mote
#endif
