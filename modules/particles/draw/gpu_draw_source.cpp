#include "gpu_draw_source.h"

#include "look_maker.h"

namespace mote::detail {

bool mayShowOnGpu(const Instance& instance, const Emitter& emitter) {
    const std::vector<std::size_t>& group = instance.program().groups[emitter.program->group].members;
    return !emitter.isAsleep && std::any_of(group.begin(), group.end(), [&instance](std::size_t member) {
        return instance.emitters[member].isActive();
    });
}

GpuDrawPlan::Source describeGpuEmitter(InputList& inputs, Workspace& workspace, const Simulation& simulation,
                                       const Instance& instance, const Emitter& emitter, const Viewpoint& viewpoint,
                                       const ViewCamera& camera, const GpuDrawStyle& styled, StyleTable& table) {
    const EmitterProgram& program = *emitter.program;
    workspace.previews.clear();
    const SpawnRequest births = program.isChild()
                                    ? SpawnRequest{}
                                    : viewpoint.unborn(workspace.previews, instance, emitter, simulation.state.room());
    const auto maxAlive = static_cast<std::size_t>(program.definition->maxParticles);
    GpuDrawPlan::Source source{.pool = PoolRef::of(instance, emitter, births.granted),
                               .preview = births.granted,
                               .reported = emitter.alive(),
                               .isTrail = styled.isTrail,
                               .varies = !styled.isTrail && LookMaker::varies(emitter, table.styles[styled.style]),
                               .uniforms = {table.uniforms.settings.size()},
                               .mesh = emitter.meshToEmitFrom()};
    source.most = std::min(source.pool.room, std::max(maxAlive, emitter.load()));
    table.uniforms.add(program.shaderUniforms, instance.parameters, instance.uniforms);
    source.uniforms.end = table.uniforms.settings.size();
    const glm::mat4 toWorld = matrixOf(viewpoint.frame.simToWorld());
    source.inputs = inputs.add({.simToWorld = toWorld,
                                .simToWorldBefore = toWorld,
                                .phase = viewpoint.phase,
                                .birthMode = static_cast<std::uint32_t>(BirthMode::Preview),
                                .maxAlive = static_cast<std::uint32_t>(maxAlive)},
                               contextFor(workspace, simulation.surroundings, instance, emitter, viewpoint.frame),
                               instance, emitter, births);

    const std::array<glm::vec4, 6>& planes = camera.frustum.planes;
    glsl::LookInputs look = lookInputsOf(instance, emitter, viewpoint);
    look.view = camera.view.view;
    look.sidePlanes = {planes[0], planes[1], planes[2], planes[3]};
    look.nearPlane = planes[4];
    look.farPlane = planes[5];
    look.eye = {camera.frustum.eye, 1};
    look.forward = {camera.frustum.forward, 0};
    look.isOrthographic = camera.view.isOrthographic();
    look.varies = source.varies;
    look.style = styled.style;
    look.firstOverride = styled.firstOverride;
    look.sharedLook = styled.sharedLook;
    look.hasPreview = births.granted > 0;
    // Texture indices beyond these 16 use the frame count of the last.
    for (int textureIndex = 0; textureIndex < 16 && textureIndex <= std::ssize(emitter.textureOverrides.textures);
         textureIndex++) {
        const Style& style =
            table.styles[textureIndex == 0 ? styled.style
                                           : styled.firstOverride + static_cast<std::uint32_t>(textureIndex) - 1];
        look.frameCounts[textureIndex / 4][textureIndex % 4] = static_cast<float>(style.frameCount());
    }
    source.look = inputs.add(look);
    return source;
}

}  // namespace mote::detail
