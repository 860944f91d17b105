#include "gpu_inputs.h"

#include <cstring>

#include "hash.h"

// The shaders that read these inputs are gl/compute/gpu_*.glsl.
namespace mote::detail {
namespace {

enum ValueForm : std::uint32_t { Same, Keys, Options, Absent };
enum ValueClock : std::uint32_t { OverLife, OverPhase, OverNothing };

std::uint32_t narrow(std::uint64_t count) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, 0xffffffffU));
}

void describeEmitter(glsl::TickInputs& tick, const BlockContext& context, const Instance& instance,
                     const Emitter& emitter) {
    const EmitterProgram& program = *emitter.program;
    const Frame& frame = context.frame;
    const RowLayout layout = RowLayout::of(emitter);
    for (unsigned channel = 0; channel < FirstCustom; channel++) {
        tick.rows[channel] = layout.rowOf(channel);
        tick.constants[channel] = program.constants[channel];
    }
    tick.emitterToSim = matrixOf(frame.emitterToSim());
    tick.fileToSim = matrixOf(context.poseOf(Space::World));
    tick.turnLocal = frame.turnFrom(Space::Local);
    tick.turnWorld = frame.turnFrom(Space::World);
    tick.worldToSim = matrixOf(frame.worldToSim());
    tick.aimedBasis = frame.isLocal ? frame.stretch : glm::transpose(frame.turn) * frame.pose.basis;
    tick.parentOffset = {emitter.offsetFromParent(instance.track.tickEnd), 0};
    tick.seconds = emitter.tickSeconds;
    tick.time = static_cast<float>(emitter.time());
    tick.scale = frame.scale;
    tick.duration = program.definition->duration;
    tick.textureIndex = static_cast<float>(emitter.textureOverrides.current);
    tick.rateScale = instance.rateScale;
    tick.lodFraction = emitter.birthFraction();
    tick.lodCarry = random01(static_cast<std::uint32_t>(emitter.ticks), emitter.seed);
    const TrailSpacing spacing(emitter);
    tick.trailLifetime = spacing.lifetime;
    tick.trailMinDistance = spacing.minDistance;
    tick.trailSteps = spacing.steps;
    tick.trailStepsOnBends = spacing.stepsOnBends;
    tick.headingRow = program.heading ? static_cast<std::uint32_t>(layout.rowOf(*program.heading)) : 0;
    tick.isLocal = frame.isLocal;
    tick.isZUp = frame.isZUp;
    tick.loops = program.definition->loop;
    tick.moves = program.shader == nullptr || program.shader->motion;
    tick.seed = emitter.seed;
    tick.jitterKey = combine(emitter.seed, ~program.start.velocityJitter.salt);
    tick.ribbon = emitter.ribbon;
    tick.epoch = emitter.onGpu ? emitter.onGpu->epoch : 0;
    tick.channelsAt = narrow(program.words);
    tick.carrierRow = narrow(layout.carrierRow(0));
    tick.trailRow = narrow(layout.trailRow());
    tick.rowCount = narrow(layout.count());
    tick.trailPoints = narrow(program.render.trailPoints);
    tick.hasLocalTrails = hasLocalTrails(emitter);
}

}  // namespace

std::size_t InputList::reserve(std::size_t bytes) {
    constexpr std::size_t step = glsl::alignment / sizeof(Word);
    const std::size_t start = (words.size() + step - 1) / step * step;
    words.resize(start + (bytes + glsl::alignment - 1) / glsl::alignment * step, Word(0));
    return start;
}

