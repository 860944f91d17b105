#pragma once

#include <cstdint>
#include <string_view>

/// Every random number is a hash of an id and a purpose, so it depends on no order of evaluation and no storage slot.
namespace mote::detail {

inline constexpr std::uint32_t scrambleFirst = 0x7feb352dU;
inline constexpr std::uint32_t scrambleSecond = 0x846ca68bU;

/// A bijective hash in which every input bit affects every output bit. The kernels' SIMD version must give the same
/// bits.
constexpr std::uint32_t scramble(std::uint32_t x) {
    x = (x ^ x >> 16U) * scrambleFirst;
    x = (x ^ x >> 15U) * scrambleSecond;
    return x ^ x >> 16U;
}

/// The half of `combine` that needs only its first argument.
constexpr std::uint32_t spread(std::uint32_t a) { return scramble(a + 0x9e3779b9U); }

constexpr std::uint32_t combine(std::uint32_t a, std::uint32_t b) { return scramble(spread(a) + b); }

constexpr std::uint32_t hashText(std::string_view text, std::uint32_t salt = 0) {
    for (const char letter : text) salt = combine(salt, static_cast<unsigned char>(letter));
    return salt;
}

/// A random number in [0, 1), for the particle `id` and the purpose `key`.
constexpr float random01(std::uint32_t id, std::uint32_t key) {
    return static_cast<float>(scramble(id ^ key) >> 8U) * 0x1p-24F;
}

}  // namespace mote::detail
