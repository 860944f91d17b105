#include "storage.h"

#include <cstring>
#include <utility>

#include "mote_assert.h"
#include "trail_history.h"

namespace mote::detail {
namespace {

/// What a lone page may hold. Trail rows are long, so only emitters with trails use those below a vector.
constexpr std::array<std::size_t, 11> pageCapacities{2, 4, 8, 16, 32, 48, 64, 96, 128, 192, pageSize};

std::size_t pageCapacityFor(std::size_t size, bool hasRows) {
    const std::size_t needed = std::min(hasRows ? size : std::max(size, widestVector), pageSize);
    return *std::lower_bound(pageCapacities.begin(), pageCapacities.end(), needed);
}

/// In a full page, one more cache line keeps a particle's channels out of each other's sets of the cache.
std::size_t strideFor(std::size_t capacity) {
    return capacity < pageSize ? std::max(capacity, widestVector) : pageSize + widestVector;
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

/// Copies one item of each of `channels` arrays. Ids are no floats, so it goes by bytes.
void copyParticle(float* to, std::size_t toStride, const float* from, std::size_t fromStride, std::size_t channels) {
    for (; channels > 0; channels--, to += toStride, from += fromStride) std::memmove(to, from, sizeof(float));
}

}  // namespace

Storage& Storage::operator=(const Storage& other) {
    if (this == &other) return *this;
    reset(other.mask_, other.rowLength_);
    if (other.size_ == 0) return *this;
    const std::size_t pages = (other.size_ + pageSize - 1) / pageSize;
    laterPages_.reserve(pages - 1);
    setCapacity(std::min<std::size_t>(other.capacity_, pageSize));
    firstPage_ = takePage(false);
    while (laterPages_.size() + 1 < pages) laterPages_.push_back(takePage(false));
    setCapacity(pages * capacity_);
    size_ = other.size_;
    for (std::size_t first = 0; first < size_; first += pageSize)
        std::memcpy(pageOf(first), other.pageOf(first), channelCount() * stride_ * sizeof(float));
    for (std::size_t slot = 0; rowLength_ > 0 && slot < size_; slot++) TrailHistory(other.row(slot)).copyTo(row(slot));
    return *this;
}

void Storage::swap(Storage& other) noexcept {
    MOTE_ASSERT(memory() == other.memory());
    std::swap(firstPage_, other.firstPage_);
    std::swap(mask_, other.mask_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    std::swap(shrinksAt_, other.shrinksAt_);
    std::swap(stride_, other.stride_);
    std::swap(channelCount_, other.channelCount_);
    std::swap(rowLength_, other.rowLength_);
    laterPages_.swap(other.laterPages_);
}

std::size_t Storage::pageBytes() const {
    return channelCount() * stride_ * sizeof(float) +
           std::min<std::size_t>(capacity_, pageSize) * rowLength_ * sizeof(glm::vec4);
}

float* Storage::takePage(bool isZeroed) const {
    void* page = memory()->allocate(pageBytes(), cacheLineBytes);
    if (isZeroed) std::memset(page, 0, channelCount() * stride_ * sizeof(float));
    return static_cast<float*>(page);
}

void Storage::setCapacity(std::size_t capacity) {
    capacity_ = static_cast<std::uint32_t>(capacity);
    stride_ = static_cast<std::uint16_t>(strideFor(capacity));
    // The margin keeps a size that wavers from trading pages back and forth.
    const bool isSmallest = capacity <= pageCapacityFor(2, rowLength_ > 0);
    shrinksAt_ = static_cast<std::uint32_t>(capacity > pageSize ? capacity - pageSize - pageSize / 8
                                                                : (isSmallest ? 0 : capacity / 3));
}

void Storage::reset(ChannelMask mask, std::size_t rowLength) {
    MOTE_ASSERT((mask & basicChannels) == basicChannels && rowLength < 256);
    clear();
    mask_ = mask;
    channelCount_ = static_cast<std::uint8_t>(countOf(mask));
    rowLength_ = static_cast<std::uint8_t>(rowLength);
}

void Storage::clear() {
    if (firstPage_ != nullptr) memory()->deallocate(firstPage_, pageBytes(), cacheLineBytes);
    for (float* page : laterPages_) memory()->deallocate(page, pageBytes(), cacheLineBytes);
    if (laterPages_.capacity() > 0) std::pmr::vector<float*>(memory()).swap(laterPages_);
    firstPage_ = nullptr;
    size_ = capacity_ = shrinksAt_ = 0;
}

void Storage::resizeFirstPage(std::size_t capacity) {
    MOTE_ASSERT(size_ <= capacity && capacity <= pageSize);
    Storage resized(memory());
    resized.reset(mask_, rowLength_);
    resized.setCapacity(capacity);
    resized.firstPage_ = resized.takePage(true);
    resized.size_ = size_;
    if (size_ > 0) resized.write(0, from(0), size_);
    for (std::size_t slot = 0; rowLength_ > 0 && slot < size_; slot++)
        TrailHistory(row(slot)).copyTo(resized.row(slot));
    swap(resized);
}

void Storage::grow(std::size_t size) {
    if (firstPage_ == nullptr || capacity_ < pageSize) resizeFirstPage(pageCapacityFor(size, rowLength_ > 0));
    const std::size_t later = (size - 1) / pageSize;
    if (later > laterPages_.capacity()) laterPages_.reserve(2 * later);
    while (laterPages_.size() < later) {
        laterPages_.push_back(takePage(true));
        setCapacity(capacity_ + pageSize);
    }
}

void Storage::shrink() {
    if (size_ == 0) return clear();
    while (capacity_ > pageSize && size_ <= shrinksAt_) {
        memory()->deallocate(laterPages_.back(), pageBytes(), cacheLineBytes);
        laterPages_.pop_back();
        setCapacity(capacity_ - pageSize);
    }
    if (size_ <= shrinksAt_) resizeFirstPage(pageCapacityFor(size_ + size_ / 2, rowLength_ > 0));
}

void Storage::write(std::size_t first, const ChannelTable& source, std::size_t count) const {
    MOTE_ASSERT(source.mask == mask_ && first + count <= size_);
    if (count == 1) return copyParticle(from(first).first, stride_, source.first, source.stride, channelCount_);
    for (std::size_t done = 0; done < count;) {
        const std::size_t part = std::min(count - done, pageSize - (first + done) % pageSize);
        float* target = from(first + done).first;
        for (std::size_t i = 0; i < channelCount_; i++)
            std::memcpy(target + i * stride_, source.first + i * source.stride + done, part * sizeof(float));
        done += part;
    }
}

void Storage::addChannels(ChannelMask mask, std::span<const float> constants) {
    if ((mask & ~mask_) == 0) return;
    Storage wider(memory());
    wider.reset(mask_ | mask, rowLength_);
    wider.append(size_);
    forEachPage([&](const ChannelTable& old, std::size_t count, std::size_t first) {
        const ChannelTable target = wider.from(first);
        for (unsigned channel = 0; channel < maxChannels; channel++) {
            if (old.has(channel)) {
                std::memcpy(target[channel], old[channel], count * sizeof(float));
            } else if (target.has(channel) && channel < constants.size()) {
                std::fill_n(target[channel], count, constants[channel]);
            }
        }
    });
    for (std::size_t slot = 0; rowLength_ > 0 && slot < size_; slot++) TrailHistory(row(slot)).copyTo(wider.row(slot));
    swap(wider);
}

float Storage::removeDead(std::size_t first, const std::uint64_t* bits) {
    if (size_ > pageSize) {
        const Removal removal = fillGaps(first, bits, 0, 1);
        shrinkTo(removal.size);
        return removal.ages;
    }
    // From the back, so that what moves into a slot is never dead itself.
    float ages = 0;
    for (std::size_t word = (size_ - first + 63) / 64; word-- > 0;) {
        for (std::uint64_t left = bits[word]; left != 0;) {
            const auto bit = static_cast<std::size_t>(std::bit_width(left) - 1);
            const std::size_t gap = first + word * 64 + bit;
            left ^= std::uint64_t{1} << bit;
            MOTE_ASSERT(gap < size_);
            ages += firstPage_[Age * stride_ + gap];
            size_--;
            copyParticle(firstPage_ + gap, stride_, firstPage_ + size_, stride_, channelCount_);
            if (rowLength_ > 0) TrailHistory(row(size_)).copyTo(row(gap));
        }
    }
    return ages;
}

Storage::Removal Storage::fillGaps(std::size_t first, const std::uint64_t* bits, std::size_t part,
                                   std::size_t parts) const {
    const std::size_t firstChannel = channelCount_ * part / parts;
    const std::size_t channels = channelCount_ * (part + 1) / parts - firstChannel;
    const std::size_t stride = stride_;
    const bool sumsAges = firstChannel <= Age && Age < firstChannel + channels;
    const bool movesRows = rowLength_ > 0 && part == 0;
    Removal removal{size_};
    // From the back, so that what moves into a slot is never dead itself.
    std::array<std::uint32_t, 256> gaps;
    for (std::size_t words = (size_ - first + 63) / 64; words > 0;) {
        std::size_t found = 0;
        for (; words > 0 && found + 64 < gaps.size(); words--)
            found = listBits(bits[words - 1], first + (words - 1) * 64, gaps.data(), found);
        for (const std::size_t gap : std::span(gaps).first(found)) {
            float* target = from(gap).first;
            removal.size--;
            if (sumsAges) removal.ages += target[Age * stride];
            copyParticle(target + firstChannel * stride, stride, from(removal.size).first + firstChannel * stride,
                         stride, channels);
            if (movesRows) TrailHistory(row(removal.size)).copyTo(row(gap));
        }
    }
    return removal;
}

}  // namespace mote::detail
