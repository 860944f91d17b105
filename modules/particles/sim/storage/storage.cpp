#include "storage.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "simd.h"

namespace mote::detail {
namespace {

constexpr std::align_val_t cacheLine{cacheLineBytes};
constexpr std::size_t itemsPerLine = 16;
/// Rows are long, so no guess at the capacity reserves more than this many.
constexpr std::size_t mostRowsAhead = 65536;

/// An odd number of cache lines, so that the channels of one particle fall into different sets of the cache.
std::size_t strideFor(std::size_t capacity) {
    return ((capacity + widestVector + itemsPerLine - 1) / itemsPerLine | 1U) * itemsPerLine;
}

std::size_t bytesFor(ChannelMask mask, std::size_t stride) {
    return countOf(mask) * stride * sizeof(float) + (stride + blockSize) / 8;
}

/// Adds `first + n` to the `count` in the list for each bit `n`, from the highest, and returns how many it has then.
/// How many are set can't be predicted, so the usual few take no branch.
std::size_t listBits(std::uint64_t bits, std::size_t first, std::uint32_t* list, std::size_t count) {
    do {
        for (int turn = 0; turn < 2; turn++) {
            const auto bit = static_cast<unsigned>(std::bit_width(bits | 1U) - 1);
            list[count] = static_cast<std::uint32_t>(first + bit);
            count += bits != 0 ? 1U : 0U;
            bits &= ~(std::uint64_t{1} << bit);
        }
    } while (bits != 0);
    return count;
}

}  // namespace

void Storage::Free::operator()(std::byte* bytes) const { ::operator delete(bytes, cacheLine); }

Storage::Storage(ChannelMask mask, std::size_t capacity) : channels_{.mask = mask} {
    if (capacity == 0) return;
    byteCount_ = bytesFor(mask, strideFor(capacity));
    bytes_.reset(static_cast<std::byte*>(::operator new(byteCount_, cacheLine)));
    layOut(mask, strideFor(capacity));
}

Storage::Storage(const Storage& other) : Storage(other.channels_.mask, other.size_) { takeParticles(other); }

Storage& Storage::operator=(const Storage& other) {
    if (this == &other) return *this;
    reset(other.channels_.mask);
    reserve(other.size_);
    takeParticles(other);
    return *this;
}

void Storage::swap(Storage& other) noexcept {
    std::swap(channels_, other.channels_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    std::swap(written_, other.written_);
    std::swap(byteCount_, other.byteCount_);
    std::swap(bytes_, other.bytes_);
    std::swap(rowLength_, other.rowLength_);
    std::swap(rows_, other.rows_);
}

void Storage::layOut(ChannelMask mask, std::size_t stride) {
    channels_ = {reinterpret_cast<float*>(bytes_.get()), stride, mask};
    capacity_ = stride > widestVector ? stride - widestVector : 0;
    written_ = 0;
}

void Storage::takeParticles(const Storage& other) {
    rowLength_ = other.rowLength_;
    if (other.size_ == 0) return;
    append(other.size_);
    std::copy_n(other.rows_.begin(), size_ * rowLength_, rows_.begin());
    for (unsigned channel = 0; channel < maxChannels; channel++) {
        if (channels_.has(channel) && other.channels_.has(channel))
            std::memcpy(channels_[channel], other.channels_[channel], size_ * sizeof(float));
    }
}

std::uint64_t* Storage::deadBits() const {
    return reinterpret_cast<std::uint64_t*>(channels_.first + countOf(channels_.mask) * channels_.stride);
}

void Storage::reset(ChannelMask mask, std::size_t rowLength) {
    size_ = 0;
    rowLength_ = rowLength;
    if (mask == channels_.mask) return;
    const std::size_t bytesPerLine = bytesFor(mask, itemsPerLine) - bytesFor(mask, 0);
    const std::size_t lines = byteCount_ > bytesFor(mask, 0) ? (byteCount_ - bytesFor(mask, 0)) / bytesPerLine : 0;
    layOut(mask, lines == 0 ? 0 : ((lines - 1) | 1U) * itemsPerLine);
}

void Storage::reserve(std::size_t capacity) {
    if (capacity <= capacity_) return;
    Storage larger(channels_.mask, capacity);
    larger.takeParticles(*this);
    swap(larger);
}

std::size_t Storage::append(std::size_t count) {
    const std::size_t first = std::exchange(size_, size_ + count);
    if (const std::size_t reach = size_ + widestVector; reach > written_ && count > 0) {
        for (std::size_t i = 0; i < countOf(channels_.mask); i++) {
            std::memset(channels_.first + i * channels_.stride + written_, 0, (reach - written_) * sizeof(float));
        }
        written_ = reach;
    }
    if (rowLength_ > 0) {
        rows_.reserve(std::min(capacity_, mostRowsAhead) * rowLength_);
        rows_.resize(first * rowLength_);
        rows_.resize(size_ * rowLength_, glm::vec4(0));
    }
    return first;
}

void Storage::addChannels(ChannelMask mask, std::span<const float> constants) {
    const ChannelMask added = mask & ~channels_.mask;
    if (added == 0) return;
    Storage wider(channels_.mask | mask, capacity_);
    wider.takeParticles(*this);
    for (unsigned channel = 0; channel < constants.size() && size_ > 0; channel++) {
        if ((added & maskOf(channel)) != 0) std::fill_n(wider.channels_[channel], size_, constants[channel]);
    }
    swap(wider);
}

float Storage::removeDead(std::size_t first, const std::uint64_t* bits) {
    // A tiny emitter's tick rarely has more than one.
    if (size_ - first <= 64 && size_ > first && bits[0] != 0 && (bits[0] & (bits[0] - 1)) == 0 && rowLength_ == 0) {
        float* gap = channels_.first + first + std::countr_zero(bits[0]);
        const float* last = channels_.first + --size_;
        const std::size_t stride = channels_.stride;
        const float age = gap[Age * stride];
        for (std::size_t i = 0, count = countOf(channels_.mask); i < count; i++)
            std::memmove(gap + i * stride, last + i * stride, sizeof(float));
        return age;
    }
    const Removal removal = fillGaps(first, bits, 0, 1);
    size_ = removal.size;
    return removal.ages;
}

Storage::Removal Storage::fillGaps(std::size_t first, const std::uint64_t* bits, std::size_t part,
                                   std::size_t parts) const {
    const std::size_t count = countOf(channels_.mask);
    const std::size_t from = parts == 1 ? 0 : count * part / parts;
    const std::size_t to = parts == 1 ? count : count * (part + 1) / parts;
    const std::size_t stride = channels_.stride;
    float* const items = channels_.first;
    const bool sumsAges = from <= Age && Age < to;
    const bool movesRows = rowLength_ > 0 && part == 0;
    Removal removal{size_};
    // From the back, so that what moves into a slot is never dead itself.
    std::array<std::uint32_t, 256> slots;
    for (std::size_t words = (size_ - first + 63) / 64; words > 0;) {
        std::size_t found = 0;
        for (; words > 0 && found + 64 < slots.size(); words--)
            found = listBits(bits[words - 1], first + (words - 1) * 64, slots.data(), found);
        const std::span<const std::uint32_t> gaps(slots.data(), found);
        for (std::size_t i = 0; sumsAges && i < found; i++) removal.ages += items[Age * stride + gaps[i]];
        for (std::size_t channel = from; channel < to; channel++) {
            float* values = items + channel * stride;
            const float* last = values + removal.size;
            for (const std::uint32_t gap : gaps) std::memmove(values + gap, --last, sizeof(float));
        }
        for (std::size_t i = 0; movesRows && i < found; i++)
            std::memmove(row(gaps[i]).data(), row(removal.size - 1 - i).data(), rowLength_ * sizeof(glm::vec4));
        removal.size -= found;
    }
    return removal;
}

}  // namespace mote::detail
