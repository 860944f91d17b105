#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace mote::detail {

/// The standard 64-bit FNV-1a hash. Users' files hold its values, so they must never change.
inline std::uint64_t fnv1a(std::span<const std::byte> bytes) {
    constexpr std::uint64_t offsetBasis = 0xcbf29ce484222325U;
    constexpr std::uint64_t prime = 0x100000001b3U;
    std::uint64_t hash = offsetBasis;
    for (const std::byte byte : bytes) hash = (hash ^ static_cast<std::uint8_t>(byte)) * prime;
    return hash;
}

}  // namespace mote::detail
