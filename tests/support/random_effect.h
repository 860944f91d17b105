#pragma once

#include <mote/effect.h>

namespace test {

/// `definition` with about a dozen of each emitter's fields set at random, in any form, but for the field at
/// `keptPath`. It must declare the parameters of `exampleParameters`.
mote::Effect scrambled(mote::EffectDef definition, std::uint32_t seed, std::string_view keptPath);

/// A valid effect of up to three linked emitters, with any of the built-in types and any of their fields set in any
/// form, now and then to the very limit. The same on every platform.
mote::Effect randomEffect(std::uint32_t seed);

}  // namespace test
