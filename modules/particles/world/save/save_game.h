#pragma once

#include <cstdint>
#include <span>

namespace mote::detail {

/// A saved world ends in this number for all its bytes before.
std::uint64_t checksumOf(std::span<const std::byte> bytes);

}  // namespace mote::detail
