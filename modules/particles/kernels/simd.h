#pragma once

#include <cstddef>
#include <string_view>

namespace mote::detail {

/// The particles that go through all of an emitter's affectors together, while they are in the first-level cache.
inline constexpr std::size_t blockSize = 256;
/// Kernels work in whole vectors, so every array has this many spare items at its end.
inline constexpr std::size_t widestVector = 16;

inline constexpr std::size_t cacheLineBytes = 64;

/// Prefetches memory that will be needed soon.
inline void prefetch([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t bytes = 1) {
#ifdef __GNUC__
    for (std::size_t at = 0; at < bytes; at += cacheLineBytes) __builtin_prefetch(static_cast<const char*>(first) + at);
    // GCC drops a call to a function that does nothing but prefetch, unless it seems to have an effect.
    asm volatile("");
#endif
}

/// Which build of the kernels to run. Each world has its own, where Highway's usual choice is one for the process.
struct InstructionSet {
    std::size_t index = 0;
    std::string_view name{};

    static InstructionSet best();
    static InstructionSet scalar();

    /// Picks this build's kernel from a table that `HWY_EXPORT` made. With only one build, the table has one entry.
    template <class Kernel, std::size_t Size>
    Kernel pick(const Kernel (&table)[Size]) const {  // NOLINT(modernize-avoid-c-arrays): Highway's type.
        return table[Size == 1 ? 0 : index];
    }
};

}  // namespace mote::detail

/// The build of an exported kernel for a `BlockContext`.
#define MOTE_KERNEL(context, name) (context).simd.pick(HWY_DISPATCH_TABLE(name))