void InputList::setValue(std::size_t at, const Sampler& sampler, const SampleInputs& inputs) {
    at += table_;
    const bool isCurve = sampler.form == Sampler::Form::Curve;
    const bool overPhase = isCurve && sampler.over == Sampler::Over::Emitter;
    if (sampler.isUniform() && !overPhase) {
        const bool isSet = sampler.form == Sampler::Form::Parameter || !sampler.keys.empty();
        words[at + 1] = wordOf(isSet ? sampleOne(sampler, inputs, 0, 0) : glm::vec4(0));
        return;
    }
    const ValueClock clock =
        overPhase ? OverPhase : (isCurve && sampler.over != Sampler::Over::Life ? OverNothing : OverLife);
    words[at] = {sampler.form == Sampler::Form::Pick ? Options : Keys, sampler.keys.size(), next(), clock};
    words[at + 1].x = bitsOf(clock == OverNothing ? curvePosition(sampler, inputs) : 0);
    for (int i = 0; i < 4; i++) words[at + 2][i] = randomKey(sampler, inputs, i);
    for (const Sampler::Key& key : sampler.keys)
        words.insert(words.end(), {Word(bitsOf(key.at), key.ease, 0, 0), wordOf(key.min), wordOf(key.max)});
}

void InputList::addFixedValues(const EmitterProgram& program, const SampleInputs& inputs) {
    const StartProgram& start = program.start;
    const RenderProgram& render = program.render;
    const Shape& shape = program.definition->shape;
    const auto custom = [&start](std::size_t i) { return i < start.custom.size() ? &start.custom[i] : nullptr; };
    const std::array<const Sampler*, static_cast<std::size_t>(FixedValue::Count)> samplers{
        &start.lifetime,
        &start.speed,
        &start.size,
        &start.velocity,
        &start.velocityJitter,
        &start.inheritVelocity,
        &start.stretch,
        &start.rotation,
        &start.spin,
        &start.color,
        &start.alpha,
        custom(0),
        custom(1),
        custom(2),
        custom(3),
        &program.shape.samplerOf(&shape.spread),
        &program.shape.samplerOf(&shape.arc),
        &program.rate,
        &program.rateOverDistance,
        &render.frame,
        &render.uvScroll,
        &render.dissolve,
        render.remaps.data(),
        &render.remaps[1],
        &render.remaps[2],
        &render.remaps[3],
        render.trailWidth ? &*render.trailWidth : nullptr,
        &render.trailColor};
    for (std::size_t i = 0; i < samplers.size(); i++) {
        if (samplers[i] != nullptr) setValue(i * wordsPerValue, *samplers[i], inputs);
    }
}

void InputList::addComponent(const ComponentProgram& component, BlockContext& context, const Emitter& emitter) {
    constants_.clear();
    if (&component == &emitter.program->shape) {
        // What all shapes have comes before the shape's own.
        const Shape& shape = emitter.program->definition->shape;
        const auto* fixed = std::get_if<glm::vec3>(&shape.direction);
        const Heading heading = fixed != nullptr ? Heading::Own : std::get<Heading>(shape.direction);
        words.insert(words.end(), {Word(shape.from, shape.plane == Plane::Xy, heading, fixed != nullptr),
                                   wordOf(fixed != nullptr ? unitOr(*fixed, {0, 1, 0}) : glm::vec3(0), 0)});
    }
    if (component.type->constants != nullptr) {
        context.component = &component;
        ParticleBlock block{{.context = &context}};
        block.dt = emitter.tickSeconds;
        block.time = emitter.time();
        block.scale = context.frame.scale;
        component.type->constants(component.self, block, constants_);
    }
    words[table_ + component.word] = {component.salt, next(), constants_.size(), 0};
    for (const glm::vec4& constant : constants_) words.push_back(wordOf(constant));

    std::size_t at = component.word + 1;
    for (const GlslField& field : component.fields) {
        words[table_ + at].x = field.isPresent ? Same : Absent;
        words[table_ + at + 1] = field.bits;
        if (field.sampler) setValue(at, component.samplers[*field.sampler], context.inputs);
        at += wordsPerValue;
    }
}

