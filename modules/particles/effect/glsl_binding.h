#pragma once

#include "program.h"

/// Where an emitter's compute shaders find its values. They are in a table of four-number words, so that the shaders'
/// text depends on nothing but the types of its shape and its affectors.
namespace mote::detail {

/// What every emitter has, at the start of the table.
enum class FixedValue {
    Lifetime,
    Speed,
    Size,
    Velocity,
    VelocityJitter,
    InheritVelocity,
    Stretch,
    Rotation,
    Spin,
    Color,
    Alpha,
    CustomX,
    CustomY,
    CustomZ,
    CustomW,
    Spread,
    Arc,
    Rate,
    RateOverDistance,
    Frame,
    UvScroll,
    Dissolve,
    ColorLow,
    ColorHigh,
    AlphaLow,
    AlphaHigh,
    TrailWidth,
    TrailColor,
    Count,
};

inline constexpr std::array<std::string_view, static_cast<std::size_t>(FixedValue::Count)> fixedValueNames{
    "Lifetime", "Speed",    "Size",      "Velocity", "VelocityJitter",   "InheritVelocity", "Stretch",
    "Rotation", "Spin",     "Color",     "Alpha",    "CustomX",          "CustomY",         "CustomZ",
    "CustomW",  "Spread",   "Arc",       "Rate",     "RateOverDistance", "Frame",           "UvScroll",
    "Dissolve", "ColorLow", "ColorHigh", "AlphaLow", "AlphaHigh",        "TrailWidth",      "TrailColor"};

inline constexpr std::size_t wordsPerValue = 3;

/// Gives each component a word of its own and its fields theirs, and notes what keeps the emitter to one back end.
void bindGlsl(EmitterProgram& program);

/// One of a component's pieces, with `self.KEY`, `has.KEY` and `channel("NAME")` turned into plain GLSL.
std::string resolveGlsl(std::string_view piece, const ComponentProgram& component, const EmitterProgram& program);

}  // namespace mote::detail
