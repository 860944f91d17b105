#include "sort_scans.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sort_scans.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

KeyRange keyRangeKernel(const std::uint32_t* keys, std::size_t count) {
    Bits lowest = splatBits(~0U);
    Bits highest = splatBits(0);
    std::size_t i = 0;
    for (; i + lanes <= count; i += lanes) {
        lowest = hn::Min(lowest, hn::LoadU(BitsTag(), keys + i));
        highest = hn::Max(highest, hn::LoadU(BitsTag(), keys + i));
    }
    KeyRange range{hn::GetLane(hn::MinOfLanes(BitsTag(), lowest)), hn::GetLane(hn::MaxOfLanes(BitsTag(), highest))};
    for (; i < count; i++) range = {std::min(range.lowest, keys[i]), std::max(range.highest, keys[i])};
    return range;
}

/// For each byte, the positions of its set bits.
[[maybe_unused]] constexpr auto setBitsOf = [] {
    std::array<std::array<std::uint32_t, 8>, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); byte++) {
        for (std::uint32_t bit = 0, count = 0; bit < 8; bit++) {
            if ((byte >> bit & 1U) != 0) table[byte][count++] = bit;
        }
    }
    return table;
}();

std::size_t tiesKernel(const SortItem* items, std::size_t count, std::uint32_t* places) {
    std::size_t found = 0;
    std::size_t i = 0;
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
    static_assert(std::endian::native == std::endian::little);
    const auto keysAt = [items](std::size_t first) HWY_ATTR {
        const auto* halves = reinterpret_cast<const std::uint32_t*>(items + first);
        return hn::ConcatOdd(BitsTag(), hn::LoadU(BitsTag(), halves + lanes), hn::LoadU(BitsTag(), halves));
    };
    for (; i + lanes < count; i += lanes) {
        const Bits keys = keysAt(i);
        const auto isTie = hn::Eq(hn::Max(keys, keysAt(i + 1)), keys);
        // Highway's `Compress` would copy its table to the stack in each call.
        const std::uint64_t bits = bitsOf(hn::RebindMask(FloatTag(), isTie), 0, lanes);
        for (std::size_t lane = 0; lane < lanes; lane += 8) {
            const auto byte = static_cast<std::uint8_t>(bits >> lane);
            const std::array<std::uint32_t, 8> set = setBitsOf[byte];
            const auto first = static_cast<std::uint32_t>(i + lane);
            for (std::size_t k = 0; k < set.size(); k++) places[found + k] = first + set[k];
            found += static_cast<std::size_t>(std::popcount(byte));
        }
    }
#endif
    for (; i + 1 < count; i++) {
        places[found] = static_cast<std::uint32_t>(i);
        found += keyOf(items[i]) >= keyOf(items[i + 1]) ? 1U : 0U;
    }
    return found;
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(keyRangeKernel);
HWY_EXPORT(tiesKernel);

detail::KeyRange detail::findKeyRange(InstructionSet simd, std::span<const std::uint32_t> keys) {
    return simd.pick(HWY_DISPATCH_TABLE(keyRangeKernel))(keys.data(), keys.size());
}

std::size_t detail::findTies(InstructionSet simd, std::span<const SortItem> items, std::uint32_t* places) {
    return simd.pick(HWY_DISPATCH_TABLE(tiesKernel))(items.data(), items.size(), places);
}

}  // namespace mote
#endif
