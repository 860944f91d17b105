#include "arrangement.h"

#include <cstring>

namespace mote::detail {

void Arrangement::clear(InstructionSet simd, std::size_t capacity, std::size_t parts) {
    simd_ = simd;
    packed.count = packed.layerStart = taken_ = placed_ = 0;
    batches.clear();
    runEnds_.clear();
    runRanks_.clear();
    blocks_.clear();
    reserve(capacity, parts);
}

void Arrangement::reserve(std::size_t capacity, std::size_t parts) {
    packed.reserve(capacity);
    keepRoom(batches, 2 * parts);  // A block also splits the loose ones' batch.
    keepRoom(runEnds_, parts);
    keepRoom(runRanks_, parts);
    keepRoom(blocks_, parts);
}

void Arrangement::endLoose(std::uint32_t rank) {
    taken_ = packed.count;
    runEnds_.push_back(static_cast<std::uint32_t>(taken_));
    runRanks_.push_back(rank);
}

void Arrangement::endBlock(Batch batch, Sort sort, std::uint32_t key, std::uint32_t rank) {
    if (batch.geometry != Batch::Geometry::Trails) {
        batch.first = static_cast<std::uint32_t>(std::exchange(taken_, packed.count));
        batch.count = static_cast<std::uint32_t>(taken_ - batch.first);
    }
    blocks_.push_back({batch, sort, key, rank});
}

SortItem* Arrangement::quarter(std::size_t which) const {
    static_assert(sizeof(Billboard) == 4 * sizeof(SortItem));
    return reinterpret_cast<SortItem*>(packed.keyAt(packed.layerStart)) + which * (packed.count - packed.layerStart);
}

void Arrangement::order(Slice range, Sort sort, std::span<const std::uint32_t> runEnds) const {
    const std::span<const std::uint32_t> keys(packed.keyAt(range.begin), range.end - range.begin);
    SortItem* items = quarter(3) + (range.begin - packed.layerStart);
    const Ties ties{packed.ids.data(), runEnds, sort == Sort::NewestFirst ? ~0U : 0U};
    if (sort != Sort::None)
        return sortByKey(simd_, keys, static_cast<std::uint32_t>(range.begin), items, quarter(1), ties);
    for (std::size_t i = 0; i < keys.size(); i++) items[i] = SortItem{keys[i]} << 32U | (range.begin + i);
}

void Arrangement::gather() {
    constexpr std::size_t ahead = 32;
    const std::size_t count = packed.count - packed.layerStart;
    const SortItem* items = quarter(3);
    const Billboard* unsorted = packed.billboards.data();
    Billboard* target = packed.sorted.data() + packed.layerStart;
    const auto move = [=](std::size_t i) { std::memcpy(target + i, unsorted + indexOf(items[i]), sizeof(Billboard)); };
    std::size_t i = 0;
    for (; i + ahead + 2 <= count; i += 2) {
        prefetch(unsorted + indexOf(items[i + ahead]));
        prefetch(unsorted + indexOf(items[i + ahead + 1]));
        prefetch(target + i + ahead);
        move(i);
        move(i + 1);
    }
    for (; i < count; i++) move(i);
    packed.layerStart = taken_ = placed_ = packed.count;
}

void Arrangement::placeAlone(Sort sort, std::vector<std::uint32_t>& keys) {
    order({packed.layerStart, packed.count}, sort);
    for (const SortItem item : std::span(quarter(3), packed.count - packed.layerStart)) keys.push_back(keyOf(item));
    gather();
}

std::uint32_t Arrangement::rankOf(std::uint32_t index) const {
    return runRanks_[static_cast<std::size_t>(std::upper_bound(runEnds_.begin(), runEnds_.end(), index) -
                                              runEnds_.begin())];
}

void Arrangement::endLayer(Batch::Pass pass, bool isOrderless) {
    const std::size_t start = packed.layerStart;
    const Slice loose{start, runEnds_.empty() ? start : runEnds_.back()};
    order(loose, isOrderless ? Sort::None : Sort::Depth, runEnds_);
    for (const Block& block : blocks_) {
        if (block.batch.geometry != Batch::Geometry::Trails)
            order({block.batch.first, block.batch.first + block.batch.count}, block.sort);
    }

    SortItem* const items = quarter(3);
    SortItem* next = items;
    SortItem* const end = items + (loose.end - start);
    const auto appendLoose = [&](SortItem* until) {
        append({.pass = pass,
                .first = static_cast<std::uint32_t>(start + static_cast<std::size_t>(next - items)),
                .count = static_cast<std::uint32_t>(until - next)});
        next = until;
    };
    if (isOrderless) appendLoose(end);
    // Where order can't matter, plain quads come first, and so stay in one batch.
    const auto placeOf = [isOrderless](const Block& block) {
        const bool isApart = block.batch.geometry == Batch::Geometry::Trails || block.batch.render != nullptr;
        return std::pair(isOrderless ? std::uint32_t{isApart} : block.key, block.rank);
    };
    std::sort(blocks_.begin(), blocks_.end(), [&](const Block& a, const Block& b) { return placeOf(a) < placeOf(b); });
    for (const Block& block : blocks_) {
        appendLoose(std::partition_point(
            next, end, [&](SortItem item) { return std::pair(keyOf(item), rankOf(indexOf(item))) < placeOf(block); }));
        append(block.batch);
    }
    appendLoose(end);
    if (!blocks_.empty()) std::copy_n(quarter(1), packed.count - start, items);
    gather();
    runEnds_.clear();
    runRanks_.clear();
    blocks_.clear();
}

void Arrangement::append(Batch batch) {
    if (batch.count == 0) return;
    if (batch.geometry != Batch::Geometry::Trails) {
        const std::size_t start = packed.layerStart;
        if (!blocks_.empty())
            std::copy_n(quarter(3) + (batch.first - start), batch.count, quarter(1) + (placed_ - start));
        batch.first = static_cast<std::uint32_t>(std::exchange(placed_, placed_ + batch.count));
    }
    const auto continues = [&batch](const Batch& last) {
        return last.pass == batch.pass && last.geometry == batch.geometry && last.render == batch.render &&
               last.first + last.count == batch.first && (batch.render == nullptr || !batch.render->material);
    };
    if (!batches.empty() && continues(batches.back())) {
        batches.back().count += batch.count;
    } else {
        batches.push_back(batch);
    }
}

}  // namespace mote::detail
