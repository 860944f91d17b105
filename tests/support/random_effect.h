#pragma once

#include <mote/effect.h>

namespace test {

/// A valid one of up to three linked emitters, with any of the built-in types and any of their fields set in any form,
/// now and then to the very limit. The same on every platform.
mote::Effect randomEffect(std::uint32_t seed);

}  // namespace test
