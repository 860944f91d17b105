#include "bounds.h"

#include "frustum.h"

namespace mote::detail {

void include(std::optional<Box>& box, const Box& inner, const Pose& pose) {
    for (const glm::vec3 corner : cornersOf(inner.min, inner.max)) include(box, pose * corner, pose * corner);
}

namespace {

/// How far a ring, a beam or a decal can extend from its particle beyond `reach`, in metres.
float extraReachOf(const Emitter& emitter, const SampleInputs& inputs) {
    const EmitterProgram& program = *emitter.program;
    const RenderDef& render = program.definition->render;
    const auto [least, most] = detailLimits(program.render, inputs);
    float size = sampleMagnitude(program.start.size, inputs) * sampleMagnitude(program.start.stretch, inputs);
    for (const ComponentProgram& affector : program.affectors) {
        if (affector.type->resizing != Resizing::ByItsValues) continue;
        for (const Sampler& sampler : affector.samplers) size *= std::max(sampleMagnitude(sampler, inputs), 1.0F);
    }
    const float ring = glm::length(glm::max(glm::abs(least.ring), glm::abs(most.ring)));
    const float beam = 2 * most.jitter + std::max(std::abs(least.bow), std::abs(most.bow));
    return emitter.frame.scale *
           (render.decal ? most.depth : (render.beam ? beam : size * std::max(ring, program.render.reach)));
}

void includeParticles(std::optional<Box>& box, Workspace& workspace, const Surroundings& surroundings,
                      Instance& instance, Emitter& emitter, const Moment& moment) {
    if (const Boxed<GpuEmitter>& onGpu = emitter.onGpu; onGpu && !onGpu->hasCopy) {
        if (onGpu->bounds) include(box, onGpu->bounds->min, onGpu->bounds->max);
        return;
    }
    const EmitterDef& definition = *emitter.program->definition;
    const RenderProgram& render = emitter.program->render;
    const float stretch = definition.render.facing == Facing::Stretched ? definition.render.stretchBySpeed : 0;
    const auto includeBall = [&box](glm::vec3 center, float radius) {
        if (isUsable(center + radius)) include(box, center - radius, center + radius);
    };
    forEachBlock(workspace, surroundings, instance, emitter, moment, [&](const DrawnBlock& block) {
        const float fixedWidth =
            render.trailWidth ? sampleMax(*render.trailWidth, block.context->inputs) * block.scale : 0;
        for (std::size_t i = 0; i < block.count; i++) {
            const glm::vec2 extent = glm::abs(glm::vec2(block.width[i], block.height[i]) * block.size[i]);
            includeBall(block.position[i],
                        glm::length(extent + glm::vec2(0, stretch * glm::length(block.motion[i]))) * render.reach);
            if (!definition.trail) continue;
            // A mitred corner reaches out by up to the whole width.
            const float width = render.trailWidth ? fixedWidth : std::abs(block.size[i]);
            includeBall(block.position[i], width);
            if (leadsRibbon(emitter)) includeBall(block.context->frame.pose.origin, width);
            const DrawnPart& part = block.parts.front();
            if (part.firstSlot == DrawnPart::unborn || render.trailPoints == 0) continue;
            TrailWalker(block, part).walk(i, [&](float x, float y, float z) { includeBall({x, y, z}, width); });
        }
    });
}

}  // namespace

void includeDrawn(std::optional<Box>& box, Workspace& workspace, const Surroundings& surroundings, Instance& instance,
                  Emitter& emitter, const Moment& moment) {
    const EmitterProgram& program = *emitter.program;
    if (!program.render.reachesFurther)
        return includeParticles(box, workspace, surroundings, instance, emitter, moment);
    std::optional<Box> own;
    includeParticles(own, workspace, surroundings, instance, emitter, moment);
    if (!own) return;
    const SampleInputs inputs = instance.samples(emitter);
    if (const std::optional<Beam>& beam = program.definition->render.beam) {
        const auto [least, most] = detailLimits(program.render, inputs);
        include(own, {least.to, most.to},
                beamSpaceOf(*beam, instance, emitter, Viewpoint(instance, emitter, moment).frame, surroundings));
    }
    const float extra = extraReachOf(emitter, inputs);
    include(box, own->min - extra, own->max + extra);
}

}  // namespace mote::detail
