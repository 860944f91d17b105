#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

namespace mote::detail {

/// An order key in the upper half, and the index of what it belongs to in the lower.
using SortItem = std::uint64_t;

constexpr std::uint32_t keyOf(SortItem item) { return static_cast<std::uint32_t>(item >> 32U); }
constexpr std::uint32_t indexOf(SortItem item) { return static_cast<std::uint32_t>(item); }

/// Sorts by the whole key, and equal keys by `comesFirst(index, index)`. `spare` is as long as `items`.
///
/// Two radix passes order the top 22 bits of the span that the keys cover. That leaves few and short runs, which
/// comparisons then settle.
template <class Tiebreak>
void sortByKey(std::span<SortItem> items, SortItem* spare, Tiebreak comesFirst) {
    const auto precedes = [&comesFirst](SortItem a, SortItem b) {
        return keyOf(a) != keyOf(b) ? a < b : comesFirst(indexOf(a), indexOf(b));
    };
    constexpr std::size_t fewest = 256;  // Below this, clearing the counters costs more than comparing.
    if (items.size() < fewest) return std::sort(items.begin(), items.end(), precedes);

    constexpr unsigned digitBits = 11;
    constexpr std::uint32_t digitMask = (1U << digitBits) - 1;
    std::uint32_t lowest = ~0U;
    std::uint32_t highest = 0;
    for (const SortItem item : items) {
        lowest = std::min(lowest, keyOf(item));
        highest = std::max(highest, keyOf(item));
    }
    const unsigned shift =
        std::max(static_cast<unsigned>(std::bit_width(highest - lowest)), 2 * digitBits) - 2 * digitBits;
    const auto coarse = [lowest, shift](SortItem item) { return (keyOf(item) - lowest) >> shift; };

    std::array<std::array<std::uint32_t, digitMask + 1>, 2> starts{};
    for (const SortItem item : items) {
        starts[0][coarse(item) & digitMask]++;
        starts[1][coarse(item) >> digitBits]++;
    }
    for (auto& pass : starts) {
        std::uint32_t sum = 0;
        for (std::uint32_t& start : pass) sum += std::exchange(start, sum);
    }
    for (const SortItem item : items) spare[starts[0][coarse(item) & digitMask]++] = item;
    for (const SortItem item : std::span(spare, items.size())) items[starts[1][coarse(item) >> digitBits]++] = item;

    for (auto first = items.begin(); first != items.end();) {
        auto last = first + 1;
        while (last != items.end() && coarse(*last) == coarse(*first)) ++last;
        if (last - first > 1) std::sort(first, last, precedes);
        first = last;
    }
}

}  // namespace mote::detail
