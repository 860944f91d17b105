#include "advance.h"

#include "afterlife.h"
#include "appearance.h"
#include "hooks.h"
#include "motion.h"
#include "observe.h"
#include "parent_frames.h"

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

/// Moves the particles whose lifetime ended during the tick back to where they were at that moment.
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

/// Each member's forces fold into one `LinearMotion`, so the step is a single pass over the block.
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
    for (std::size_t word = 0; context.program->diedAtChannel && word * 64 < context.count; word++) {
        forEachBit(context.dead[word], word * 64, [&](std::size_t i) {
            const std::size_t n = context.instanceOfLane != nullptr ? context.instanceOfLane[i] : 0;
            trailRecorderFor(block, n, context.channels)
                .addCorner(i - block.instances()[n].begin, vectorsAt(context.channels, PositionX)[i],
                           context.channels[Age][i], context.sweep.timeLeft[i]);
        });
    }
    for (std::size_t n = 0; n < block.members().size(); n++) {
        const BlockInstance& own = block.instances()[n];
        trailRecorderFor(block, n, context.channels).record(own.end - own.begin, own.frame->simToWorld());
    }
}

/// Runs the hooks, and moves the particles.
void moveBlock(BlockContext& context, const InstanceBlock& block, ParticleBlock& particles) {
    const EmitterProgram& program = *context.program;
    const Numbers dt = particles.dt;
    const InParents inParents(context);
    if (program.isLinear && dt.each == nullptr) {
        moveLinearly(context, block, dt.all);
    } else {
        const VectorArray carried =
            program.livesInParent ? copyOf(context, vectorsAt(context.channels, DriftX)) : VectorArray{};
        if (program.livesInParent) addProduct(context, particles.position, carried, dt);
        measureLifeAt(context, dt, 0.5F);
        runHooks(program, &ComponentType::apply, particles);
        if (program.steers) {
            particles.motion = context.scratch.takeVectors();
            context.prefetchSome();
            findMeanVelocity(context, particles.motion);
            runHooks(program, &ComponentType::steer, particles);
        }
        context.prefetchSome();
        moveAt(context, particles.motion, dt);
        if (program.livesInParent) addProduct(context, vectorsAt(context.channels, DriftX), carried, 1.0F);
    }
    if (context.sweep.seconds == nullptr) return;
    rewindExpired(context, particles);
    measureLifeAt(context, dt, 0);
    runHooks(program, &ComponentType::constrain, particles);
}

}  // namespace

void initBlock(BlockContext& context, const EmitterProgram& program, Numbers dt) {
    const Scratch::Scope scope(context.scratch);
    context.lifeArray = context.scratch.take();
    measureLifeAt(context, dt, 0);
    ParticleBlock particles = particlesOf(context, dt);
    const InParents inParents(context);
    runHooks(program, &ComponentType::init, particles);
}

void advanceBlock(BlockContext& context, Workspace& workspace, const TickInfo& tick, Numbers dt) {
    const InstanceBlock& block = *workspace.block;
    const EmitterProgram& program = *block.members().front().task->emitter->program;
    Scratch& scratch = context.scratch;
    const Scratch::Scope scope(scratch);
    const WhenMask watched = program.triggers | block.reported();
    const bool sweeps = program.constrains || watched != 0 || program.diedAtChannel;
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

    std::optional<Afterlife> afterlife;
    if (program.diedAtChannel) afterlife.emplace(context, dt);
    moveBlock(context, block, particles);
    if (afterlife) afterlife->holdGhosts();
    if (hasTrails) recordTrails(context, block, workspace.contacts);
    if (watched != 0) observeBlock(context, workspace, tick, start);
    if (afterlife) afterlife->finish();
}

}  // namespace mote::detail
