#pragma once

#include <cstdint>

namespace mote::cli {

/// How often this program has called `operator new`, which is all that Mote allocates with.
std::uint64_t allocationCount();

}  // namespace mote::cli
