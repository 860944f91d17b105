#pragma once

#include "depth_sort.h"

/// The passes of a sort that only read, and so can use SIMD.
namespace mote::detail {

struct KeyRange {
    std::uint32_t lowest = ~0U;
    std::uint32_t highest = 0;

    void add(KeyRange other) { *this = {std::min(lowest, other.lowest), std::max(highest, other.highest)}; }
};

KeyRange findKeyRange(InstructionSet simd, std::span<const std::uint32_t> keys);

/// Lists each index whose key isn't below the next item's, and returns how many there are. `places` must have room for
/// twice as many as there are items, and there must be at least a SIMD vector of items.
std::size_t findTies(InstructionSet simd, std::span<const SortItem> items, std::uint32_t* places);

}  // namespace mote::detail
