#include "bounds.h"

#include "frustum.h"

namespace mote::detail {

void include(std::optional<Box>& box, const Box& inner, const Pose& pose) {
    for (const glm::vec3 corner : cornersOf(inner.min, inner.max)) include(box, pose * corner, pose * corner);
}

void includeDrawn(std::optional<Box>& box, Workspace& workspace, const Surroundings& surroundings, Instance& instance,
                  Emitter& emitter, const Moment& moment) {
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

}  // namespace mote::detail
