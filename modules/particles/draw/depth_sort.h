#pragma once

#include <cstdint>
#include <span>

#include "storage.h"

namespace mote::detail {

/// A sort key in the upper half, and the index of its billboard in the lower.
using SortItem = std::uint64_t;

constexpr std::uint32_t keyOf(SortItem item) { return static_cast<std::uint32_t>(item >> 32U); }
constexpr std::uint32_t indexOf(SortItem item) { return static_cast<std::uint32_t>(item); }

/// Breaks ties between equal keys: by run, which is one emitter's range of indices, and then by id.
struct Ties {
    const std::uint32_t* ids = nullptr;      ///< By index.
    std::span<const std::uint32_t> runEnds;  ///< Rising indices. Those after the last are one run.
    std::uint32_t idFlip = 0;                ///< With all bits set, the greatest id comes first.
};

/// The keys to sort, which may have gaps between them.
struct SortInput {
    const std::uint32_t* keys = nullptr;
    std::size_t firstIndex = 0;     ///< The index that `keys[0]` belongs to.
    std::span<const Slice> ranges;  ///< Rising indices. None crosses the end of a run.

    [[nodiscard]] std::span<const std::uint32_t> keysOf(Slice range) const {
        return {keys + (range.begin - firstIndex), range.end - range.begin};
    }
};

/// Fills `items` with the keys in rising order. `spare` must be twice as long as `items`.
void sortByKey(InstructionSet simd, const SortInput& input, SortItem* items, SortItem* spare, const Ties& ties);

}  // namespace mote::detail
