#include "depth_sort.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "sort_scans.h"
namespace mote::detail {
namespace {

constexpr unsigned widestDigit = 12;
/// With fewer items than this, clearing a radix sort's counters costs more than a comparison sort.
constexpr std::size_t fewestForRadix = 96;
/// More items than this, with their spare, are far larger than the second-level cache, and are split up first.
constexpr std::size_t mostAtOnce = 180'000;
constexpr unsigned splitBits = 8;

template <std::size_t Size>
using Counters = std::array<std::uint32_t, Size>;

unsigned widthOf(std::size_t number) { return static_cast<unsigned>(std::bit_width(number)); }

void toStarts(std::span<std::uint32_t> counts) {
    std::uint32_t sum = 0;
    for (std::uint32_t& count : counts) sum += std::exchange(count, sum);
}

std::uint32_t endOfRun(const Ties& ties, SortItem item) {
    const auto next = std::upper_bound(ties.runEnds.begin(), ties.runEnds.end(), indexOf(item));
    return next != ties.runEnds.end() ? *next : ~0U;
}

/// Sorts items with equal keys of one run by their ids. `room` is scratch memory for as many items, or null.
void sortByIds(InstructionSet simd, std::span<SortItem> items, const Ties& ties, SortItem* room);

/// Among equal keys, the order of the indices is already that of the runs.
void sortByComparing(InstructionSet simd, SortItem* first, SortItem* last, const Ties& ties, SortItem* room) {
    if (!std::is_sorted(first, last)) std::sort(first, last);
    while (first != last) {
        SortItem* end = first + 1;
        if (end != last && keyOf(*end) == keyOf(*first)) {
            const SortItem limit = SortItem{keyOf(*first)} << 32U | endOfRun(ties, *first);
            while (end != last && *end < limit) ++end;
            sortByIds(simd, {first, end}, ties, room);
        }
        first = end;
    }
}

/// Swaps each pair of neighbours at `places` that is out of order, without a branch, since the outcome can't be
/// predicted. Lists the places that then need another look in `next`, which has room for twice as many, and returns
/// their count.
std::size_t swapNeighbours(std::span<SortItem> items, std::span<const std::uint32_t> places, const Ties ties,
                           std::uint32_t* next) {
    constexpr std::size_t ahead = 16;
    const std::size_t last = items.size() - 1;
    std::size_t count = 0;
    for (std::size_t k = 0; k < places.size(); k++) {
        const std::uint32_t coming = places[std::min(k + ahead, places.size() - 1)];
        prefetch(ties.ids + indexOf(items[coming]));
        prefetch(ties.ids + indexOf(items[coming + 1]));
        const std::uint32_t i = places[k];
        const SortItem a = items[i];
        const SortItem b = items[i + 1];
        const bool isTie = keyOf(a) == keyOf(b) && (ties.runEnds.size() <= 1 || endOfRun(ties, a) == endOfRun(ties, b));
        const auto byId = SortItem{(ties.ids[indexOf(a)] ^ ties.idFlip) > (ties.ids[indexOf(b)] ^ ties.idFlip)};
        const SortItem swaps = (byId & SortItem{isTie}) | (SortItem{a > b} & SortItem{!isTie});
        const SortItem change = (a ^ b) & (0 - swaps);
        items[i] = a ^ change;
        items[i + 1] = b ^ change;
        next[count] = i - 1;
        count += swaps & SortItem{i > 0} & SortItem{keyOf(items[i > 0 ? i - 1 : 0]) >= keyOf(b)};
        next[count] = i + 1;
        count +=
            swaps & SortItem{i + 1 < last} & SortItem{keyOf(a) >= keyOf(items[std::min<std::size_t>(i + 2, last)])};
    }
    return count;
}

/// Scratch memory for a sort. Each of the two arrays has room for all of the sort's items.
struct Room {
    SortItem* spare;
    SortItem* forIds;  ///< Null while sorting by ids.
};

/// Finishes a sort that has ignored ties, and the lowest `shift` bits of `key - lowest`.
void settle(InstructionSet simd, std::span<SortItem> items, std::uint32_t lowest, unsigned shift, const Ties& ties,
            Room room) {
    // Nearly all items that are still out of order are in groups of two or three.
    constexpr int mostRounds = 8;
    auto* places = reinterpret_cast<std::uint32_t*>(room.spare);
    std::size_t count = findTies(simd, items, places);
    for (int round = 0; round < mostRounds && count > 0 && 3 * count <= 2 * items.size(); round++) {
        const std::size_t more = swapNeighbours(items, {places, count}, ties, places + count);
        std::copy_n(places + count, more, places);
        count = more;
    }
    if (count == 0) return;

    const auto coarse = [&](SortItem item) { return (keyOf(item) - lowest) >> shift; };
    if (!std::is_sorted(places, places + count)) std::sort(places, places + count);
    for (std::size_t k = 0, done = 0; k < count; k++) {
        std::size_t first = places[k];
        if (first < done) continue;
        for (done = first + 1; done < items.size() && coarse(items[done]) == coarse(items[first]);) done++;
        while (first > 0 && coarse(items[first - 1]) == coarse(items[first])) first--;
        sortByComparing(simd, items.data() + first, items.data() + done, ties, room.forIds);
    }
}

template <unsigned Number>
using Constant = std::integral_constant<unsigned, Number>;

/// Calls `visit(i)` for each `i` below `count`, and meanwhile prefetches as many items of `coming`.
template <class Visit>
void forEachAndPrefetch(std::size_t count, const SortItem* coming, Visit visit) {
    constexpr std::size_t perLine = cacheLineBytes / sizeof(SortItem);
    std::size_t i = 0;
    for (; i + perLine <= count; i += perLine) {
        prefetch(coming + i);
        for (std::size_t n = 0; n < perLine; n++) visit(i + n);
    }
    for (; i < count; i++) visit(i);
}

// A source is called as `source(coming, visit)`, and calls `visit(item)` for each of its items in order.

auto sourceOf(std::span<const SortItem> items) {
    return [items](const SortItem* coming, auto visit) {
        forEachAndPrefetch(items.size(), coming, [&](std::size_t i) { visit(items[i]); });
    };
}

auto sourceOf(const SortInput& input) {
    return [&input](const SortItem* coming, auto visit) {
        for (const Slice range : input.ranges) {
            const std::span<const std::uint32_t> keys = input.keysOf(range);
            forEachAndPrefetch(keys.size(), coming, [&](std::size_t i) {
                visit(SortItem{keys[i]} << 32U | static_cast<std::uint32_t>(range.begin + i));
            });
            coming += keys.size();
        }
    };
}

/// Two stable radix passes, over the bits of `key - lowest` from `shift` on.
template <class Source, class Shift, class Digit>
void sortTwoDigits(std::span<SortItem> items, Source source, std::uint32_t lowest, Shift shift, Digit digit,
                   SortItem* spare) {
    const std::uint32_t mask = (1U << digit) - 1;
    const auto coarse = [lowest, shift](SortItem item) { return (keyOf(item) - lowest) >> shift; };
    Counters<1U << widestDigit> low;
    Counters<1U << widestDigit> high;
    std::fill_n(low.begin(), mask + 1, 0);
    std::fill_n(high.begin(), mask + 1, 0);
    source(spare, [&](SortItem item) {
        const std::uint32_t key = coarse(item);
        low[key & mask]++;
        high[key >> digit]++;
    });
    toStarts(std::span(low).first(mask + 1));
    toStarts(std::span(high).first(mask + 1));
    source(items.data(), [&](SortItem item) { spare[low[coarse(item) & mask]++] = item; });
    for (const SortItem item : std::span(spare, items.size())) items[high[coarse(item) >> digit]++] = item;
}

/// Each `key - lowest` fits into `bits` bits. The source may read from `items`.
template <class Source>
void sortInCache(InstructionSet simd, std::span<SortItem> items, Source source, std::uint32_t lowest, unsigned bits,
                 Room room, const Ties& ties) {
    const std::size_t count = items.size();
    if (count < fewestForRadix) {
        SortItem* next = items.data();
        source(next, [&next](SortItem item) { *next++ = item; });
        return sortByComparing(simd, items.data(), next, ties, room.forIds);
    }
    const unsigned digit = std::min({widestDigit, (bits + 1) / 2, widthOf(count) - 1});
    const unsigned shift = bits - std::min(bits, 2 * digit);
    if (digit == widestDigit && shift == 0) {
        sortTwoDigits(items, source, lowest, Constant<0>(), Constant<widestDigit>(), room.spare);
    } else if (digit == widestDigit) {
        sortTwoDigits(items, source, lowest, shift, Constant<widestDigit>(), room.spare);
    } else {
        sortTwoDigits(items, source, lowest, shift, digit, room.spare);
    }
    settle(simd, items, lowest, shift, ties, room);
}

unsigned widthOf(KeyRange range) { return std::max(widthOf(range.highest - range.lowest), 1U); }

void sortByIds(InstructionSet simd, std::span<SortItem> items, const Ties& ties, SortItem* room) {
    const auto idOf = [&ties](SortItem item) { return ties.ids[indexOf(item)] ^ ties.idFlip; };
    if (room == nullptr || items.size() < fewestForRadix)
        return std::sort(items.begin(), items.end(), [&idOf](SortItem a, SortItem b) { return idOf(a) < idOf(b); });
    // In a 2D game, all of an emitter's particles are tied. Their ids stand in for the key while they are sorted.
    const SortItem key = SortItem{keyOf(items.front())} << 32U;
    KeyRange range;
    for (SortItem& item : items) {
        range.add({idOf(item), idOf(item)});
        item = SortItem{idOf(item)} << 32U | indexOf(item);
    }
    sortInCache(simd, items, sourceOf(items), range.lowest, widthOf(range), {room, nullptr}, ties);
    for (SortItem& item : items) item = key | indexOf(item);
}

/// Among very many items, most keys are tied, and looking up their ids misses the cache. So the bits that splitting
/// takes off a key are filled with a *hint*: a number that never falls as the run, or the id within the run, rises.
/// Calls `visit(index, hint)` by rising index.
template <class Visit>
void forEachTieHint(InstructionSet simd, std::span<const Slice> ranges, std::size_t count, const Ties& ties,
                    Visit visit) {
    const std::uint32_t* ids = ties.ids;
    const std::uint32_t flip = ties.idFlip;
    for (std::size_t done = 0; !ranges.empty();) {
        const std::uint64_t base = std::uint64_t{~0U} * done / count;
        const std::uint32_t end = endOfRun(ties, ranges.front().begin);
        KeyRange spanned;
        std::size_t inRun = 0;
        for (; inRun < ranges.size() && ranges[inRun].begin < end; inRun++) {
            spanned.add(findKeyRange(simd, {ids + ranges[inRun].begin, ids + ranges[inRun].end}));
            done += ranges[inRun].end - ranges[inRun].begin;
        }
        const std::uint32_t least = std::min(spanned.lowest ^ flip, spanned.highest ^ flip);
        const std::uint64_t share = std::uint64_t{~0U} * done / count - base;
        const std::uint64_t slope = (share << 32U) / (std::uint64_t{spanned.highest - spanned.lowest} + 1);
        for (const Slice range : ranges.first(inRun)) {
            for (std::size_t index = range.begin; index < range.end; index++)
                visit(index, static_cast<std::uint32_t>(base + (((ids[index] ^ flip) - least) * slope >> 32U)));
        }
        ranges = ranges.subspan(inRun);
    }
}

}  // namespace

void sortByKey(InstructionSet simd, const SortInput& input, SortItem* items, SortItem* spare, const Ties& ties) {
    KeyRange range;
    std::size_t count = 0;
    for (const Slice some : input.ranges) {
        range.add(findKeyRange(simd, input.keysOf(some)));
        count += some.end - some.begin;
    }
    if (count == 0) return;
    const std::uint32_t lowest = range.lowest;
    const unsigned bits = widthOf(range);
    const Room room{spare, spare + count};
    if (count <= mostAtOnce) return sortInCache(simd, {items, count}, sourceOf(input), lowest, bits, room, ties);

    const unsigned rest = bits - std::min(bits - 1, splitBits);
    const unsigned freed = 32 - rest;
    Counters<1U << splitBits> ends{};
    for (const Slice some : input.ranges) {
        for (const std::uint32_t key : input.keysOf(some)) ends[(key - lowest) >> rest]++;
    }
    toStarts(ends);
    forEachTieHint(
        simd, input.ranges, count, ties,
        [&, keys = input.keys, first = input.firstIndex, lowest, rest, freed](std::size_t index, std::uint32_t hint) {
            const std::uint32_t key = keys[index - first] - lowest;
            SortItem* place = items + ends[key >> rest]++;
            *place = SortItem{key << freed | hint >> rest} << 32U | index;
            prefetch(place + cacheLineBytes / sizeof(SortItem));
        });
    for (std::uint32_t part = 0, first = 0; part < ends.size(); first = ends[part++]) {
        const std::span<SortItem> some(items + first, items + ends[part]);
        sortInCache(simd, some, sourceOf(some), 0, 32, room, ties);
        const std::uint32_t base = lowest + (part << rest);
        for (SortItem& item : some) item = SortItem{base + (keyOf(item) >> freed)} << 32U | indexOf(item);
    }
}

}  // namespace mote::detail
