#include "depth_sort.h"

#include <algorithm>
#include <random>

#include "support/support.h"

using namespace mote::detail;

TEST_CASE("the sort goes by key, run and id, for any count and any crowding of keys") {
    std::mt19937 random(1);
    const auto draw = [&random] { return static_cast<std::uint32_t>(random()); };
    for (const std::uint32_t count : {0U, 1U, 95U, 97U, 5000U, 200'000U}) {
        for (const unsigned bits : {0U, 5U, 16U, 25U, 32U}) {
            constexpr std::uint32_t first = 7;
            std::vector<std::uint32_t> keys(count);
            std::vector<std::uint32_t> ids(first + count);
            // Half of them crowd into a small part of the range.
            for (std::uint32_t& key : keys)
                key = ~static_cast<std::uint32_t>(std::uint64_t{draw()} >> (32 - bits + draw() % 2 * 9));
            for (std::uint32_t i = 0; i < ids.size(); i++) ids[i] = i * 2654435761U;
            const std::vector<std::uint32_t> ends{first + count / 3, first + count / 3, first + count - count / 9};
            const Ties ties{ids.data(), bits == 16 ? std::span<const std::uint32_t>() : ends, bits == 5 ? ~0U : 0U};
            const auto placeOf = [&](std::uint32_t index) {
                return std::tuple(keys[index - first],
                                  std::upper_bound(ties.runEnds.begin(), ties.runEnds.end(), index),
                                  ids[index] ^ ties.idFlip);
            };
            for (const InstructionSet simd : {InstructionSet::best(), InstructionSet::scalar()}) {
                std::vector<SortItem> items(count + widestVector);
                std::vector<SortItem> spare(2 * count + widestVector);
                const std::array<Slice, 3> ranges{{{first, ends[0]}, {ends[1], ends[2]}, {ends[2], first + count}}};
                sortByKey(simd, {keys.data(), first, ranges}, items.data(), spare.data(), ties);
                std::size_t wrong = 0;
                for (std::size_t i = 0; i < count; i++) {
                    const bool rises = i == 0 || placeOf(indexOf(items[i - 1])) < placeOf(indexOf(items[i]));
                    wrong += rises && keyOf(items[i]) == keys.at(indexOf(items[i]) - first) ? 0U : 1U;
                }
                INFO(count, " keys of ", bits, " bits");
                CHECK_EQ(wrong, 0);
            }
        }
    }
}
