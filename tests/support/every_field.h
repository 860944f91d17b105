#pragma once

#include <mote/effect.h>

#include <string>
#include <vector>

namespace test {

struct Variant {
    std::string change;
    mote::EffectDef changed;
};

/// A small effect for each built-in shape and affector, with its default values.
std::vector<mote::EffectDef> everyType();

/// Those effects with one field changed at a time, in each form that it takes. It goes by the registry and the field
/// descriptions, so new types and fields are covered without being listed.
std::vector<Variant> everyField();

}  // namespace test
