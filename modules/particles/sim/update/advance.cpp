#include "advance.h"

#include "appearance.h"
#include "hooks.h"
#include "motion.h"
#include "observe.h"

namespace mote::detail {
namespace {

void measureLifeAt(BlockContext& context, Numbers dt, float fraction) {
    context.lead = dt;
    context.leadFraction = fraction;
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
            const float fraction = 1 - late / dt;
            const glm::vec3 gain = block.velocity[i] - sweep.velocity[i];
            block.position.set(i, sweep.position[i] + (block.position[i] - sweep.position[i]) * fraction -
                                      gain * (late * fraction / 2));
            block.velocity.set(i, sweep.velocity[i] + gain * fraction);
            context.channels[Age][i] -= late;
            sweep.seconds[i] -= late;
            sweep.timeLeft[i] = late;
        });
    }
}

/// All members' forces come to one factor and one addend each, so their step is a single pass.
void moveLinearly(BlockContext& context, const InstanceBlock& block, float dt) {
    const auto [keep, x, y, z] = block.perTask<4>(context, [](const Task& task) {
        const LinearMotion& linear = task.emitter->linear;
        return std::array{linear.keep, linear.add.x, linear.add.y, linear.add.z};
    });
    moveLinear(context, keep, {x, y, z}, dt);
}

void recordTrails(const BlockContext& context, const InstanceBlock& block, std::span<const Contact> contacts) {
    for (const Contact& contact : contacts) {
        const std::size_t i = contact.index;
        const std::size_t n = context.instanceOfLane != nullptr ? context.instanceOfLane[i] : 0;
        const float age = context.channels[Age][i] - (contact.timeLeft - context.sweep.timeLeft[i]);
        trailRecorderFor(block, n, context.channels)
            .addCorner(i - block.instances()[n].begin, contact.position, age, contact.timeLeft);
    }
    for (std::size_t n = 0; n < block.members().size(); n++) {
        const BlockInstance& own = block.instances()[n];
        trailRecorderFor(block, n, context.channels).record(own.end - own.begin, own.frame->simToWorld());
    }
}

}  // namespace

void initBlock(BlockContext& context, const EmitterProgram& program, Numbers dt) {
    const Scratch::Scope scope(context.scratch);
    context.lifeArray = context.scratch.take();
    measureLifeAt(context, dt, 0);
    ParticleBlock particles = particlesOf(context, dt);
    runHooks(program, &ComponentType::init, particles);
}

void advanceBlock(BlockContext& context, Workspace& workspace, const TickInfo& tick, Numbers dt) {
    const InstanceBlock& block = *workspace.block;
    const EmitterProgram& program = *block.members().front().task->emitter->program;
    Scratch& scratch = context.scratch;
    const Scratch::Scope scope(scratch);
    const WhenMask watched = program.triggers | block.reported();
    const bool sweeps = program.constrains || watched != 0;
    ParticleBlock particles = particlesOf(context, dt);
    useOwnClocks(context, program, dt, 0.5F);
    context.lifeArray = scratch.take();
    const bool hasTrails = program.render.trailPoints > 0;
    context.contacts = hasTrails || (watched & maskOf(When::Collision)) != 0 ? &workspace.contacts : nullptr;
    workspace.contacts.clear();

    TickStart start{.dt = dt};
    if ((watched & (maskOf(When::Birth) | maskOf(When::Attached))) != 0) {
        start = {dt, copyOf(context, particles.position), copyOf(context, particles.velocity), scratch.take()};
        fill(context, start.age, particles.age);
    }
    context.sweep = sweeps ? Sweep{scratch.takeVectors(), scratch.takeVectors(), scratch.take(), scratch.take()}
                           : Sweep{.velocity = scratch.takeVectors()};
    beginSweep(context, dt);
    context.prefetchSome();
    if (program.heading) keepHeading(context, vectorsAt(context.channels, *program.heading));

    if (program.isLinear && dt.each == nullptr) {
        moveLinearly(context, block, dt.all);
    } else {
        measureLifeAt(context, dt, 0.5F);
        runHooks(program, &ComponentType::apply, particles);
        if (program.steers) {
            particles.motion = scratch.takeVectors();
            context.prefetchSome();
            findMeanVelocity(context, particles.motion);
            runHooks(program, &ComponentType::steer, particles);
        }
        context.prefetchSome();
        moveAt(context, particles.motion, dt);
    }
    if (sweeps) {
        rewindExpired(context, particles);
        measureLifeAt(context, dt, 0);
        runHooks(program, &ComponentType::constrain, particles);
    }
    if (hasTrails) recordTrails(context, block, workspace.contacts);
    if (watched != 0) observeBlock(context, workspace, tick, start);
}

}  // namespace mote::detail
