#pragma once

#include <algorithm>
#include <atomic>
#include <memory_resource>
#include <span>
#include <vector>

#include "channels.h"
#include "prefetcher.h"
#include "trail_history.h"

namespace mote::detail {

/// A range of a list's items.
struct Slice {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// The particles that a full page holds. Its arrays are long enough for the processor's own prefetcher.
inline constexpr std::size_t pageSize = 16 * blockSize;

/// The trail ring buffers (*rings*) of this many neighbouring particles are one allocation. Rings are most of what a
/// particle with a trail takes, so small allocations that never move keep the heap from fragmenting.
inline constexpr std::size_t ringsPerGroup = 32;

/// The particles of one instance of an emitter, in pages from the world's heap.
///
/// A page has an array for each channel, then the head of each particle's trail, and then a pointer to each group of
/// rings, which is null until the group has particles. Particles fill the slots from 0 without gaps. Up to `pageSize`
/// of them share one page that grows and shrinks with their number; more take full pages, which come and go one by one.
/// Kernels work in whole vectors, so the arrays' spare items hold numbers too.
class Storage {
public:
    explicit Storage(std::pmr::memory_resource* memory) : laterPages_(memory) {}
    Storage(const Storage&) = delete;
    /// Copies the particles into pages from this storage's own memory.
    Storage& operator=(const Storage& other);
    Storage(Storage&& other) noexcept : Storage(other.memory()) { swap(other); }
    /// Both storages must have the same memory.
    Storage& operator=(Storage&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Storage() { clear(); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    [[nodiscard]] ChannelMask channels() const { return mask_; }
    [[nodiscard]] bool has(unsigned channel) const { return (mask_ & maskOf(channel)) != 0; }
    [[nodiscard]] std::size_t channelCount() const { return channelCount_; }
    /// The length of each particle's ring of trail points: 0 without a trail. Rings start short, since most trails have
    /// far fewer points than they may.
    [[nodiscard]] std::size_t trailPoints() const { return trailPoints_; }
    /// The size of all pages and rings.
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] std::pmr::memory_resource* memory() const { return laterPages_.get_allocator().resource(); }

    /// The channels from `slot` to the end of its page.
    [[nodiscard]] ChannelTable from(std::size_t slot) const { return {pageOf(slot) + slot % pageSize, stride_, mask_}; }
    [[nodiscard]] float& at(unsigned channel, std::size_t slot) const { return *from(slot)[channel]; }
    /// The trails from one slot to the end of its page.
    struct Trails {
        TrailHead* heads;
        TrailPlace** groups;  ///< Of the whole page.
        std::size_t first;    ///< The slot of `heads` within the page.
        std::size_t length;

        TrailHistory operator[](std::size_t i) const {
            const std::size_t slot = first + i;
            return {heads[i], {groups[slot / ringsPerGroup] + slot % ringsPerGroup * length, length}};
        }
    };
    [[nodiscard]] Trails trailsFrom(std::size_t slot) const {
        auto* heads = reinterpret_cast<TrailHead*>(pageOf(slot) + channelCount() * stride_);
        return {heads + slot % pageSize, reinterpret_cast<TrailPlace**>(heads + slotsPerPage()), slot % pageSize,
                trailPoints_};
    }
    [[nodiscard]] TrailHistory trail(std::size_t slot) const { return trailsFrom(slot)[0]; }

    /// Calls `visit(channels, count, firstSlot)` for each page that has particles.
    template <class Visit>
    void forEachPage(Visit visit) const {
        for (std::size_t first = 0; first < size_; first += pageSize)
            visit(from(first), std::min(pageSize, size_ - first), first);
    }

    /// Queues these channels of the block that starts at `slot` in `prefetcher`, if the block has particles.
    void aim(Prefetcher& prefetcher, std::size_t slot, ChannelMask channels = ~ChannelMask{0}) const {
        if (slot < size_) prefetcher.aimAt(from(slot), std::min(size_ - slot, blockSize), channels);
    }

    /// Prefetches these channels of the block that starts at `slot`, all at once.
    void prefetchBlock(std::size_t slot, ChannelMask channels = ~ChannelMask{0}) const {
        Prefetcher prefetcher;
        aim(prefetcher, slot, channels);
        prefetcher.fetchRest();
    }

    /// Prefetches the start of the channels that every tick reads.
    void prefetchFirstLines() const {
        for (std::size_t i = 0; i <= Id; i++) prefetch(firstPage_ + i * stride_);
    }

    /// Prefetches all channels of one slot.
    void prefetchSlot(std::size_t slot) const {
        const float* first = from(slot).first;
        for (std::size_t i = 0; i < channelCount_; i++) prefetch(first + i * stride_);
    }

    /// Notes that a trail is about to outgrow its ring. Safe on any thread.
    void askForLongerRings() const { wantsLongerRings_.store(true, std::memory_order_relaxed); }
    [[nodiscard]] bool wantsLongerRings() const { return wantsLongerRings_.load(std::memory_order_relaxed); }
    void lengthenRings(std::size_t trailPoints);

    /// Empties the storage, and gives it other channels.
    void reset(ChannelMask mask, std::size_t trailPoints = 0);
    /// Removes all particles, and gives the pages back.
    void clear();
    /// Adds `count` slots with empty trails, and returns the first. Their channels are for the caller to fill.
    std::size_t append(std::size_t count) {
        if (size_ + count > capacity_) grow(size_ + count);
        if (trailPoints_ > 0) startTrails({size_, size_ + count});
        const std::size_t first = size_;
        size_ += static_cast<std::uint32_t>(count);
        return first;
    }
    /// Fills `count` slots from `first` on. `source` has the same channels.
    void write(std::size_t first, const ChannelTable& source, std::size_t count) const;
    /// Adds the channels of `mask` that the storage lacks, filled from `constants`, by channel, or else with 0.
    void addChannels(ChannelMask mask, std::span<const float> constants);
    /// Gives back the pages that are empty, and swaps a page that is mostly empty for a smaller one.
    void releaseSpare() {
        if (trailPoints_ > 0) freeRingsFrom(size_ + ringsPerGroup / 2);
        if (hasTooMuchRoom() && capacity_ > 0) shrink();
    }

    /// Removes the particles in `slots` whose bit is set, by moving the last ones into their places, and adds their
    /// ages to `ages`. No particle after `slots` may be dead. No page is freed, so this is safe on any thread.
    void removeDead(Slice slots, const std::uint64_t* bits, float& ages);

    /// `removeDead` in parts, for threads: call `fillGaps` for each `part` below `parts`, and then `shrinkTo` with the
    /// size that any of those calls returned.
    struct Removal {
        std::size_t size = 0;
        float ages = 0;  ///< Only the part that has the age channel sums the ages.
    };
    [[nodiscard]] Removal fillGaps(Slice slots, const std::uint64_t* bits, std::size_t part, std::size_t parts,
                                   float ages = 0) const;
    void shrinkTo(std::size_t size) { size_ = static_cast<std::uint32_t>(size); }

private:
    [[nodiscard]] float* pageOf(std::size_t slot) const {
        return slot < pageSize ? firstPage_ : laterPages_[slot / pageSize - 1];
    }
    [[nodiscard]] bool hasTooMuchRoom() const { return capacity_ - size_ >= tooManySpare_; }
    [[nodiscard]] std::size_t slotsPerPage() const { return std::min<std::size_t>(capacity_, pageSize); }
    [[nodiscard]] std::size_t groupsPerPage() const { return (slotsPerPage() + ringsPerGroup - 1) / ringsPerGroup; }
    [[nodiscard]] std::size_t pageBytes() const;
    [[nodiscard]] std::size_t groupBytes() const;
    [[nodiscard]] TrailPlace*& groupOf(std::size_t slot) const {
        return trailsFrom(slot).groups[slot % pageSize / ringsPerGroup];
    }
    /// Allocates rings for the slots that have none yet.
    void takeRings(Slice slots) const;
    void startTrails(Slice slots) const;
    /// Frees the groups of rings that begin at `slot` or later.
    void freeRingsFrom(std::size_t slot) const;
    /// Allocates a page. Its channels hold leftovers unless `isZeroed`.
    [[nodiscard]] float* takePage(bool isZeroed) const;
    void setCapacity(std::size_t capacity);
    /// Moves the particles into a first and only page of this capacity.
    void resizeFirstPage(std::size_t capacity);
    /// Moves the particles to new pages, with more channels or longer rings.
    void widen(ChannelMask mask, std::size_t trailPoints, std::span<const float> constants);
    void grow(std::size_t size);
    void shrink();
    void swap(Storage& other) noexcept;

    float* firstPage_ = nullptr;
    ChannelMask mask_ = basicChannels;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0;
    std::uint16_t tooManySpare_ = 0;  ///< With this many free slots, the storage shrinks.
    std::uint16_t stride_ = 0;        ///< Items from one channel's array to the next.
    std::uint8_t channelCount_ = Size + 1;
    mutable std::atomic<bool> wantsLongerRings_ = false;
    std::uint16_t trailPoints_ = 0;
    std::pmr::vector<float*> laterPages_;
};

}  // namespace mote::detail
