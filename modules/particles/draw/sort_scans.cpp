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
        hn::StoreU(hn::Compress(hn::Add(hn::Iota(BitsTag(), 0), splatBits(static_cast<std::uint32_t>(i))), isTie),
                   BitsTag(), places + found);
        found += hn::CountTrue(BitsTag(), isTie);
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