void InputList::addBirths(glsl::TickInputs& tick, const SpawnRequest& request) {
    tick.wanted = narrow(request.wanted);
    tick.kept = narrow(request.kept == 0 ? request.wanted : request.kept);
    tick.granted = narrow(request.granted);
    tick.until = request.until;
    tick.turnsOnTheWay = request.fromBasis != nullptr;
    tick.fromBasis = request.fromBasis != nullptr ? *request.fromBasis : glm::mat3(1);
    tick.emitterVelocity = {request.emitterVelocity, 0};
    tick.batchesAt = next();
    tick.batchCount = narrow(request.batches.items().size());
    for (const SpawnBatch& batch : request.batches.items()) {
        words.insert(words.end(), {Word(narrow(batch.before), batch.firstIndex, 0, 0),
                                   wordOf({batch.moment, batch.momentStep, batch.phase, batch.phaseStep}),
                                   wordOf(batch.origin.from, 0), wordOf(batch.origin.to, 0)});
    }
    tick.overridesAt = request.overrides.empty() ? 0 : next();
    for (const ParticleDef& unchecked : request.overrides.first(std::min(request.granted, request.overrides.size()))) {
        const ParticleDef given = usablePartOf(unchecked);
        const Color color = given.color.value_or(Color{});
        const glm::vec4 custom = given.custom.value_or(glm::vec4(0));
        const std::array has{given.position.has_value(), given.velocity.has_value(), given.lifetime.has_value(),
                             given.size.has_value(),     given.rotation.has_value(), given.color.has_value(),
                             given.custom.has_value()};
        std::uint32_t flags = 0;
        for (std::size_t i = 0; i < has.size(); i++) flags |= std::uint32_t{has[i]} << i;
        words.insert(
            words.end(),
            {wordOf(given.position.value_or(glm::vec3(0)), flags), wordOf(given.velocity.value_or(glm::vec3(0)), 0),
             wordOf({given.lifetime.value_or(0), given.size.value_or(0), given.rotation.value_or(0), 0}),
             wordOf({color.r, color.g, color.b, color.a}), wordOf(custom)});
    }
}

void InputList::addSchedule(const Instance& instance, const Emitter& child) {
    const EmitterProgram& program = *child.program;
    const auto units = [&child](double seconds) { return static_cast<double>(toUnits(seconds, child.tickRate)); };
    const double last = lastBurstTime(program);
    const auto timed = static_cast<std::size_t>(std::count_if(program.bursts.begin(), program.bursts.end(),
                                                              [](const BurstProgram& burst) { return burst.isTimed; }));
    words.insert(words.end(),
                 {wordOf(units(program.duration), units(program.delay)),
                  wordOf(last < 0 ? -1 : units(last), static_cast<double>(child.tickRate * tickUnits)),
                  Word(program.hasRate, program.hasRateOverDistance, timed, std::isinf(program.duration))});
    std::size_t at = next();
    words.resize(words.size() + timed * wordsPerBurst, Word(0));
    for (const BurstProgram& burst : program.bursts) {
        if (!burst.isTimed) continue;
        words[table_ + at] = wordOf(units(burst.time), units(burst.interval));
        words[table_ + at + 1] = {bitsOf(burst.definition->cycles), bitsOf(burst.definition->probability),
                                  combine(child.seed, ~burst.count.salt), 0};
        setValue(at + 2, burst.count, instance.samples(child));
        at += wordsPerBurst;
    }
}

void InputList::addLinks(const Instance& instance, const Emitter& child) {
    std::size_t at = next();
    words.resize(words.size() + child.program->links.size() * wordsPerLink, Word(0));
    for (const LinkProgram& link : child.program->links) {
        const SubEmitter& entry = *link.definition;
        const Emitter& parent = instance.emitters[link.parent];
        const EmitterProgram& above = *parent.program;
        const auto phasePerTick = static_cast<float>(1 / (above.duration * parent.tickRate));
        Word* own = &words[table_ + at];
        own[0] = {entry.when, link.salt, link.count.has_value(), RowLayout::of(parent).carrierRow(link.carrier)};
        own[1] = {bitsOf(entry.probability), combine(parent.seed, hashText("group")), link.groupIndex, link.groupCount};
        own[2] = {bitsOf(entry.inheritVelocity), entry.inheritDirection, entry.inheritColor, entry.inheritSize};
        own[3] = {bitsOf(parent.schedule.phase(instance.scheduleInputs(parent), -1)), bitsOf(phasePerTick),
                  above.definition->loop, 0};
        if (link.count) setValue(at + 4, *link.count, instance.samples(child));
        at += wordsPerLink;
    }
}

