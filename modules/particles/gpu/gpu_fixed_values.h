#pragma once

#include "gpu_records.h"

/// The values that every emitter has on the GPU. The shape's and the affectors' follow them.
namespace mote::detail {

// clang-format off
/// Each entry has the value's name, which GLSL prefixes with `value`, and its sampler in `program`, or null. A birth
/// samples all values before `Rate`.
#define MOTE_FIXED_VALUES(X) \
    X(Lifetime, &program.start.lifetime) \
    X(Speed, &program.start.speed) \
    X(Size, &program.start.size) \
    X(Velocity, &program.start.velocity) \
    X(VelocityJitter, &program.start.velocityJitter) \
    X(InheritVelocity, &program.start.inheritVelocity) \
    X(Stretch, &program.start.stretch) \
    X(Rotation, &program.start.rotation) \
    X(Spin, &program.start.spin) \
    X(Color, &program.start.color) \
    X(Alpha, &program.start.alpha) \
    X(CustomX, customOf(program, 0)) \
    X(CustomY, customOf(program, 1)) \
    X(CustomZ, customOf(program, 2)) \
    X(CustomW, customOf(program, 3)) \
    X(Spread, &program.shape.samplerOf(&program.definition->shape.spread)) \
    X(Arc, &program.shape.samplerOf(&program.definition->shape.arc)) \
    X(Rate, &program.rate) \
    X(RateOverDistance, &program.rateOverDistance) \
    X(Frame, &program.render.frame) \
    X(UvOffset, &program.render.uvOffset) \
    X(UvScroll, &program.render.uvScroll) \
    X(Dissolve, &program.render.dissolve) \
    X(ColorLow, program.render.remaps.data()) \
    X(ColorHigh, &program.render.remaps[1]) \
    X(AlphaLow, &program.render.remaps[2]) \
    X(AlphaHigh, &program.render.remaps[3]) \
    X(TrailWidth, program.render.trailWidth ? &*program.render.trailWidth : nullptr) \
    X(TrailColor, &program.render.trailColor)
// clang-format on

#define MOTE_VALUE_ENUMERATOR(name, sampler) MOTE_ENUMERATOR(name)
#define MOTE_VALUE_NAME(name, sampler) MOTE_CHOICE(name)
#define MOTE_VALUE_SAMPLER(name, sampler) sampler,

enum class FixedValue : uint { MOTE_FIXED_VALUES(MOTE_VALUE_ENUMERATOR) };
inline constexpr std::array fixedValueNames{MOTE_FIXED_VALUES(MOTE_VALUE_NAME)};

inline const Sampler* customOf(const EmitterProgram& program, std::size_t index) {
    return index < program.start.custom.size() ? &program.start.custom[index] : nullptr;
}

inline std::array<const Sampler*, fixedValueNames.size()> fixedValuesOf(const EmitterProgram& program) {
    return {MOTE_FIXED_VALUES(MOTE_VALUE_SAMPLER)};
}

}  // namespace mote::detail
