#pragma once

#include <algorithm>
#include <glm/vec4.hpp>
#include <memory>
#include <span>
#include <vector>

#include "channels.h"
#include "simd.h"

namespace mote::detail {

/// One emitter's particles, packed at the front of one array per channel. Room that was never used is never touched,
/// so it costs no resident memory.
class Storage {
public:
    Storage() = default;
    Storage(const Storage& other);
    Storage& operator=(const Storage& other);
    Storage(Storage&& other) noexcept { swap(other); }
    Storage& operator=(Storage&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Storage() = default;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    [[nodiscard]] const ChannelTable& channels() const { return channels_; }
    /// A bit for each particle of the run that is being stepped.
    [[nodiscard]] std::uint64_t* deadBits() const;

    /// Asks for some of the basic channels of the particles in `count` slots from `first`, as far as there are any.
    void prefetchSlots(std::size_t first, std::size_t count, ChannelMask which) const {
        for (std::size_t i = first; i < std::min(first + count, size_); i += cacheLineBytes / sizeof(float)) {
            for (unsigned channel = 0; channel <= Size; channel++) {
                if ((which & maskOf(channel)) != 0) prefetch(channels_[channel] + i);
            }
        }
    }

    /// Besides its channels, each particle may have a row of items, which start as zero.
    [[nodiscard]] std::size_t rowLength() const { return rowLength_; }
    [[nodiscard]] std::span<glm::vec4> row(std::size_t slot) const {
        return {rows_.data() + slot * rowLength_, rowLength_};
    }

    /// Empties it for other channels, in the memory that it has.
    void reset(ChannelMask mask, std::size_t rowLength = 0);
    void clear() { size_ = 0; }
    void reserve(std::size_t capacity);
    /// Makes room for `count` more within the capacity, and returns the first one's slot.
    std::size_t append(std::size_t count);
    /// Adds the channels of `mask` that it lacks. They hold `constants`, by channel, or else 0.
    void addChannels(ChannelMask mask, std::span<const float> constants);

    /// Removes the particles from `first` on whose bit is set, by moving the last ones into their slots.
    /// Returns the sum of their ages.
    float removeDead(std::size_t first, const std::uint64_t* bits);

    /// The same in parts, for threads: call it for each `part` below `parts`, and then `shrinkTo` with any result.
    struct Removal {
        std::size_t size = 0;
        float ages = 0;  ///< Only the part that has that channel sums them.
    };
    [[nodiscard]] Removal fillGaps(std::size_t first, const std::uint64_t* bits, std::size_t part,
                                   std::size_t parts) const;
    void shrinkTo(std::size_t size) { size_ = size; }

private:
    struct Free {
        void operator()(std::byte* bytes) const;
    };

    Storage(ChannelMask mask, std::size_t capacity);
    void swap(Storage& other) noexcept;
    void layOut(ChannelMask mask, std::size_t stride);
    void takeParticles(const Storage& other);

    ChannelTable channels_{.mask = basicChannels};
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    std::size_t written_ = 0;  ///< Slots below it hold numbers, which kernels may read past `size_`.
    std::size_t byteCount_ = 0;
    std::unique_ptr<std::byte, Free> bytes_;
    std::size_t rowLength_ = 0;
    mutable std::vector<glm::vec4> rows_;  ///< Writable through a const storage, as the channels are.
};

}  // namespace mote::detail
