#include "affector_fields.h"
#include "noise_field.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "turbulence.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void stir(const ParticleBlock& particles, VectorArray field, Vectors strengths) {
    const auto loop = [field, velocities = particles.velocity, count = particles.count](auto strength, auto dt,
                                                                                        auto scale) HWY_ATTR {
        for (std::size_t i = 0; i < count; i += lanes)
            add(velocities, i, load(field, i) * load(strength, i) * (load(dt, i) * load(scale, i)));
    };
    withInputs(loop, strengths, particles.dt, particles.context->scale);
}

/// Sets `offsets` from the field, and adds their change to `target`: as a velocity if `asSpeed`, or else as a distance.
void displace(const ParticleBlock& particles, VectorArray field, Vectors amounts, VectorArray offsets,
              VectorArray target, bool asSpeed) {
    const auto loop = [=, count = particles.count](auto amount, auto dt, auto scale) HWY_ATTR {
        for (std::size_t i = 0; i < count; i += lanes) {
            const F3 offset = load(field, i) * load(amount, i) * load(scale, i);
            add(target, i, (offset - load(offsets, i)) * over(splat(1), load(dt, i)));
            store(offsets, i, offset);
        }
    };
    withInputs(loop, amounts, asSpeed ? particles.dt : Numbers(1.0F), particles.context->scale);
}

/// Where particles would be without `offsets` after this tick.
void undisplaced(const ParticleBlock& particles, VectorArray points, VectorArray offsets) {
    const auto loop = [=, positions = particles.position, motion = particles.motion,
                       count = particles.count](auto dt) HWY_ATTR {
        for (std::size_t i = 0; i < count; i += lanes)
            store(points, i, load(positions, i) - load(offsets, i) + load(motion, i) * load(dt, i));
    };
    withInputs(loop, particles.dt);
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(stir);
HWY_EXPORT(displace);
HWY_EXPORT(undisplaced);

namespace {

Vectors amountsOf(const ParticleBlock& particles, const Value<PerAxis>& value) {
    const Vectors amounts = particles.read(value);
    return detail::isFieldTurned(particles.context->frame) ? Vectors{amounts.x, amounts.z, amounts.y} : amounts;
}

bool isZero(const Value<PerAxis>& value) {
    const auto* constant = std::get_if<PerAxis>(&value.form);
    return constant != nullptr && *constant == PerAxis(0);
}

VectorArray offsetsOf(const ParticleBlock& particles) {
    return {particles.channel(".x"), particles.channel(".y"), particles.channel(".z")};
}

}  // namespace

void Turbulence::describe(Fields& fields) {
    fields.add("strength", strength).unit("m/s²").help("The typical push; one number, or one per axis.");
    fields.add("frequency", frequency).unit("1/m").between(0, 1000).help("Swirls per metre.");
    fields.add("octaves", octaves)
        .between(1, detail::maxOctaves)
        .help("Layers of noise. Each further one adds swirls of half the size and half the strength.");
    fields.add("scroll_speed", scrollSpeed)
        .unit("1/s")
        .between(-1000, 1000)
        .help("How fast the field changes: at 1, the swirls are new each second.");
    fields.add("position_amount", positionAmount)
        .unit("m")
        .help("The typical distance that the field shifts particles by, without changing their velocity.");
    fields.add("seed", seed).help("Emitters with the same seed and frequency share one field.");
}

Status Turbulence::prepare(const Files& /*files*/) {
    waves = std::make_shared<std::vector<detail::NoiseWave>>(detail::makeNoiseWaves(seed, octaves));
    return {};
}

bool detail::displaces(const void* turbulence) {
    return !isZero(static_cast<const Turbulence*>(turbulence)->positionAmount);
}

std::vector<std::string> Turbulence::channels() const {
    if (isZero(positionAmount)) return {};
    return {".x", ".y", ".z"};
}

void Turbulence::init(ParticleBlock& particles) const {
    if (isZero(positionAmount)) return;
    const VectorArray field = detail::sampleField(*this, *particles.context, particles.position, 0);
    MOTE_KERNEL(*particles.context, displace)
    (particles, field, amountsOf(particles, positionAmount), offsetsOf(particles), particles.position, false);
}

void Turbulence::apply(ParticleBlock& particles) const {
    if (isZero(strength)) return;
    const VectorArray field = detail::sampleField(*this, *particles.context, particles.position, 0);
    MOTE_KERNEL(*particles.context, stir)(particles, field, amountsOf(particles, strength));
}

void Turbulence::steer(ParticleBlock& particles) const {
    if (isZero(positionAmount)) return;
    detail::BlockContext& context = *particles.context;
    const VectorArray offsets = offsetsOf(particles);
    const VectorArray points = context.scratch.takeVectors();
    MOTE_KERNEL(context, undisplaced)(particles, points, offsets);
    const VectorArray field = detail::sampleField(*this, context, points, context.tickSeconds);
    MOTE_KERNEL(context, displace)
    (particles, field, amountsOf(particles, positionAmount), offsets, particles.motion, true);
}

void Turbulence::constants(const ParticleBlock& particles, std::vector<glm::vec4>& list) const {
    const detail::BlockContext& context = *particles.context;
    for (std::size_t index = 0; index < detail::octaveCount(*this); index++) {
        const detail::Octave atStart = detail::octaveAt(index, *this, context, context.time);
        const detail::Octave atEnd = detail::octaveAt(index, *this, context, context.time + context.tickSeconds);
        for (std::size_t w = 0; w < atStart.size(); w++) {
            list.emplace_back(atStart[w].travel, atStart[w].phase);
            list.emplace_back(atStart[w].push, atEnd[w].phase);
        }
    }
}

Glsl Turbulence::glsl() const {
    return {.functions = R"glsl(
        vec3 noiseAmounts(vec3 amounts) { return tick.isZUp && !tick.isLocal ? amounts.xzy : amounts; }
        vec3 noiseAt(vec3 where, bool atEndOfTick) {
            vec3 sum = vec3(0);
            for (int k = 0; k < constantCount(); k += 2) {
                vec4 travel = constant(k), push = constant(k + 1);
                float turns = dot(where, travel.xyz) + (atEndOfTick ? push.w : travel.w);
                float x = turns - roundEven(turns);
                sum += push.xyz * (x * (0.5 - abs(x)));
            }
            return sum * 16.0;
        }
    )glsl",
            .init = R"glsl(
        vec3 amount = noiseAmounts(self.position_amount);
        vec3 offset = amount == vec3(0) ? amount : noiseAt(p.position, false) * amount * scale;
        p.position += offset;
        channel(".x") = offset.x;
        channel(".y") = offset.y;
        channel(".z") = offset.z;
    )glsl",
            .apply = "p.velocity += noiseAt(p.position, false) * noiseAmounts(self.strength) * (dt * scale);",
            .steer = R"glsl(
        vec3 amount = noiseAmounts(self.position_amount);
        vec3 old = vec3(channel(".x"), channel(".y"), channel(".z"));
        vec3 offset = amount == vec3(0) ? amount : noiseAt(p.position - old + motion * dt, true) * amount * scale;
        motion += (offset - old) * over(1.0, dt);
        channel(".x") = offset.x;
        channel(".y") = offset.y;
        channel(".z") = offset.z;
    )glsl",
            .writes = Writes::Nothing};
}

}  // namespace mote
#endif