InputRange InputList::add(glsl::TickInputs tick, BlockContext context, const Instance& instance, const Emitter& emitter,
                          const SpawnRequest& request) {
    const EmitterProgram& program = *emitter.program;
    describeEmitter(tick, context, instance, emitter);
    const std::size_t start = reserve(sizeof(tick));
    table_ = words.size();
    words.resize(table_ + program.words, Word(0));
    for (const std::string& name : program.glslChannels) {
        const std::optional<unsigned> channel = program.findChannel(name);
        words.emplace_back(channel ? RowLayout::of(emitter).rowOf(*channel) : -1);
    }
    addFixedValues(program, context.inputs);
    addComponent(program.shape, context, emitter);
    for (const ComponentProgram& affector : program.affectors) addComponent(affector, context, emitter);
    addBirths(tick, request);
    if (program.isChild() && tick.birthMode == static_cast<std::uint32_t>(BirthMode::InTick)) {
        tick.scheduleAt = next();
        addSchedule(instance, emitter);
        tick.linksAt = next();
        addLinks(instance, emitter);
    }
    std::memcpy(static_cast<void*>(&words[start]), &tick, sizeof(tick));
    return {start, table_, words.size()};
}

std::size_t InputList::add(const glsl::LookInputs& look) {
    const std::size_t start = reserve(sizeof(look));
    std::memcpy(static_cast<void*>(&words[start]), &look, sizeof(look));
    return start;
}

glsl::LookInputs lookInputsOf(const Instance& instance, const Emitter& emitter, const Viewpoint& viewpoint) {
    const EmitterProgram& program = *emitter.program;
    const RenderDef& render = program.definition->render;
    const std::optional<TrailDef>& trail = program.definition->trail;
    const Color tint = viewpoint.tintFor(render);
    const glm::quat turn = rotationOf(viewpoint.frame.turn);
    const float scale = viewpoint.frame.scale;
    return {.toWorld = matrixOf(viewpoint.toWorld),
            .tint = {tint.r, tint.g, tint.b, tint.a},
            .up = {upOf(render, viewpoint.frame), 0},
            .normal = {unitOr(render.normal, {0, 1, 0}), 0},
            .across = {trail && trail->across ? unitOr(*trail->across, {0, 1, 0}) : glm::vec3(0), 0},
            .origin = {viewpoint.frame.pose.origin, 1},
            .frameTurn = {turn.x, turn.y, turn.z, turn.w},
            .lead = viewpoint.ticksAhead * emitter.tickSeconds,
            .reach = program.render.reach,
            .cullReach = cullReachOf(program),
            .bias = render.sortBias * scale,
            .stretchBySpeed = render.facing == Facing::Stretched ? render.stretchBySpeed : 0,
            .fps = render.frames ? render.frames->fps : 0,
            .light = render.light * scale * scale,
            .tileLength = trail ? std::max(trail->tileLength * scale, 1e-6F) : 1,
            .widestTrail = program.render.trailWidth
                               ? sampleMax(*program.render.trailWidth, instance.samples(emitter)) * scale
                               : 0,
            .facing = static_cast<std::uint32_t>(render.facing),
            .sort = static_cast<std::uint32_t>(render.sort),
            .isMesh = !render.mesh.isEmpty(),
            .frameMode = static_cast<std::uint32_t>(render.frames ? render.frames->mode : FrameMode::OverLife),
            .blendsFrames = !render.frames || render.frames->blend,
            .frameKey = combine(emitter.seed, hashText("frames")),

            .hasTrailWidth = program.render.trailWidth.has_value(),
            .isRibbon = trail && trail->mode == TrailMode::Ribbon,
            .leadsRibbon = leadsRibbon(emitter),
            .tiles = trail && trail->uv == TrailUv::Tile};
}

}  // namespace mote::detail
