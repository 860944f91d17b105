#include "appearance.h"

#include "plan.h"
#include "start_values.h"

namespace mote::detail {
namespace {

/// One look at one emitter.
class Viewing {
public:
    Viewing(Workspace& workspace, const Surroundings& surroundings, const Instance& instance, const Emitter& emitter,
            const Moment& moment)
        : workspace_(workspace),
          instance_(instance),
          emitter_(emitter),
          at_(instance, emitter, moment),
          context_(contextFor(workspace, surroundings, instance, emitter, at_.frame)) {}

    void showLive(BlockVisitor& visitor) {
        const Storage& storage = emitter_.storage;
        for (std::size_t first = 0; first < storage.size(); first += blockSize) {
            storage.prefetchBlock(first + blockSize, PositionX, 3);
            if (at_.ticksAhead > 0) storage.prefetchBlock(first + blockSize, VelocityX, 3);  // Only read between ticks.
            storage.prefetchBlock(first + blockSize, Age, 4);
            context_.count = std::min(blockSize, storage.size() - first);
            context_.channels = storage.from(first);
            show(at_.ticksAhead * emitter_.tickSeconds, first, visitor);
        }
    }

    void showUnborn(BlockVisitor& visitor, std::size_t worldRoom) {
        const SpawnRequest request = at_.unborn(workspace_.batches, instance_, emitter_, worldRoom);
        if (request.granted == 0) return;
        context_.channels = workspace_.block->ownChannels(emitter_.storage.channels());
        for (std::size_t first = 0; first < request.granted; first += blockSize) {
            const Scratch::Scope scope(context_.scratch);
            context_.count = std::min(blockSize, request.granted - first);
            BlockBits unheeded{};
            context_.dead = unheeded.data();
            const BlockBirths births{&emitter_, &request, first};
            show(setStartValues(context_, {&births, 1}, workspace_.batches), std::nullopt, visitor);
        }
    }

private:
    void show(Numbers lead, std::optional<std::size_t> firstSlot, BlockVisitor& visitor) {
        const Scratch::Scope scope(context_.scratch);
        context_.phase = at_.phase;
        DrawnBlock block{appear(context_, *emitter_.program, lead),
                         at_.tint,
                         at_.tintFor(emitter_.program->definition->render),
                         {},
                         at_.toWorld,
                         firstSlot};
        const auto sum = [this](const Vectors& first, const Vectors& second, Numbers factor) {
            const VectorArray result = context_.scratch.takeVectors();
            fill(context_, result, first);
            addProduct(context_, result, second, factor);
            return Vectors(result);
        };
        const bool drifts = context_.channels.has(DriftX);
        block.motion = drifts ? sum(block.velocity, vectorsAt(context_.channels, DriftX), 1.0F) : block.velocity;
        if (lead.each != nullptr || lead.all > 0) block.position = sum(block.position, block.motion, lead);
        if (at_.frame.isLocal) {
            block.position = transform(context_, at_.toWorld, block.position);
            block.velocity = transform(context_, {at_.toWorld.basis}, block.velocity);
            block.motion = drifts ? transform(context_, {at_.toWorld.basis}, block.motion) : block.velocity;
        }
        visitor.visit(block);
    }

    Workspace& workspace_;
    const Instance& instance_;
    const Emitter& emitter_;
    Viewpoint at_;
    BlockContext context_;
};

}  // namespace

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
        frame = emitter.frameUnder(instance.track.target);
        frame.stretch = emitter.frame.stretch;
    }
    if (frame.isLocal)
        toWorld = {glm::mat3(glm::dmat3(frame.pose.basis) * glm::inverse(glm::dmat3(frame.stretch))),
                   frame.pose.origin};
    if (instance.fadeLength > 0)
        fade = std::max(instance.fadeLeft - ticksAhead * emitter.tickSeconds, 0.0F) / instance.fadeLength;
    tint.a *= fade;
}

Color Viewpoint::tintFor(const RenderDef& render) const {
    // That blend mode ignores alpha, and yet has to fade with its instance.
    const float factor = render.blendMode() == Blend::OneOne ? fade : 1;
    return {tint.r * factor, tint.g * factor, tint.b * factor, tint.a};
}

SpawnRequest Viewpoint::unborn(std::pmr::vector<SpawnBatch>& batches, const Instance& instance, const Emitter& emitter,
                               std::size_t worldRoom) const {
    // On a tick's very boundary there is nothing to show, unless the effect has just been set off.
    if (instance.start == Instance::Start::AwaitsPrewarm ||
        (ticksAhead <= 0 && instance.start != Instance::Start::Fresh) || emitter.lodFraction < 1)
        return {};
    SpawnRequest request = planAhead(batches, instance, emitter, frame.pose, std::max(ticksAhead, 1e-6F));
    request.granted = std::min<std::uint64_t>({request.wanted, emitter.room(), worldRoom});
    return request;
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
    const Numbers spin = valuesOf(context, program, Spin);
    addProduct(context, looks.rotation, spin, context.channels[Age]);
    addProduct(context, looks.rotation, spin, lead);
    if (context.frame.isLocal) multiply(context, looks.size, context.frame.scale);

    for (const ComponentProgram& affector : program.affectors) {
        if (affector.type->shade == nullptr) continue;
        const Scratch::Scope scope(context.scratch);
        context.component = &affector;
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

void visitBlocks(Workspace& workspace, const Surroundings& surroundings, const Instance& instance,
                 const Emitter& emitter, const Moment& moment, BlockVisitor& visitor) {
    if (!emitter.isActive() || (moment.isNow && emitter.isAsleep)) return;
    Viewing viewing(workspace, surroundings, instance, emitter, moment);
    viewing.showLive(visitor);
    if (moment.isNow) viewing.showUnborn(visitor, moment.worldRoom);
}

bool leadsRibbon(const Emitter& emitter) {
    const EmitterProgram& program = *emitter.program;
    return emitter.storage.has(Ribbon) && emitter.schedule.isRunning() &&
           (program.hasRate || program.hasRateOverDistance) && program.definition->shape.as<PointShape>() != nullptr;
}

}  // namespace mote::detail
