#include "gpu_inputs.h"

#include "glsl_binding.h"
#include "gpu_fixed_values.h"
#include "hash.h"
#include "orienter.h"

namespace mote::detail {
namespace {

std::uint32_t saturated(std::uint64_t count) { return narrowed(std::min<std::uint64_t>(count, 0xffffffffU)); }

/// Whether a step or a billboard can depend on the particle's id.
bool readsId(const EmitterProgram& program) {
    return std::any_of(program.affectors.begin(), program.affectors.end(), [](const ComponentProgram& affector) {
        return !affector.type->spansInstances ||
               std::any_of(affector.samplers.begin(), affector.samplers.end(), [](const Sampler& sampler) {
                   return sampler.hasRanges || sampler.form == Sampler::Form::Pick;
               });
    });
}

ValueClock clockOf(const Sampler& sampler) {
    if (sampler.form != Sampler::Form::Curve) return ValueClock::Life;
    switch (sampler.over) {
        case Sampler::Over::Life: return ValueClock::Life;
        case Sampler::Over::Emitter: return ValueClock::Phase;
        case Sampler::Over::Speed: return ValueClock::Speed;
        case Sampler::Over::Step: return ValueClock::Step;
        default: return ValueClock::Nothing;
    }
}

glsl::Override overrideOf(const ParticleDef& given) {
    const Color color = given.color.value_or(Color{});
    return {.position = given.position.value_or(glm::vec3(0)),
            .hasPosition = given.position.has_value(),
            .velocity = given.velocity.value_or(glm::vec3(0)),
            .hasVelocity = given.velocity.has_value(),
            .color = {color.r, color.g, color.b, color.a},
            .custom = given.custom.value_or(glm::vec4(0)),
            .lifetime = given.lifetime.value_or(0),
            .size = given.size.value_or(0),
            .rotation = given.rotation.value_or(0),
            .hasColor = given.color.has_value(),
            .hasCustom = given.custom.has_value(),
            .hasLifetime = given.lifetime.has_value(),
            .hasSize = given.size.has_value(),
            .hasRotation = given.rotation.has_value(),
            .stretch = given.stretch.value_or(glm::vec2(1)),
            .spin = given.spin.value_or(0),
            .frame = given.frame.value_or(0),
            .hasStretch = given.stretch.has_value(),
            .hasSpin = given.spin.has_value()};
}

}  // namespace

void InputList::clear() {
    words.clear();
    shared_.clear();
    parameters_.clear();
}

glsl::Value InputList::valueOf(const Sampler& sampler, const SampleInputs& inputs) {
    const bool isCurve = sampler.form == Sampler::Form::Curve;
    const bool overPhase = isCurve && sampler.over == Sampler::Over::Emitter;
    if (sampler.isUniform() && !overPhase) {
        const bool isSet = sampler.form == Sampler::Form::Parameter || !sampler.keys.empty();
        return {.bits = glm::floatBitsToUint(isSet ? sampleOne(sampler, inputs, 0, 0) : glm::vec4(0))};
    }
    glsl::Value value{.form = sampler.form == Sampler::Form::Pick ? ValueForm::Options : ValueForm::Keys,
                      .keysAt = narrowed(words.size()),
                      .clock = clockOf(sampler)};
    if (value.clock == ValueClock::Nothing) {
        value.bits.x = std::bit_cast<std::uint32_t>(curvePosition(sampler, inputs));
    }
    for (int i = 0; i < 4; i++) value.salts[i] = randomSalt(sampler, i);
    for (const Sampler::Key& key : sampler.keys) {
        add(glsl::Key{key.min, key.max, key.at, key.ease});
        if (key.ease != Ease::Bezier || &key == &sampler.keys.back()) continue;
        const Sampler::Key& next = *(&key + 1);
        for (int piece = 1; piece < Easing::pieces; piece++) {
            const float t = static_cast<float>(piece) / Easing::pieces;
            const float fraction = key.easing.fractionAt(t);
            add(glsl::Key{key.min + (next.min - key.min) * fraction, key.max + (next.max - key.max) * fraction,
                          std::min(key.at + (next.at - key.at) * key.easing.x.at(t), next.at)});
        }
    }
    value.keyCount = narrowed((words.size() - value.keysAt) / wordsOf<glsl::Key>);
    return value;
}

std::uint32_t InputList::addValues(const EmitterProgram& program, const SampleInputs& inputs) {
    const std::uint32_t first = reserve<glsl::Value>(fixedValueNames.size() + program.glslFieldCount);
    std::size_t next = 0;
    for (const Sampler* sampler : fixedValuesOf(program))
        set(first, next++, sampler != nullptr ? valueOf(*sampler, inputs) : glsl::Value{});
    forEachComponent(program, [&](const ComponentProgram& component) {
        for (const GlslField& field : component.fields) {
            set(first, next++,
                field.sampler
                    ? valueOf(component.samplers[*field.sampler], inputs)
                    : glsl::Value{.form = field.isPresent ? ValueForm::Same : ValueForm::Absent, .bits = field.bits});
        }
    });
    return first;
}

std::uint32_t InputList::addEmitter(const EmitterProgram& program, const SampleInputs& inputs) {
    const std::uint32_t channels = narrowed(words.size());
    for (const std::string& name : program.glslChannels) words.emplace_back(program.findChannel(name).value_or(~0U));
    const Shape& shape = program.definition->shape;
    const auto* fixed = std::get_if<glm::vec3>(&shape.direction);
    const auto constants = [&program](unsigned first) {
        return glm::vec4(program.constants[first], program.constants[first + 1], program.constants[first + 2],
                         program.constants[first + 3]);
    };
    return add(glsl::Emitter{.valuesAt = addValues(program, inputs),
                             .startValueCount = static_cast<std::uint32_t>(FixedValue::Rate),
                             .duration = program.definition->duration,
                             .loops = program.definition->loop,
                             .moves = program.shader == nullptr || program.shader->motion,
                             .readsId = readsId(program),
                             .heading = program.heading.value_or(0),
                             .channelsAt = channels,
                             .color = constants(Red),
                             .custom = constants(CustomX),
                             .rotation = constants(RotationX),
                             .spin = constants(SpinX),
                             .stretch = constants(StretchX),
                             .direction = fixed != nullptr ? unitOr(*fixed, {0, 1, 0}) : glm::vec3(0),
                             .from = static_cast<int>(shape.from),
                             .aim = fixed != nullptr ? Heading::Own : std::get<Heading>(shape.direction),
                             .isFlat = shape.plane == Plane::Xy,
                             .trailPoints = narrowed(program.render.trailPoints),
                             .trailLifetime = program.render.trailLifetime,
                             .steps = static_cast<std::uint32_t>(shape.steps.value_or(0)),
                             .stepChannel = program.stepChannel.value_or(~0U),
                             .depthChannel = program.depthChannel.value_or(~0U),
                             .frameChannel = program.frameChannel.value_or(~0U),
                             .diedAtChannel = program.diedAtChannel.value_or(~0U),
                             .parentChannels = program.parentChannels.value_or(~0U),
                             .facing = program.definition->render.facing,
                             .tilts = program.render.tilts,
                             .ownStretch = OwnAxes::stretchOf(program.placement.inParent),
                             .splitsRibbons = !program.definition->trail || program.definition->trail->split});
}

std::uint32_t InputList::findEmitter(const EmitterProgram& program, const SampleInputs& inputs) {
    auto known = std::partition_point(shared_.begin(), shared_.end(),
                                      [&](const Shared& each) { return std::less()(each.program, &program); });
    if (known == shared_.end() || known->program != &program) {
        known = shared_.insert(known, {&program});
    } else if (std::equal(inputs.parameters.begin(), inputs.parameters.end(),
                          parameters_.data() + known->firstParameter)) {
        return known->at;
    }
    known->firstParameter = parameters_.size();
    parameters_.insert(parameters_.end(), inputs.parameters.begin(), inputs.parameters.end());
    return known->at = addEmitter(program, inputs);
}

std::uint32_t InputList::addComponents(BlockContext& context, const Emitter& emitter) {
    const std::uint32_t first = reserve<glsl::Component>(1 + emitter.program->affectors.size());
    forEachComponent(*emitter.program, [&](const ComponentProgram& component) {
        constants_.clear();
        if (component.type->constants != nullptr) {
            context.component = &component;
            ParticleBlock block{{.context = &context}};
            block.dt = emitter.tickSeconds;
            block.time = emitter.time();
            block.scale = context.frame.scale;
            component.type->constants(component.self, block, constants_);
        }
        set(first, component.number,
            glsl::Component{component.salt, narrowed(words.size()), narrowed(constants_.size())});
        for (const glm::vec4& constant : constants_) words.push_back(glm::floatBitsToUint(constant));
    });
    return first;
}

void InputList::addBirths(glsl::Tick& tick, const SpawnRequest& request) {
    tick.wanted = saturated(request.wanted);
    tick.kept = saturated(request.kept == 0 ? request.wanted : request.kept);
    tick.granted = saturated(request.granted);
    tick.until = request.until;
    tick.turnsOnTheWay = request.fromBasis != nullptr;
    tick.fromBasis = request.fromBasis != nullptr ? *request.fromBasis : glm::mat3(1);
    tick.emitterVelocity = request.emitterVelocity;
    tick.batchesAt = narrowed(words.size());
    tick.batchCount = narrowed(request.batches.items().size());
    for (const SpawnBatch& batch : request.batches.items()) {
        add(glsl::Batch{saturated(batch.before), batch.firstIndex, 0, batch.moment, batch.momentStep, batch.phase,
                        batch.phaseStep, batch.origin});
    }
    tick.overridesAt = request.overrides.empty() ? 0 : narrowed(words.size());
    for (const ParticleDef& given : request.overrides.first(std::min(request.granted, request.overrides.size())))
        add(overrideOf(usablePartOf(given)));
}

std::uint32_t InputList::addTick(glsl::Tick tick, BlockContext context, const Instance& instance,
                                 const Emitter& emitter, const SpawnRequest& request) {
    const EmitterProgram& program = *emitter.program;
    const Frame frame = context.frame;
    const TrailSpacing spacing(emitter);
    tick.emitterToSim = frame.emitterToSim();
    tick.fileToSim = context.poseOf(Space::World);
    tick.turnLocal = frame.turnFrom(Space::Local);
    tick.turnWorld = frame.turnFrom(Space::World);
    tick.seconds = emitter.tickSeconds;
    tick.time = static_cast<float>(emitter.time());
    tick.worldToSim = frame.worldToSim();
    tick.emitterAt = findEmitter(program, instance.samples(emitter));
    tick.componentsAt = addComponents(context, emitter);
    tick.seed = emitter.seed;
    tick.scale = frame.scale;
    tick.isLocal = frame.isLocal;
    tick.isZUp = frame.isZUp;
    tick.trailMinDistance = spacing.minDistance;
    tick.trailSteps = spacing.steps;
    tick.trailStepsOnBends = spacing.stepsOnBends;
    tick.hasLocalTrails = hasLocalTrails(emitter);
    tick.maxAlive = static_cast<std::uint32_t>(program.definition->maxParticles);
    tick.jitterKey = combine(emitter.seed, ~program.start.velocityJitter.salt);
    tick.ribbon = emitter.ribbon;
    tick.textureIndex = static_cast<float>(emitter.textureOverrides.current);
    if (program.childrenNeedFrames || program.isChild()) {
        const Orienter orienter(program, frame);
        tick.simTurn = partsOfTurn(frame.isLocal ? rotationOf(frame.turn) : glm::quat(1, 0, 0, 0));
        tick.fixedTurn = partsOfTurn(orienter.fixed);
        tick.up = orienter.up;
    }
    addBirths(tick, request);
    return add(tick);
}

void InputList::addBursts(glsl::Child& inputs, const Instance& instance, const Emitter& child) {
    inputs.burstsAt = reserve<glsl::Burst>(child.program->bursts.size());
    for (const BurstProgram& burst : child.program->bursts) {
        if (!burst.isTimed) continue;
        set(inputs.burstsAt, inputs.burstCount++,
            glsl::Burst{toUnits(burst.time, child.tickRate),
                        std::max<std::int64_t>(toUnits(burst.interval, child.tickRate), 1), burst.definition->cycles,
                        burst.definition->probability, combine(child.seed, ~burst.count.salt),
                        valueOf(burst.count, instance.samples(child))});
    }
}

std::uint32_t InputList::addLinks(const Instance& instance, const Emitter& child) {
    const std::uint32_t first = reserve<glsl::Link>(child.program->links.size());
    for (std::size_t next = 0; const LinkProgram& link : child.program->links) {
        const SubEmitter& entry = *link.definition;
        const Emitter& parent = instance.emitters[link.parent];
        set(first, next++,
            glsl::Link{.when = link.when,
                       .salt = link.salt,
                       .hasCount = link.count.has_value(),
                       .carrierArray = narrowed(ArrayLayout::of(parent).carrierArray(link.carrier)),
                       .probability = entry.probability,
                       .groupKey = combine(parent.seed, hashText("group")),
                       .groupIndex = narrowed(link.groupIndex),
                       .groupCount = narrowed(link.groupCount),
                       .inheritVelocity = entry.inheritVelocity,
                       .inheritsDirection = entry.inheritDirection,
                       .inheritsColor = entry.inheritColor,
                       .inheritsSize = entry.inheritSize,
                       .parentPhase = parent.schedule.phase(instance.scheduleInputs(parent), -1),
                       .parentPhaseStep = static_cast<float>(1 / (parent.program->duration * parent.tickRate)),
                       .parentLoops = parent.program->definition->loop,
                       .inheritsRotation = entry.inheritRotation,
                       .chanceSalt = link.chanceSalt.value_or(link.salt),
                       .chanceKey = scramble(link.chanceSalt ? parent.seed : child.seed),
                       .carries = link.carries,
                       .diesWithParent = entry.diesWithParent,
                       .count = link.count ? valueOf(*link.count, instance.samples(child)) : glsl::Value{}});
    }
    return first;
}

std::uint32_t InputList::addChild(const Instance& instance, const Emitter& child, std::size_t budget) {
    const EmitterProgram& program = *child.program;
    const Frame& frame = child.frame;
    const double last = lastBurstTime(program);
    const OwnAxes own(child.placement.inParent);
    glsl::Child inputs{.duration = toUnits(program.duration, child.tickRate),
                       .delay = toUnits(program.delay, child.tickRate),
                       .lastBurst = last < 0 ? -1 : toUnits(last, child.tickRate),
                       .birthCost = static_cast<std::uint32_t>(child.tickRate * tickUnits),
                       .isEndless = std::isinf(program.duration),
                       .hasRate = program.hasRate,
                       .hasRateOverDistance = program.hasRateOverDistance,
                       .linksAt = addLinks(instance, child),
                       .epoch = child.onGpu->epoch,
                       .budget = saturated(budget),
                       .rateScale = instance.rateScale,
                       .lodFraction = child.birthFraction(),
                       .lodCarry = random01(static_cast<std::uint32_t>(child.ticks), child.seed),
                       .parentOffset = child.offsetFromParent(instance.track.tickEnd),
                       .aimedBasis = frame.isLocal ? frame.stretch : glm::transpose(frame.turn) * frame.pose.basis,
                       .ownTurn = partsOfTurn(own.turn),
                       .ownOffset = own.offset,
                       .ownScale = own.scale,
                       .livesInParent = program.livesInParent,
                       .followsPosition = program.follows(Follow::Position),
                       .followsRotation = program.follows(Follow::Rotation),
                       .followsScale = program.follows(Follow::Scale),
                       .effectTurn = program.livesInParent && program.definition->ignoreRotation
                                         ? partsOfTurn(rotationOf(frame.turn))
                                         : glm::vec4(0),
                       .ignoresScale = program.livesInParent && program.definition->ignoreScale};
    addBursts(inputs, instance, child);
    return add(inputs);
}

void InputList::addDetails(glsl::LookInputs& look, const RenderProgram& render, const SampleInputs& inputs) {
    look.detailAt = add(render.detail);
    look.detailValuesAt = reserve<glsl::DetailValue>(render.details.size());
    for (const DetailProgram& detail : render.details) {
        set(look.detailValuesAt, look.detailValueCount++,
            glsl::DetailValue{valueOf(detail.sampler, inputs), narrowed(detail.place),
                              static_cast<std::uint32_t>(detail.sampler.components()), detail.isPerSecond});
    }
}

glsl::LookInputs lookInputsOf(const Instance& instance, const Emitter& emitter, const Viewpoint& viewpoint) {
    const EmitterProgram& program = *emitter.program;
    const RenderDef& render = program.definition->render;
    const std::optional<TrailDef>& trail = program.definition->trail;
    const Color tint = viewpoint.tintFor(render);
    const glm::quat turn = rotationOf(viewpoint.frame.turn);
    const float scale = viewpoint.frame.scale;
    return {.toWorld = viewpoint.toWorld,
            .lead = viewpoint.ticksAhead * emitter.tickSeconds,
            .tint = {tint.r, tint.g, tint.b, tint.a},
            .cullReach = cullReachOf(program),
            .bias = render.sortBias * scale,
            .stretchBySpeed = render.facing == Facing::Stretched ? render.stretchBySpeed : 0,
            .facing = render.facing,
            .sort = render.sort,
            .isMesh = !render.mesh.isEmpty(),
            .frameTurn = partsOfTurn(turn),
            .up = upOf(render, viewpoint.frame),
            .normal = unitOr(render.normal, {0, 1, 0}),
            .across = trail && trail->across ? unitOr(*trail->across, {0, 1, 0}) : glm::vec3(0),
            .origin = viewpoint.frame.pose.origin,
            .reach = program.render.reach,
            .light = render.light * scale * scale,
            .frameMode = render.frames ? render.frames->mode : FrameMode::OverLife,
            .blendsFrames = !render.frames || render.frames->blend,
            .frameKey = combine(emitter.seed, hashText("frames")),
            .fps = render.frames ? render.frames->fps : 0,
            .tileLength = trail ? std::max(trail->tileLength * scale, 1e-6F) : 1,
            .widestTrail = program.render.trailWidth
                               ? sampleMax(*program.render.trailWidth, instance.samples(emitter)) * scale
                               : 0,
            .hasTrailWidth = program.render.trailWidth.has_value(),
            .isRibbon = trail && trail->mode == TrailMode::Ribbon,
            .leadsRibbon = leadsRibbon(emitter),
            .tiles = trail && trail->uv == TrailUv::Tile,
            .piecesPerBand = piecesPerBand(trail ? trail->smoothing : 0),
            .dissolvesTrails = dissolvesTrails(program),
            .scrollPeriod = scrollPeriodOf(render),
            .hasDepth = program.render.hasDepth,
            .isBeam = render.beam.has_value(),
            .isDecal = render.decal.has_value(),
            .swivels = swivels(render),
            .trailSwivels = trail && trail->swivel};
}

}  // namespace mote::detail
