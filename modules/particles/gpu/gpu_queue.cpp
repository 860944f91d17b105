#include "gpu_queue.h"

#include <mote/shapes.h>

#include <cmath>

#include "effect_limits.h"

namespace mote::detail {
namespace {

/// Only the GPU knows how many particles a sub-emitter has. So its instances share this many slots beyond what they are
/// expected to need, and each gets at least `leastChildRoom`.
constexpr double sharedChildRoom = 131072;
constexpr double leastChildRoom = 512;
constexpr double leastSubInstanceRoom = 256;
constexpr double largestSubInstanceGuess = 131072;
/// Ages above this many seconds add up too coarsely to predict the tick of a death.
constexpr float longestKnownLife = 3600;

void expectBirths(Emitter& emitter, std::size_t count, float longestLife) {
    GpuEmitter& onGpu = *emitter.onGpu;
    const bool ends = longestLife <= longestKnownLife && !emitter.program->mayChangeLifetimes;
    const double ticks = std::ceil(static_cast<double>(longestLife) * 1.02 * emitter.tickRate) + 2;
    onGpu.granted += count;
    onGpu.recent.add(count, emitter.ticks,
                     ends ? emitter.ticks + static_cast<std::int64_t>(ticks) : RecentBirths::never);
}

}  // namespace

RowRef RowRef::of(const Instance& instance, const Emitter& emitter, std::size_t births) {
    const EmitterProgram& program = *emitter.program;
    const GpuEmitter& onGpu = *emitter.onGpu;
    const std::size_t held = emitter.load() + onGpu.edits.evicts;
    RowRef reference{onGpu.id, instance.effect, &program, ArrayLayout::of(emitter), held + births};
    reference.likely = reference.room;
    if (!program.isChild()) return reference;
    // The dead keep their slots until the end of the tick.
    const auto instances = static_cast<double>(instance.emitters.pools()[program.index].rows.size());
    const double most = 2.0 * program.definition->maxParticles;
    const double wanted = std::max({leastChildRoom, sharedChildRoom / instances, 2 * instance.expectedAlive(emitter),
                                    3.0 * static_cast<double>(reference.room)});
    reference.room = std::max(reference.room, static_cast<std::size_t>(std::min(wanted, most)));
    double subInstances = 0;
    for (const LinkProgram& link : program.links) {
        if (link.count || link.when == When::Attached) continue;
        const Emitter& parent = instance.emitters[link.parent];
        // Each parent is replaced once a life, and may bounce several times in it.
        const double life = std::max(sampleMean(parent.program->start.lifetime, instance.samples(parent)), 0.01F);
        const double expected = instance.expectedAlive(parent) *
                                (1 + std::min(emissionLength(program), limits::seconds) / life) *
                                (link.when == When::Collision ? 8 : 2);
        subInstances +=
            std::max(std::min(expected, largestSubInstanceGuess), 2.0 * static_cast<double>(parent.load())) +
            leastSubInstanceRoom;
    }
    reference.subInstanceRoom = static_cast<std::size_t>(std::max(subInstances, 3.0 * onGpu.subInstances));
    return reference;
}

void GpuQueue::clear() {
    commands.clear();
    inputs.clear();
    origins.clear();
    parents.clear();
    uniforms.clear();
}

void GpuQueue::upload(const Instance& instance, Emitter& emitter) {
    auto transfer = std::make_shared<Transfer>(pack(instance, emitter));
    float longestLife = 0;
    emitter.storage.forEachPage([&longestLife](const ChannelTable& channels, std::size_t count, std::size_t) {
        longestLife = std::max(longestLife, *std::max_element(channels[Lifetime], channels[Lifetime] + count));
    });
    GpuEmitter& onGpu = emitter.onGpu.emplace(GpuEmitter{.id = ++lastId_, .hasCopy = true});
    onGpu.alive = static_cast<std::uint32_t>(transfer->count);
    onGpu.subInstances = static_cast<std::uint32_t>(transfer->subInstances.size());
    expectBirths(emitter, transfer->count, longestLife);
    onGpu.confirmed = onGpu.granted;
    commands.push_back(
        {.kind = Command::Kind::Upload, .target = RowRef::of(instance, emitter), .transfer = std::move(transfer)});
}

void GpuQueue::flushEdits(const Instance& instance, Emitter& emitter) {
    if (!emitter.onGpu->edits.isAny) return;
    RowRef target = RowRef::of(instance, emitter);
    const Edits edits = std::exchange(emitter.onGpu->edits, {});
    const glsl::Edit edit{.particles = edits.particles,
                          .trails = edits.trails,
                          .turn = partsOfTurn(edits.turn),
                          .subInstanceShift = edits.subInstanceShift,
                          .sizeFactor = edits.sizeFactor,
                          .carrierShift = edits.carrierShift,
                          .clearsTrails = edits.clearsTrails,
                          .tickRates = edits.tickRates,
                          .evicts = narrowed(edits.evicts),
                          .parentChannels = emitter.program->parentChannels.value_or(~0U)};
    commands.push_back({.kind = Command::Kind::Edit,
                        .target = std::move(target),
                        .inputs = inputs.add(edit),
                        .clears = edits.clears,
                        .clearsSubInstances = edits.clearsSubInstances,
                        .evicts = edits.evicts > 0});
}

Command& GpuQueue::addBirths(Command::Kind kind, const SpawnRequest& request) {
    const Instance& instance = *request.task.instance;
    Emitter& emitter = *request.task.emitter;
    const EmitterProgram& program = *emitter.program;
    flushEdits(instance, emitter);
    emitter.dropCopy();
    Command& command = commands.emplace_back(Command{.kind = kind,
                                                     .target = RowRef::of(instance, emitter, request.granted),
                                                     .birthCount = static_cast<std::uint32_t>(request.granted)});
    command.uniforms.begin = uniforms.settings.size();
    instance.addUniforms(uniforms, program.shaderUniforms, emitter);
    command.uniforms.end = uniforms.settings.size();
    command.mesh = emitter.meshToEmitFrom();

    float longestLife = sampleMax(program.start.lifetime, instance.samples(emitter));
    for (const ParticleDef& given : request.overrides) longestLife = std::max(longestLife, given.lifetime.value_or(0));
    expectBirths(emitter, request.granted, longestLife);
    return command;
}

void GpuQueue::tick(Workspace& workspace, const TickInfo& tick, const SpawnRequest& request, std::size_t worldRoom) {
    const Task& task = request.task;
    const Instance& instance = *task.instance;
    Emitter& emitter = *task.emitter;
    const EmitterProgram& program = *emitter.program;
    GpuEmitter& onGpu = *emitter.onGpu;
    onGpu.recordedTick = emitter.ticks;
    onGpu.recent.expire(emitter.ticks);

    Command& command = addBirths(Command::Kind::Tick, request);
    command.watched = watchedFor(tick, task);
    command.reported = reportedFor(tick, task);
    if (command.reported != 0 || program.meetsDepth) {
        command.origin = narrowed(origins.size());
        origins.push_back({instance.handle, instance.tag, program.index, instance.tint, tick.worldTime,
                           tick.worldTickSeconds, task.start, task.end, tick.surroundings.origin, program.isOverlay()});
    }
    command.parents.begin = parents.size();
    command.isPlanned = program.isChild() && program.enabled && instance.emission != Instance::Emission::AllStopped;
    for (const LinkProgram& link : program.links) {
        if (command.isPlanned || program.parentChannels) parents.push_back(instance.emitters[link.parent].onGpu->id);
    }
    command.parents.end = parents.size();

    const std::size_t budget = std::min<std::size_t>(worldRoom, 0x7fffffff) + childLoad;
    const Pose before = emitter.isDisplaced ? emitter.simToWorldAt(0) : emitter.frame.simToWorld();
    BlockContext context = contextFor(workspace, tick.surroundings, instance, emitter, emitter.frame);
    context.tickStart = task.start;
    context.tickEnd = task.end;
    // The emitter's schedule has already advanced to the end of this tick.
    const float phase = emitter.schedule.phase(instance.scheduleInputs(emitter), -0.5F);
    command.inputs = inputs.addTick({.simToWorld = emitter.frame.simToWorld(),
                                     .simToWorldBefore = before,
                                     .phase = phase,
                                     .watched = command.watched,
                                     .childAt = command.hasParents() ? inputs.addChild(instance, emitter, budget) : 0},
                                    context, instance, emitter, request);
}

void GpuQueue::emit(Workspace& workspace, const Surroundings& surroundings, const SpawnRequest& request,
                    const Frame& frame, const Frame& newest) {
    const Instance& instance = *request.task.instance;
    const Emitter& emitter = *request.task.emitter;
    const Pose toWorld = newest.simToWorld();
    Command& command = addBirths(Command::Kind::Emit, request);
    command.inputs =
        inputs.addTick({.simToWorld = toWorld, .simToWorldBefore = toWorld, .birthMode = BirthMode::AtOnce},
                       contextFor(workspace, surroundings, instance, emitter, frame), instance, emitter, request);
}

}  // namespace mote::detail
