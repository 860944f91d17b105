#include "spawn.h"

#include "advance.h"
#include "shape_placement.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spawn.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Turns positions and directions along the emitter's axes into positions and velocities along them.
void launch(const BlockContext& context, Numbers speeds, Vectors added, Vectors jitter, std::uint32_t jitterSalt) {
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

/// Takes them into the simulation's space, where each has axes and an origin of its own.
void settleIn(const BlockContext& context, const std::array<Vectors, 3>& axes, VectorArray origins,
              VectorArray inherited) {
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

HWY_EXPORT(launch);
HWY_EXPORT(settleIn);
HWY_EXPORT(setLifetimes);

namespace detail {
namespace {

/// What each birth of a block takes from its run.
struct Inherited {
    float* seconds;
    float* phase;
    float* sizeFactor;
    float* ribbon;  ///< Only filled for a ribbon.
    VectorArray origin;
    VectorArray velocity;
    VectorArray tint;
    std::array<VectorArray, 3> axes;  ///< Only filled if `turns`.
    bool turns;
};

glm::mat3 axesAt(const Frame& frame, const SpawnRequest& request, const SpawnOrigin& origin, float moment) {
    if (origin.axis != glm::vec3(0)) {
        if (frame.isLocal) return turnYTo(origin.axis) * frame.stretch;
        const glm::mat3 aim =
            frame.isZUp ? frame.fileAxes() * turnYTo(origin.axis * frame.fileAxes()) : turnYTo(origin.axis);
        return aim * (glm::transpose(frame.turn) * frame.pose.basis);
    }
    return request.fromBasis ? mixBases(*request.fromBasis, frame.pose.basis, moment / request.until)
                             : frame.emitterToSim().basis;
}

Inherited takeLineage(Scratch& scratch, const EmitterProgram& program, bool turns) {
    const bool isAimed = std::any_of(program.links.begin(), program.links.end(),
                                     [](const LinkProgram& link) { return link.definition->inheritDirection; });
    return {scratch.take(),        scratch.take(),
            scratch.take(),        scratch.take(),
            scratch.takeVectors(), scratch.takeVectors(),
            scratch.takeVectors(), {scratch.takeVectors(), scratch.takeVectors(), scratch.takeVectors()},
            isAimed || turns};
}

/// Fills `places` of the block with the births from number `first` on.
void traceRuns(const BlockContext& context, const Inherited& inherited, Slice places, const Emitter& emitter,
               const Frame& frame, const SpawnRequest& request, std::span<const SpawnBatch> allRuns,
               std::size_t first) {
    const std::span<const SpawnBatch> batches =
        allRuns.subspan(request.batches.begin, request.batches.end - request.batches.begin);
    const bool isThinned = request.kept != 0 && request.kept != request.wanted;
    const double spacing = isThinned ? static_cast<double>(request.wanted) / static_cast<double>(request.kept) : 1;
    const auto numberOf = [=](std::size_t birth) -> std::uint64_t {
        return isThinned ? static_cast<std::uint64_t>((static_cast<double>(birth) + 0.5) * spacing) : birth;
    };
    auto batch = std::upper_bound(batches.begin() + 1, batches.end(), numberOf(first),
                                  [](std::uint64_t number, const SpawnBatch& next) { return number < next.before; }) -
                 1;
    std::uint32_t* ids = context.channels.ids();
    const bool hasRibbons = context.channels.has(Ribbon);

    for (std::size_t i = places.begin; i < places.end; i++) {
        const std::uint64_t number = numberOf(first + i - places.begin);
        while (number >= batch->before + batch->count && batch + 1 != batches.end()) ++batch;
        const auto index = static_cast<std::uint32_t>(number - batch->before);
        const float moment = batch->moment + batch->momentStep * static_cast<float>(index);
        const SpawnOrigin& origin = batch->origin;
        ids[i] = batch->family ? combine(*batch->family, batch->firstIndex + index) : batch->firstIndex + index;
        // Never none, since an age of 0 marks those that have yet to take their first step.
        inherited.seconds[i] = std::max((request.until - moment) * context.tickSeconds, 1e-9F);
        inherited.phase[i] = batch->phase + batch->phaseStep * static_cast<float>(index);
        inherited.origin.set(i, origin.from + (origin.to - origin.from) * moment);
        inherited.velocity.set(i, origin.velocity);
        inherited.tint.set(i, origin.tint);
        const float size = origin.size < 0 ? frame.scale : origin.size;
        inherited.sizeFactor[i] = !frame.isLocal ? size : (frame.scale > 0 ? size / frame.scale : 1);
        if (hasRibbons) inherited.ribbon[i] = ribbonNumber(batch->family.value_or(emitter.ribbon));
        if (!inherited.turns) continue;
        const glm::mat3 axes = axesAt(frame, request, origin, moment);
        for (std::size_t axis = 0; axis < 3; axis++) inherited.axes[axis].set(i, axes[static_cast<int>(axis)]);
    }
}

void startMotion(BlockContext& context, const EmitterProgram& program, const SpawnRequest& request,
                 const Inherited& inherited) {
    const Scratch::Scope scope(context.scratch);
    const StartProgram& start = program.start;
    const auto vectors = [&context](const Sampler& sampler) {
        const std::array<Numbers, 4> parts = context.sample(sampler);
        return Vectors{parts[0], parts[1], parts[2]};
    };
    placeInShape(context, program, vectorsAt(context.channels, PositionX), vectorsAt(context.channels, VelocityX));
    MOTE_KERNEL(context, launch)
    (context, context.sample(start.speed)[0], vectors(start.velocity), vectors(start.velocityJitter),
     ~start.velocityJitter.salt);
    if (request.emitterVelocity != glm::vec3(0)) {
        addProduct(context, inherited.velocity, sameVector(request.emitterVelocity),
                   context.sample(start.inheritVelocity)[0]);
    }
    const glm::mat3 basis = context.frame.emitterToSim().basis;
    const std::array<Vectors, 3> axes =
        inherited.turns ? std::array<Vectors, 3>{inherited.axes[0], inherited.axes[1], inherited.axes[2]}
                        : std::array{sameVector(basis[0]), sameVector(basis[1]), sameVector(basis[2])};
    MOTE_KERNEL(context, settleIn)(context, axes, inherited.origin, inherited.velocity);
}

void startTheRest(BlockContext& context, const StartProgram& start, const Inherited& inherited) {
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
    set(Red, color[0], inherited.tint.x);
    set(Green, color[1], inherited.tint.y);
    set(Blue, color[2], inherited.tint.z);
    set(Alpha, color[3], context.sample(start.alpha)[0]);
    forEachBit(channels.mask >> DriftX, DriftX,
               [&](std::size_t channel) { set(static_cast<unsigned>(channel), 0.0F); });
}

/// The emitter's axes at each birth, for what has to stay turned that way.
void startTurns(const BlockContext& context, const Inherited& inherited) {
    glm::quat turn = rotationOf(context.frame.emitterToSim().basis);
    for (std::size_t i = 0; i < context.count; i++) {
        if (inherited.turns) turn = rotationOf({inherited.axes[0][i], inherited.axes[1][i], inherited.axes[2][i]});
        setTurn(context.channels, i, turn);
    }
}

void applyOverrides(const BlockContext& context, std::span<const ParticleDef> overrides) {
    const ChannelTable& channels = context.channels;
    const Frame& frame = context.frame;
    const Pose toSim = frame.worldToSim();
    for (std::size_t i = 0; i < context.count; i++) {
        const ParticleDef& given = overrides[i];
        if (given.position && isUsable(*given.position)) vectorsAt(channels, PositionX).set(i, toSim * *given.position);
        if (given.velocity && isUsable(*given.velocity))
            vectorsAt(channels, VelocityX).set(i, toSim.basis * *given.velocity);
        if (given.lifetime && !std::isnan(*given.lifetime))
            channels[Lifetime][i] = std::max(*given.lifetime, shortestLifetime);
        if (given.size && isUsable(glm::vec3(*given.size)))
            channels[Size][i] = frame.isLocal && frame.scale > 0 ? *given.size / frame.scale : *given.size;
        if (given.rotation && isUsable(glm::vec3(*given.rotation))) channels[Rotation][i] = *given.rotation;
        if (given.custom && isUsable(glm::vec3(*given.custom) + given.custom->w)) {
            vectorsAt(channels, CustomX).set(i, *given.custom);
            channels[CustomW][i] = given.custom->w;
        }
        if (!given.color ||
            !isUsable(glm::abs(glm::vec3(given.color->r, given.color->g, given.color->b)) + std::abs(given.color->a)))
            continue;
        vectorsAt(channels, Red).set(i, {given.color->r, given.color->g, given.color->b});
        channels[Alpha][i] = given.color->a;
    }
}

void startAll(BlockContext& context, const EmitterProgram& program, const SpawnRequest& request,
              const Inherited& inherited) {
    context.phase = inherited.phase;
    startMotion(context, program, request, inherited);
    startTheRest(context, program.start, inherited);
    if (context.channels.has(BirthPhase)) fill(context, context.channels[BirthPhase], inherited.phase);
    if (context.channels.has(TurnW)) startTurns(context, inherited);
}

}  // namespace

const float* giveBirthTogether(BlockContext& context, std::span<const SpawnRequest* const> all,
                               std::span<const SpawnBatch> batches) {
    const SpawnRequest& head = *all.front();
    const EmitterProgram& program = *head.task.emitter->program;
    const bool turns = std::any_of(all.begin(), all.end(), [&context](const SpawnRequest* request) {
        return request->fromBasis || request->task.emitter->frame.pose.basis != context.frame.pose.basis;
    });
    const Inherited inherited = takeLineage(context.scratch, program, turns);
    auto* seeds = reinterpret_cast<std::uint32_t*>(context.scratch.take());
    context.count = 0;
    for (const SpawnRequest* request : all) {
        const Emitter& emitter = *request->task.emitter;
        const Slice places{context.count, context.count + request->granted};
        traceRuns(context, inherited, places, emitter, emitter.frame, *request, batches, 0);
        for (; context.count < places.end; context.count++) seeds[context.count] = spread(emitter.seed);
    }
    context.seeds = seeds;
    startAll(context, program, {}, inherited);
    return inherited.seconds;
}

const float* giveBirth(BlockContext& context, const Emitter& emitter, const SpawnRequest& request,
                       std::span<const SpawnBatch> batches, std::size_t first) {
    const Inherited inherited = takeLineage(context.scratch, *emitter.program, request.fromBasis.has_value());
    traceRuns(context, inherited, {0, context.count}, emitter, context.frame, request, batches, first);
    startAll(context, *emitter.program, request, inherited);
    if (context.channels.has(Ribbon)) fill(context, context.channels[Ribbon], inherited.ribbon);
    if (context.channels.has(TextureIndex))
        fill(context, context.channels[TextureIndex], static_cast<float>(emitter.textureOverrides.current));
    if (!request.overrides.empty()) applyOverrides(context, request.overrides.subspan(first));
    initBlock(context, emitter, inherited.seconds);
    return inherited.seconds;
}

}  // namespace detail

}  // namespace mote
#endif
