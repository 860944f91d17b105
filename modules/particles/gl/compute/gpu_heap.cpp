#include "gpu_heap.h"

#include <algorithm>

namespace mote::detail {
namespace {

constexpr std::size_t smallestBuffer = std::size_t{256} << 10U;
constexpr std::size_t largestSharedBuffer = std::size_t{256} << 20U;
constexpr std::size_t largestSharedRange = std::size_t{8} << 20U;

}  // namespace

GpuHeap::Range::~Range() {
    if (block_ != nullptr) heap_->giveBack(*block_, bytes_);
}

void GpuHeap::Range::swap(Range& other) noexcept {
    std::swap(heap_, other.heap_);
    std::swap(block_, other.block_);
    std::swap(bytes_, other.bytes_);
}

GpuHeap::Range GpuHeap::takeFrom(Block& block, std::size_t bytes) {
    Range range;
    const auto gap = std::find_if(block.gaps.begin(), block.gaps.end(),
                                  [bytes](Slice each) { return each.end - each.begin >= bytes; });
    if (gap == block.gaps.end()) return range;
    range.heap_ = this;
    range.block_ = &block;
    range.bytes_ = {gap->begin, gap->begin + bytes};
    gap->begin += bytes;
    if (gap->begin == gap->end) block.gaps.erase(gap);
    return range;
}

GpuHeap::Range GpuHeap::take(std::size_t bytes) {
    if (bytes == 0) return {};
    const std::size_t limit = std::min(context_.limits.storageBytes, largestSharedBuffer) / 16 * 16;
    const bool isShared = bytes <= std::min(largestSharedRange, limit / 4);
    for (Block& block : blocks_) {
        if (!isShared || !block.isShared) continue;
        if (Range range = takeFrom(block, bytes); range.size() > 0) return range;
        const std::size_t size = block.store.size();
        if (size + bytes > limit) continue;
        block.store.reserve(std::min(2 * size + bytes, limit), 0, size);
        addGap(block, {size, block.store.size()});
        return takeFrom(block, bytes);
    }
    gl::Store store(context_);
    store.resize(isShared ? std::max(bytes, std::min(smallestBuffer, limit)) : bytes);
    const Slice all{0, store.size()};
    return takeFrom(blocks_.emplace_back(Block{std::move(store), isShared, {all}}), bytes);
}

void GpuHeap::addGap(Block& block, Slice bytes) {
    std::vector<Slice>& gaps = block.gaps;
    auto next = std::partition_point(gaps.begin(), gaps.end(), [bytes](Slice gap) { return gap.begin < bytes.begin; });
    if (next != gaps.end() && next->begin == bytes.end) {
        bytes.end = next->end;
        next = gaps.erase(next);
    }
    if (next != gaps.begin() && std::prev(next)->end == bytes.begin) {
        std::prev(next)->end = bytes.end;
    } else {
        gaps.insert(next, bytes);
    }
}

void GpuHeap::giveBack(Block& block, Slice bytes) {
    addGap(block, bytes);
    if (block.gaps.front().end - block.gaps.front().begin == block.store.size())
        blocks_.remove_if([&block](const Block& each) { return &each == &block; });
}

}  // namespace mote::detail
