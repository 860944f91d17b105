#include "arrangement.h"

#include <cstring>
#include <tuple>

namespace mote::detail {
namespace {

/// The most billboards in one job of `gather`.
constexpr std::size_t mostPerCopy = 4096;

constexpr std::size_t itemsPerBillboard = sizeof(Billboard) / sizeof(SortItem);
static_assert(itemsPerBillboard == 4, "A layer's range holds its keys, twice its items to spare, and its items.");

void gatherItems(const SortItem* items, std::size_t count, const Billboard* unsorted, Billboard* target) {
    constexpr std::size_t ahead = 32;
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
}

}  // namespace

void Arrangement::reserve(std::size_t billboards, std::size_t parts) {
    packed.reserve(billboards);
    items_.reserve(billboards);
    keepRoom(batches, 2 * parts);  // A block also splits the batch of the loose particles.
    keepRoom(layers_, parts);
    keepRoom(groups_, 2 * parts);
    keepRoom(blocks_, parts);
    keepRoom(ranges_, parts);
    keepRoom(runEnds_, parts);
    keepRoom(runRanks_, parts);
    keepRoom(copies_, 2 * parts + billboards / mostPerCopy);
}

void Arrangement::clear(InstructionSet simd, bool isShared) {
    simd_ = simd;
    isShared_ = isShared;
    grouped_ = placed_ = 0;
    batches.clear();
    layers_.clear();
    groups_.clear();
    blocks_.clear();
    ranges_.clear();
    runEnds_.clear();
    runRanks_.clear();
    copies_.clear();
}

void Arrangement::beginLayer(const Batch& plain, Slice range) {
    layers_.push_back(
        {plain, range, {blocks_.size(), blocks_.size()}, {runEnds_.size(), runEnds_.size()}, groups_.size()});
    groups_.push_back({layers_.size() - 1, {grouped_, grouped_}});
}

void Arrangement::addRange(Slice range) {
    if (range.end > range.begin) ranges_.push_back(range);
}

void Arrangement::endLoose(std::uint32_t rank) {
    if (grouped_ == ranges_.size()) return;
    Layer& layer = layers_.back();
    MOTE_ASSERT(layer.looseGroup + 1 == groups_.size());
    for (; grouped_ < ranges_.size(); grouped_++) layer.count += ranges_[grouped_].end - ranges_[grouped_].begin;
    groups_.back().ranges.end = grouped_;
    groups_.back().count = layer.count;
    runEnds_.push_back(static_cast<std::uint32_t>(ranges_.back().end));
    runRanks_.push_back(rank);
    layer.runs.end++;
}

std::size_t Arrangement::endGroup(Sort order) {
    Layer& layer = layers_.back();
    Group group{layers_.size() - 1, {grouped_, ranges_.size()}, layer.count, 0, order};
    for (; grouped_ < ranges_.size(); grouped_++) group.count += ranges_[grouped_].end - ranges_[grouped_].begin;
    layer.count += group.count;
    groups_.push_back(group);
    return groups_.size() - 1;
}

void Arrangement::endBlock(Block block) {
    if (block.batch.geometry != Batch::Geometry::Trails) block.group = static_cast<std::uint32_t>(endGroup(block.sort));
    blocks_.push_back(block);
    layers_.back().blocks.end++;
}

void Arrangement::endLayer(bool isOrderless) {
    Layer& layer = layers_.back();
    layer.isOrderless = isOrderless;
    // A gather in a single sweep reads each item before a billboard overwrites it, so the two can share memory.
    layer.sortsInPlace = !isShared_ && layer.looseGroup + 1 == groups_.size();
    const std::span<Block> own(blocks_.data() + layer.blocks.begin, blocks_.data() + layer.blocks.end);
    // Where order can't matter, blocks that can share a batch go side by side: plain quads, trails, and each mesh.
    const auto kindOf = [](const Block& block) -> std::uint32_t {
        if (block.batch.render != nullptr) return 2 + block.style;
        return block.batch.geometry == Batch::Geometry::Trails ? 1 : 0;
    };
    const auto isFree = [&layer](const Block& block) {
        return layer.isOrderless ||
               (layer.plain.pass == Batch::Pass::Opaque && block.batch.geometry == Batch::Geometry::Meshes);
    };
    for (Block& block : own) block.key = isFree(block) ? 0 : block.key;
    const auto placeOf = [&](const Block& block) {
        return std::tuple(block.key, isFree(block) ? kindOf(block) : ~0U, block.rank);
    };
    std::sort(own.begin(), own.end(), [&](const Block& a, const Block& b) { return placeOf(a) < placeOf(b); });
}

SortItem* Arrangement::itemsOf(const Group& group) const {
    const Layer& layer = layers_[group.layer];
    if (!layer.sortsInPlace) return items_.data() + layer.range.begin + group.offset;
    return reinterpret_cast<SortItem*>(packed.keysOf(layer.range)) + 3 * (layer.range.end - layer.range.begin);
}

void Arrangement::sort(std::size_t index) const {
    const Group& group = groups_[index];
    const Layer& layer = layers_[group.layer];
    if (layer.isOrderless || group.count == 0) return;
    const SortInput input{packed.keysOf(layer.range),
                          layer.range.begin,
                          {ranges_.data() + group.ranges.begin, ranges_.data() + group.ranges.end}};
    SortItem* items = itemsOf(group);
    if (group.sort == Sort::None) {
        for (const Slice range : input.ranges) {
            for (std::size_t i = range.begin; const std::uint32_t key : input.keysOf(range))
                *items++ = SortItem{key} << 32U | i++;
        }
        return;
    }
    SortItem* spare = reinterpret_cast<SortItem*>(packed.keysOf(layer.range)) + (layer.range.end - layer.range.begin) +
                      2 * group.offset;
    const std::span<const std::uint32_t> runEnds(runEnds_.data() + layer.runs.begin, runEnds_.data() + layer.runs.end);
    sortByKey(simd_, input, items, spare,
              {packed.ids.data(), index == layer.looseGroup ? runEnds : runEnds.first(0),
               group.sort == Sort::NewestFirst ? ~0U : 0U});
}

std::uint32_t Arrangement::rankOf(const Layer& layer, std::uint32_t index) const {
    const std::uint32_t* found =
        std::upper_bound(runEnds_.data() + layer.runs.begin, runEnds_.data() + layer.runs.end, index);
    return runRanks_[static_cast<std::size_t>(found - runEnds_.data())];
}

void Arrangement::addCopy(Copy copy) {
    copy.target = std::exchange(placed_, placed_ + copy.count);
    if (Copy* last = copies_.empty() ? nullptr : &copies_.back();
        last != nullptr && last->items == copy.items && last->first + last->count == copy.first) {
        copy = {last->items, last->first, last->count + copy.count, last->target};
        copies_.pop_back();
    }
    for (std::size_t done = 0; done < copy.count; done += mostPerCopy)
        copies_.push_back(
            {copy.items, copy.first + done, std::min(mostPerCopy, copy.count - done), copy.target + done});
}

void Arrangement::place(const Group& group, std::size_t first, std::size_t count, Batch batch) {
    if (count == 0) return;
    batch.first = static_cast<std::uint32_t>(placed_);
    batch.count = static_cast<std::uint32_t>(count);
    append(batch);
    if (!layers_[group.layer].isOrderless) return addCopy({itemsOf(group), first, count});
    for (std::size_t i = group.ranges.begin; i < group.ranges.end; i++)
        addCopy({nullptr, ranges_[i].begin, ranges_[i].end - ranges_[i].begin});
}

void Arrangement::cut() {
    for (const Layer& layer : layers_) {
        const Group& loose = groups_[layer.looseGroup];
        const SortItem* const items = itemsOf(loose);
        std::size_t done = 0;
        const auto placeLoose = [&](std::size_t until) {
            place(loose, done, until - done, layer.plain);
            done = until;
        };
        if (layer.isOrderless) placeLoose(loose.count);
        for (std::size_t i = layer.blocks.begin; i < layer.blocks.end; i++) {
            const Block& block = blocks_[i];
            const auto comesBefore = [&](SortItem item) {
                return keyOf(item) != block.key ? keyOf(item) < block.key : rankOf(layer, indexOf(item)) < block.rank;
            };
            placeLoose(
                static_cast<std::size_t>(std::partition_point(items + done, items + loose.count, comesBefore) - items));
            if (block.batch.geometry == Batch::Geometry::Trails) {
                append(block.batch);
            } else {
                place(groups_[block.group], 0, groups_[block.group].count, block.batch);
            }
        }
        placeLoose(loose.count);
    }
}

void Arrangement::append(const Batch& batch) {
    const auto continues = [&batch](const Batch& last) {
        return last.pass == batch.pass && last.isHalfResolution == batch.isHalfResolution &&
               last.geometry == batch.geometry && last.render == batch.render && last.smoothing == batch.smoothing &&
               last.first + last.count == batch.first && batch.material() == nullptr;
    };
    if (!batches.empty() && continues(batches.back())) {
        batches.back().count += batch.count;
    } else {
        batches.push_back(batch);
    }
}

void Arrangement::placeAlone(Sort order, std::vector<std::uint32_t>& keys) {
    const std::size_t index = endGroup(order);
    sort(index);
    const std::span<const SortItem> items(itemsOf(groups_[index]), groups_[index].count);
    for (const SortItem item : items) keys.push_back(keyOf(item));
    addCopy({items.data(), 0, items.size()});
}

void Arrangement::gather(Workers& workers) const {
    const auto run = [this](const Copy& copy) {
        Billboard* target = packed.sorted.data() + copy.target;
        if (copy.items != nullptr)
            return gatherItems(copy.items + copy.first, copy.count, packed.billboards.data(), target);
        std::memcpy(target, packed.billboards.data() + copy.first, copy.count * sizeof(Billboard));
    };
    workers.forEach(
        copies_.size(), [&](const Workspace&, std::size_t i) { run(copies_[i]); }, placed_ > mostPerCopy);
}

}  // namespace mote::detail
