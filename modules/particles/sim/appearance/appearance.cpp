#include "appearance.h"

#include "plan.h"

namespace mote::detail {

float ticksAhead(const Instance& instance, const Emitter& emitter, const Moment& moment) {
    if (!moment.isNow) return 0;
    const double fraction = instance.life == Instance::Life::Paused ? instance.pausedAt : moment.worldFraction;
    const double lag =
        static_cast<double>(emitter.lag) + fraction * static_cast<double>(instance.timeScale * emitter.tickRate);
    return static_cast<float>(lag / static_cast<double>(moment.worldTickRate * tickUnits));
}

Viewpoint::Viewpoint(const Instance& instance, const Emitter& emitter, const Moment& moment)
    : frame(emitter.frame),
      tint(instance.tint),
      ticksAhead(detail::ticksAhead(instance, emitter, moment)),
      phase(emitter.schedule.phase(instance.scheduleInputs(emitter), ticksAhead)) {
    if (moment.isNow && (instance.track.moves || emitter.isDisplaced)) {
        const Pose pose = emitter.poseUnder(instance.track.target);
        if (pose.basis != frame.pose.basis) frame = Frame::of(pose, frame.isLocal, frame.isZUp);
        frame.pose = pose;
        frame.stretch = emitter.frame.stretch;
    }
    if (frame.isLocal)
        toWorld = {frame.stretch == glm::mat3(1)
                       ? frame.pose.basis
                       : glm::mat3(glm::dmat3(frame.pose.basis) * glm::inverse(glm::dmat3(frame.stretch))),
                   frame.pose.origin};
    if (instance.fadeLength > 0)
        fade = std::max(instance.fadeLeft - ticksAhead * emitter.tickSeconds, 0.0F) / instance.fadeLength;
    tint.a *= fade;
}

Color Viewpoint::tintFor(const RenderDef& render) const {
    // `OneOne` ignores alpha, so its colour has to fade with the instance.
    const float factor = render.blendMode() == Blend::OneOne ? fade : 1;
    return {tint.r * factor, tint.g * factor, tint.b * factor, tint.a};
}

SpawnRequest Viewpoint::unborn(std::pmr::vector<SpawnBatch>& batches, const Instance& instance, const Emitter& emitter,
                               std::size_t worldRoom) const {
    // Exactly on a tick there are no such births, unless the effect has just been started.
    if (instance.start == Instance::Start::AwaitsPrewarm ||
        (ticksAhead <= 0 && instance.start != Instance::Start::Fresh) || emitter.birthFraction() < 1)
        return {};
    SpawnRequest request = planAhead(batches, instance, emitter, frame.pose, std::max(ticksAhead, 1e-6F));
    request.granted = std::min<std::uint64_t>({request.wanted, emitter.room(), worldRoom});
    return request;
}

Pose beamSpaceOf(const Beam& beam, const Instance& instance, const Emitter& emitter, const Frame& frame,
                 const Surroundings& surroundings) {
    const EmitterProgram& program = *emitter.program;
    if (beam.space == BeamSpace::Local) return frame.pose;
    if (beam.space == BeamSpace::Effect)
        return frame.effectUnder(instance.track.target) * Pose::of(program.ownEffectUnder(instance.parameters));
    return {frame.fileAxes(), program.isOverlay() ? glm::vec3(0) : glm::vec3(-surroundings.origin)};
}

void useOwnClocks(BlockContext& context, const EmitterProgram& program, Numbers lead, float fraction) {
    const float* birthPhases = context.channels[BirthPhase];
    if (birthPhases == nullptr) return;
    float* phases = context.scratch.take();
    for (std::size_t i = 0; i < context.count; i++) {
        const float phase =
            birthPhases[i] + (context.channels[Age][i] + lead[i] * fraction) / program.definition->duration;
        phases[i] = program.definition->loop ? phase - std::floor(phase) : phase;
    }
    context.phase = phases;
}

AppearanceBlock appear(BlockContext& context, const EmitterProgram& program, Numbers lead) {
    useOwnClocks(context, program, lead, 1);
    const auto copy = [&](unsigned channel) {
        float* values = context.scratch.take();
        context.prefetchSome(1);
        fill(context, values, valuesOf(context, program, channel));
        return values;
    };
    context.lifeArray = context.scratch.take();
    context.lead = lead;
    context.leadFraction = 1;
    context.knowsLife = false;
    AppearanceBlock looks{{context.count, context.channels.ids(), &context},
                          vectorsAt(context.channels, PositionX),
                          vectorsAt(context.channels, VelocityX),
                          context.life(),
                          context.frame.scale,
                          copy(Size),
                          copy(StretchX),
                          copy(StretchY),
                          copy(Rotation),
                          copy(Red),
                          copy(Green),
                          copy(Blue),
                          copy(Alpha)};
    if (program.render.hasDepth) looks.depth = copy(program.depthChannel.value_or(StretchX));
    const Numbers spin = valuesOf(context, program, Spin);
    addProduct(context, looks.rotation, spin, context.channels[Age]);
    addProduct(context, looks.rotation, spin, lead);
    if (context.frame.isLocal) multiply(context, looks.size, context.scale);

    for (const ComponentProgram& affector : program.affectors) {
        if (affector.type->shade == nullptr) continue;
        const Scratch::Scope scope(context.scratch);
        context.component = &affector;
        context.prefetchSome();
        affector.type->shade(affector.self, looks);
    }
    return looks;
}

Particle particleAt(const AppearanceBlock& looks, std::size_t i, const Emitter& emitter, Color tint) {
    const auto shown = [](float part) { return std::clamp(part, 0.0F, 1.0F); };
    const ChannelTable& channels = looks.context->channels;
    return {emitter.program->index,
            looks.id[i],
            looks.position[i],
            looks.velocity[i],
            channels[Age][i],
            channels[Lifetime][i],
            looks.size[i],
            looks.rotation[i],
            {shown(looks.red[i] * tint.r), shown(looks.green[i] * tint.g), shown(looks.blue[i] * tint.b),
             shown(looks.alpha[i] * tint.a)}};
}

bool leadsRibbon(const Emitter& emitter) {
    const EmitterProgram& program = *emitter.program;
    return emitter.storage.has(Ribbon) && emitter.schedule.isRunning() &&
           (program.hasRate || program.hasRateOverDistance) && program.definition->shape.as<PointShape>() != nullptr;
}

}  // namespace mote::detail
