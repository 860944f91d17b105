#pragma once

#include <mote/effect.h>

#include <functional>
#include <string>
#include <vector>

namespace test {

struct Variant {
    std::string change;
    mote::EffectDef changed;
    std::string path{};  ///< Of the field.
};

/// The parameters that the changed fields refer to.
inline constexpr const char* exampleParameters =
    R"(parameters: {number: {default: 0.4, min: 0, max: 1}, pair: [0.3, 0.6], vector: [0.2, 0.7, 0.1], hue: "#3366cc80"})";

/// The effect with one of the wanted fields changed at a time, in each form that it takes.
std::vector<Variant> variantsOf(mote::EffectDef base, const std::function<bool(const std::string& path)>& isWanted);

/// A small effect for each built-in shape, affector and kind of geometry, with its default values.
std::vector<mote::EffectDef> everyType();

/// Those effects with one field changed at a time, in each form that it takes. It goes by the registry and the field
/// descriptions, so new types and fields are covered without being listed. A few effects follow whose keys work only
/// together.
std::vector<Variant> everyField();

}  // namespace test
