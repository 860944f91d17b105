#include "advance.h"

#include "appearance.h"
#include "motion.h"
#include "observe.h"

namespace mote::detail {
namespace {

using Hook = void (*ComponentType::*)(const void*, ParticleBlock&);

ParticleBlock blockFor(BlockContext& context, const Emitter& emitter, Numbers dt) {
    const ChannelTable& channels = context.channels;
    return {{context.count, channels.ids(), &context},
            vectorsAt(channels, PositionX),
            vectorsAt(channels, VelocityX),
            {},
            channels[Age],
            channels[Lifetime],
            channels[Size],
            dt,
            static_cast<double>(emitter.ticks) / emitter.tickRate,
            context.frame.scale};
}

void runHooks(const EmitterProgram& program, Hook hook, ParticleBlock& block) {
    for (const ComponentProgram& affector : program.affectors) {
        if (affector.type->*hook == nullptr) continue;
        const Scratch::Scope scope(block.context->scratch);
        block.context->component = &affector;
        (affector.type->*hook)(affector.self, block);
    }
}

void measureLifeAt(BlockContext& context, Numbers dt, float share) {
    context.lead = dt;
    context.leadShare = share;
    context.knowsLife = false;
}

VectorArray copyOf(BlockContext& context, const VectorArray& vectors) {
    const VectorArray copy = context.scratch.takeVectors();
    fill(context, copy, vectors);
    return copy;
}

/// Takes the particles whose time ran out during the tick back to where it did.
void rewindExpired(BlockContext& context, const ParticleBlock& block) {
    const Sweep& sweep = context.sweep;
    for (std::size_t word = 0; word * 64 < context.count; word++) {
        forEachBit(context.dead[word], word * 64, [&](std::size_t i) {
            const float dt = sweep.seconds[i];
            const float late = std::min(block.age[i] - block.lifetime[i], dt);
            if (!(late > 0)) return;
            const float share = 1 - late / dt;
            const glm::vec3 gain = block.velocity[i] - sweep.velocity[i];
            block.position.set(
                i, sweep.position[i] + (block.position[i] - sweep.position[i]) * share - gain * (late * share / 2));
            block.velocity.set(i, sweep.velocity[i] + gain * share);
            context.channels[Age][i] -= late;
            sweep.seconds[i] -= late;
            sweep.timeLeft[i] = late;
        });
    }
}

float middlePhase(const Task& task) {
    return task.emitter->schedule.phase(task.instance->scheduleInputs(*task.emitter), 0.5F);
}

}  // namespace

void foldLinearMotion(Workspace& workspace, const TickInfo& tick, const Task& task) {
    Emitter& emitter = *task.emitter;
    if (emitter.knowsLinear || !emitter.program->isLinear) return;
    BlockContext context = contextFor(workspace, tick.surroundings, *task.instance, emitter, emitter.frame);
    context.phase = middlePhase(task);
    ParticleBlock block{{.context = &context}};
    block.dt = emitter.tickSeconds;
    block.scale = emitter.frame.scale;
    emitter.linear = {};
    for (const ComponentProgram& affector : emitter.program->affectors) {
        context.component = &affector;
        if (affector.type->fold != nullptr) affector.type->fold(affector.self, block, emitter.linear);
    }
    emitter.knowsLinear = emitter.program->isSteady;
}

void advanceParticles(Workspace& workspace, const TickInfo& tick, const Task& task, Slice slots) {
    const Emitter& emitter = *task.emitter;
    const ChannelTable& channels = emitter.storage.channels();
    std::uint64_t* dead = emitter.storage.deadBits();
    if (emitter.program->isLinear && !emitter.program->constrains && watchedFor(tick, task) == 0) {
        moveLinear(workspace.simd, channels.from(slots.begin), slots.end - slots.begin, emitter.linear,
                   emitter.tickSeconds, dead + slots.begin / 64);
        return;
    }
    BlockContext context = contextFor(workspace, tick.surroundings, *task.instance, emitter, emitter.frame);
    context.phase = middlePhase(task);
    for (std::size_t first = slots.begin; first < slots.end; first += blockSize) {
        context.count = std::min(blockSize, slots.end - first);
        emitter.storage.prefetchSlots(first + blockSize, blockSize, maskOf(0, Id + 1));
        context.channels = channels.from(first);
        context.dead = dead + first / 64;
        std::fill_n(context.dead, (context.count + 63) / 64, 0);
        advanceBlock(context, workspace, tick, task, emitter.tickSeconds);
    }
}

void initBlock(BlockContext& context, const Emitter& emitter, Numbers dt) {
    const Scratch::Scope scope(context.scratch);
    context.lifeArray = context.scratch.take();
    measureLifeAt(context, dt, 0);
    ParticleBlock block = blockFor(context, emitter, dt);
    runHooks(*emitter.program, &ComponentType::init, block);
}

void advanceBlock(BlockContext& context, Workspace& workspace, const TickInfo& tick, const Task& task, Numbers dt) {
    const Emitter& emitter = *task.emitter;
    const EmitterProgram& program = *emitter.program;
    const Scratch::Scope scope(context.scratch);
    const WhenMask watched = watchedFor(tick, task);
    const bool sweeps = program.constrains || watched != 0;
    ParticleBlock block = blockFor(context, emitter, dt);
    useOwnClocks(context, program, dt, 0.5F);
    context.tickStart = task.start;
    context.tickEnd = task.end;
    context.lifeArray = context.scratch.take();
    context.contacts = (watched & maskOf(When::Collision)) != 0 ? &workspace.contacts : nullptr;
    workspace.contacts.clear();

    TickStart tickStart{.dt = dt};
    if ((watched & (maskOf(When::Birth) | maskOf(When::Attached))) != 0) {
        tickStart = {dt, copyOf(context, block.position), copyOf(context, block.velocity), context.scratch.take()};
        fill(context, tickStart.age, block.age);
    }
    Scratch& scratch = context.scratch;
    context.sweep = sweeps ? Sweep{scratch.takeVectors(), scratch.takeVectors(), scratch.take(), scratch.take()}
                           : Sweep{.velocity = scratch.takeVectors()};
    beginSweep(context, dt);

    if (program.isLinear && dt.each == nullptr) {
        moveLinear(context.simd, context.channels, context.count, emitter.linear, dt.all, context.dead);
    } else {
        measureLifeAt(context, dt, 0.5F);
        runHooks(program, &ComponentType::apply, block);
        if (program.steers) {
            block.motion = scratch.takeVectors();
            findMeanVelocity(context, block.motion);
            runHooks(program, &ComponentType::steer, block);
        }
        moveAt(context, block.motion, dt);
    }
    if (!sweeps) return;

    rewindExpired(context, block);
    measureLifeAt(context, dt, 0);
    runHooks(program, &ComponentType::constrain, block);
    if (watched != 0) observeBlock(context, workspace, tick, task, tickStart);
}

}  // namespace mote::detail
