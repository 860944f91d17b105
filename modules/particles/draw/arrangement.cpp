#include "arrangement.h"

#include <tuple>

namespace mote::detail {

void Arrangement::clear(std::size_t capacity) {
    packed.count = layerStart_ = taken_ = placed_ = 0;
    packed.reserve(capacity);
    billboards.reserve(capacity);
    spare_.reserve(capacity);
    batches.clear();
    runs_.clear();
    blocks_.clear();
}

void Arrangement::endLoose(std::uint32_t rank) {
    taken_ = packed.count;
    runs_.push_back({taken_, rank});
}

void Arrangement::takeBlock(Batch& batch, Sort sort) {
    batch.first = static_cast<std::uint32_t>(std::exchange(taken_, packed.count));
    batch.count = static_cast<std::uint32_t>(taken_ - batch.first);
    spare_.reserve(batch.count);
    const std::uint32_t flip = sort == Sort::NewestFirst ? ~0U : 0U;
    const auto comesFirst = [flip, ids = packed.ids.data()](std::uint32_t a, std::uint32_t b) {
        return (ids[a] ^ flip) < (ids[b] ^ flip);
    };
    if (sort != Sort::None) sortByKey({packed.order.data() + batch.first, batch.count}, spare_.data(), comesFirst);
}

void Arrangement::endBlock(Batch batch, Sort sort, std::uint32_t key, std::uint32_t rank) {
    if (batch.geometry != Batch::Geometry::Trails) takeBlock(batch, sort);
    blocks_.push_back({batch, key, rank});
}

std::span<const SortItem> Arrangement::placeAlone(Sort sort) {
    Batch batch;
    takeBlock(batch, sort);
    const std::span<const SortItem> order(packed.order.data() + batch.first, batch.count);
    billboards.reserve(packed.count, placed_);
    place(batch);
    return order;
}

void Arrangement::place(Batch& batch) {
    const SortItem* order = packed.order.data() + batch.first;
    const Billboard* unsorted = packed.billboards.data();
    Billboard* target = billboards.data() + placed_;
    for (std::size_t i = 0; i < batch.count; i++) target[i] = unsorted[indexOf(order[i])];
    batch.first = static_cast<std::uint32_t>(std::exchange(placed_, placed_ + batch.count));
}

std::uint32_t Arrangement::rankOf(std::uint32_t index) const {
    return std::partition_point(runs_.begin(), runs_.end(), [index](const Run& run) { return run.end <= index; })->rank;
}

void Arrangement::endLayer(Batch::Pass pass, bool isOrderless) {
    SortItem* const order = packed.order.data();
    SortItem* next = order + layerStart_;
    SortItem* const end = runs_.empty() ? next : order + runs_.back().end;
    const auto appendLoose = [&](SortItem* until) {
        append({.pass = pass,
                .first = static_cast<std::uint32_t>(next - order),
                .count = static_cast<std::uint32_t>(until - next)});
        next = until;
    };
    billboards.reserve(packed.count, placed_);
    spare_.reserve(packed.count);
    if (isOrderless) {
        appendLoose(end);
    } else {
        sortByKey({next, end}, spare_.data(), [this, ids = packed.ids.data()](std::uint32_t a, std::uint32_t b) {
            return std::pair(rankOf(a), ids[a]) < std::pair(rankOf(b), ids[b]);
        });
    }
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
    runs_.clear();
    blocks_.clear();
    layerStart_ = packed.count;
}

void Arrangement::append(Batch batch) {
    if (batch.count == 0) return;
    if (batch.geometry != Batch::Geometry::Trails) place(batch);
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
