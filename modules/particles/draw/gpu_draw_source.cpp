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
    GpuDrawPlan::Source source{.row = RowRef::of(instance, emitter, births.granted),
                               .preview = births.granted,
                               .reported = emitter.alive(),
                               .isTrail = styled.isTrail,
                               .varies = !styled.isTrail && LookMaker::varies(emitter, table.styles[styled.style]),
                               .uniforms = {table.uniforms.settings.size()},
                               .mesh = emitter.meshToEmitFrom()};
    instance.addUniforms(table.uniforms, program.shaderUniforms, emitter);
    source.uniforms.end = table.uniforms.settings.size();
    const Pose toWorld = viewpoint.frame.simToWorld();
    source.inputs = inputs.addTick(
        {.simToWorld = toWorld, .simToWorldBefore = toWorld, .phase = viewpoint.phase, .birthMode = BirthMode::Preview},
        contextFor(workspace, simulation.surroundings, instance, emitter, viewpoint.frame), instance, emitter, births);

    const std::array<glm::vec4, 6>& planes = camera.frustum.planes;
    glsl::LookInputs look = lookInputsOf(instance, emitter, viewpoint);
    look.view = Pose::of(camera.view.view);
    look.sidePlanes = {planes[0], planes[1], planes[2], planes[3]};
    look.nearPlane = planes[4];
    look.farPlane = planes[5];
    look.eye = camera.frustum.eye;
    look.forward = camera.frustum.forward;
    look.isOrthographic = camera.view.isOrthographic();
    look.varies = source.varies;
    look.style = styled.style;
    look.firstOverride = styled.firstOverride;
    look.sharedLook = styled.sharedLook;
    look.frameCountsAt = narrowed(inputs.words.size());
    inputs.words.emplace_back(table.styles[styled.style].frameCount());
    for (std::size_t i = 0; i < emitter.textureOverrides.textures.size(); i++)
        inputs.words.emplace_back(table.styles[styled.firstOverride + i].frameCount());
    if (program.render.isDetailed) inputs.addDetails(look, program.render, instance.samples(emitter));
    if (const std::optional<Beam>& beam = program.definition->render.beam)
        look.beamSpace = beamSpaceOf(*beam, instance, emitter, viewpoint.frame, simulation.surroundings);
    source.look = inputs.add(look);
    return source;
}

}  // namespace mote::detail
