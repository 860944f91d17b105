#pragma once

#include <mote/effect.h>

#include "records.h"

namespace mote::detail {

/// Checks the declarations of an effect's parameters.
void checkParameters(std::span<const Parameter> parameters, const Site& site);

/// Checks the arguments that an effect with the parameters `outer` passes to a nested effect with `inner`.
void checkArguments(std::span<const Argument> arguments, std::span<const Parameter> inner,
                    std::span<const Parameter> outer, const Site& site);

/// Checks the parameters that a nested effect's `offset` and `rotation` name.
void checkPlace(const Part& part, std::span<const Parameter> parameters, const Site& site);

/// Checks every `Value` of an emitter: its form, its parameter, and what its curve runs over.
void checkValues(const EmitterDef& emitter, std::span<const Parameter> parameters, const Site& site);

}  // namespace mote::detail
