#include "storage.h"

#include <cstring>
#include <utility>

#include "mote_assert.h"

namespace mote::detail {
namespace {

/// The capacity of a single page for `size` particles: whole vectors, in four steps for each doubling. Trails take much
/// memory, so with trails the capacity may be less than a vector.
std::size_t pageCapacityFor(std::size_t size, bool hasTrails) {
    if (hasTrails && size < widestVector) return std::bit_ceil(std::max<std::size_t>(size, 2));
    const std::size_t step = std::max(std::bit_floor(size) / 4, widestVector);
    return std::min((size + step - 1) / step * step, pageSize);
}

/// Pads the arrays of a large page, so that a particle's channels fall into different cache sets. A full page gets more
/// padding, to avoid 4K aliasing between loads and recent stores.
std::size_t strideFor(std::size_t capacity) {
    if (capacity < blockSize) return std::max(capacity, widestVector);
    return capacity + (capacity < pageSize ? 1 : 3) * widestVector;
}

/// The slots of the dead among up to 2,048 particles, in rising order.
class GapList {
public:
    static constexpr std::size_t mostWords = 32;

    /// Bit `n` of `words` stands for slot `first + n`.
    GapList(std::span<const std::uint64_t> words, std::size_t first) {
        // Which words have bits, and how many, can't be predicted, so the usual cases take no branch.
        std::uint64_t filled = 0;
        for (std::size_t i = 0; i < words.size(); i++) filled |= std::uint64_t{words[i] != 0} << i;
        for (; filled != 0; filled &= filled - 1) {
            const auto word = static_cast<std::size_t>(std::countr_zero(filled));
            for (std::uint64_t bits = words[word]; bits != 0;) {
                for (int turn = 0; turn < 2; turn++) {
                    const auto bit = static_cast<std::size_t>(std::countr_zero(bits | std::uint64_t{1} << 63U));
                    slots_[count_] = static_cast<std::uint32_t>(first + word * 64 + bit);
                    count_ += bits != 0 ? 1U : 0U;
                    bits &= bits - 1;
                }
            }
        }
    }

    [[nodiscard]] std::span<const std::uint32_t> slots() const { return std::span(slots_).first(count_); }

private:
    std::size_t count_ = 0;
    std::array<std::uint32_t, mostWords * 64 + 1> slots_;
};

/// A particle that has expired counts with its lifetime. Its stored age is up to a tick more, unless a listener has had
/// the step rewind it, and listening must change no result.
float ageAtDeath(const float* particle, std::size_t stride) {
    const float age = particle[Age * stride];
    const float lifetime = particle[Lifetime * stride];
    return age >= lifetime * expiryShare ? lifetime : age;
}

/// Copies one item of each of `channels` arrays. Ids aren't floats, so the copy is by bytes.
void copyParticle(float* to, std::size_t toStride, const float* from, std::size_t fromStride, std::size_t channels) {
    for (; channels > 0; channels--, to += toStride, from += fromStride) std::memmove(to, from, sizeof(float));
}

}  // namespace

Storage& Storage::operator=(const Storage& other) {
    if (this == &other) return *this;
    reset(other.mask_, other.trailPoints_);
    if (other.wantsLongerRings()) askForLongerRings();
    if (other.size_ == 0) return *this;
    const std::size_t pages = (other.size_ + pageSize - 1) / pageSize;
    laterPages_.reserve(pages - 1);
    setCapacity(std::min<std::size_t>(other.capacity_, pageSize));
    firstPage_ = takePage(false);
    while (laterPages_.size() + 1 < pages) laterPages_.push_back(takePage(false));
    setCapacity(pages * capacity_);
    if (trailPoints_ > 0) takeRings({0, other.size_});
    size_ = other.size_;
    for (std::size_t first = 0; first < size_; first += pageSize)
        std::memcpy(pageOf(first), other.pageOf(first), channelCount() * stride_ * sizeof(float));
    for (std::size_t slot = 0; trailPoints_ > 0 && slot < size_; slot++) other.trail(slot).copyTo(trail(slot));
    return *this;
}

void Storage::swap(Storage& other) noexcept {
    MOTE_ASSERT(memory() == other.memory());
    std::swap(firstPage_, other.firstPage_);
    std::swap(mask_, other.mask_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    std::swap(tooManySpare_, other.tooManySpare_);
    std::swap(stride_, other.stride_);
    std::swap(channelCount_, other.channelCount_);
    std::swap(trailPoints_, other.trailPoints_);
    laterPages_.swap(other.laterPages_);
    const bool wanted = wantsLongerRings();
    wantsLongerRings_.store(other.wantsLongerRings(), std::memory_order_relaxed);
    other.wantsLongerRings_.store(wanted, std::memory_order_relaxed);
}

std::size_t Storage::pageBytes() const {
    return channelCount() * stride_ * sizeof(float) +
           (trailPoints_ > 0 ? slotsPerPage() * sizeof(TrailHead) + groupsPerPage() * sizeof(void*) : 0);
}

std::size_t Storage::groupBytes() const {
    return std::min<std::size_t>(capacity_, ringsPerGroup) * trailPoints_ * sizeof(TrailPlace);
}

std::size_t Storage::bytes() const {
    std::size_t sum = capacity_ > 0 ? (laterPages_.size() + 1) * pageBytes() : 0;
    for (std::size_t slot = 0; trailPoints_ > 0 && slot < capacity_ && groupOf(slot) != nullptr; slot += ringsPerGroup)
        sum += groupBytes() + cacheLineBytes;  // With the heap's header.
    return sum;
}

float* Storage::takePage(bool isZeroed) const {
    auto* page = static_cast<std::byte*>(memory()->allocate(pageBytes(), cacheLineBytes));
    if (isZeroed) std::memset(page, 0, channelCount() * stride_ * sizeof(float));
    if (trailPoints_ > 0)
        std::fill_n(reinterpret_cast<TrailPlace**>(page + pageBytes()) - groupsPerPage(), groupsPerPage(), nullptr);
    return reinterpret_cast<float*>(page);
}

void Storage::takeRings(Slice slots) const {
    for (std::size_t slot = slots.begin / ringsPerGroup * ringsPerGroup; slot < slots.end; slot += ringsPerGroup) {
        if (TrailPlace*& group = groupOf(slot); group == nullptr)
            group = static_cast<TrailPlace*>(memory()->allocate(groupBytes(), cacheLineBytes));
    }
}

void Storage::startTrails(Slice slots) const {
    takeRings(slots);
    for (std::size_t slot = slots.begin; slot < slots.end; slot++) trail(slot).clear();
}

void Storage::freeRingsFrom(std::size_t slot) const {
    slot = (slot + ringsPerGroup - 1) / ringsPerGroup * ringsPerGroup;
    for (; slot < capacity_ && groupOf(slot) != nullptr; slot += ringsPerGroup)
        memory()->deallocate(std::exchange(groupOf(slot), nullptr), groupBytes(), cacheLineBytes);
}

void Storage::setCapacity(std::size_t capacity) {
    capacity_ = static_cast<std::uint32_t>(capacity);
    stride_ = static_cast<std::uint16_t>(strideFor(std::min(capacity, pageSize)));
    // Hysteresis: the margin keeps a size that wavers from trading pages back and forth.
    const bool isSmallest = capacity <= pageCapacityFor(2, trailPoints_ > 0);
    const std::size_t fewest = isSmallest ? 0 : capacity / (capacity < blockSize ? 3 : 2);
    tooManySpare_ = static_cast<std::uint16_t>(capacity > pageSize ? pageSize + pageSize / 8 : capacity - fewest);
}

void Storage::reset(ChannelMask mask, std::size_t trailPoints) {
    MOTE_ASSERT((mask & basicChannels) == basicChannels && trailPoints < 65536);
    clear();
    mask_ = mask;
    channelCount_ = static_cast<std::uint8_t>(countOf(mask));
    wantsLongerRings_.store(false, std::memory_order_relaxed);
    trailPoints_ = static_cast<std::uint16_t>(trailPoints);
}

void Storage::clear() {
    if (firstPage_ != nullptr && trailPoints_ > 0) freeRingsFrom(0);
    if (firstPage_ != nullptr) memory()->deallocate(firstPage_, pageBytes(), cacheLineBytes);
    for (float* page : laterPages_) memory()->deallocate(page, pageBytes(), cacheLineBytes);
    if (laterPages_.capacity() > 0) std::pmr::vector<float*>(memory()).swap(laterPages_);
    firstPage_ = nullptr;
    size_ = capacity_ = tooManySpare_ = 0;
}

void Storage::resizeFirstPage(std::size_t capacity) {
    MOTE_ASSERT(size_ <= capacity && capacity <= pageSize);
    Storage resized(memory());
    resized.reset(mask_, trailPoints_);
    if (wantsLongerRings()) resized.askForLongerRings();
    resized.setCapacity(capacity);
    resized.firstPage_ = resized.takePage(true);
    const bool keepsRings = trailPoints_ > 0 && resized.groupBytes() == groupBytes();
    if (trailPoints_ > 0 && !keepsRings) resized.takeRings({0, size_});
    resized.size_ = size_;
    if (size_ > 0) resized.write(0, from(0), size_);
    if (keepsRings) {
        freeRingsFrom(size_);
        std::copy_n(trailsFrom(0).heads, size_, resized.trailsFrom(0).heads);
        for (std::size_t slot = 0; slot < size_; slot += ringsPerGroup) std::swap(groupOf(slot), resized.groupOf(slot));
    } else {
        for (std::size_t slot = 0; trailPoints_ > 0 && slot < size_; slot++) trail(slot).copyTo(resized.trail(slot));
    }
    swap(resized);
}

void Storage::grow(std::size_t size) {
    if (firstPage_ == nullptr || capacity_ < pageSize) resizeFirstPage(pageCapacityFor(size, trailPoints_ > 0));
    const std::size_t later = (size - 1) / pageSize;
    if (later > laterPages_.capacity()) laterPages_.reserve(2 * later);
    while (laterPages_.size() < later) {
        laterPages_.push_back(takePage(true));
        setCapacity(capacity_ + pageSize);
    }
}

void Storage::shrink() {
    if (size_ == 0) return clear();
    while (capacity_ > pageSize && hasTooMuchRoom()) {
        memory()->deallocate(laterPages_.back(), pageBytes(), cacheLineBytes);
        laterPages_.pop_back();
        setCapacity(capacity_ - pageSize);
    }
    if (hasTooMuchRoom()) resizeFirstPage(pageCapacityFor(size_ + size_ / 4, trailPoints_ > 0));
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
    if ((mask & ~mask_) != 0) widen(mask_ | mask, trailPoints_, constants);
}

void Storage::lengthenRings(std::size_t trailPoints) {
    if (trailPoints > trailPoints_) widen(mask_, trailPoints, {});
}

void Storage::widen(ChannelMask mask, std::size_t trailPoints, std::span<const float> constants) {
    Storage wider(memory());
    wider.reset(mask, trailPoints);
    if (wantsLongerRings() && trailPoints == trailPoints_) wider.askForLongerRings();
    wider.append(size_);
    forEachPage([&](const ChannelTable& old, std::size_t count, std::size_t first) {
        const ChannelTable target = wider.from(first);
        for (unsigned channel = 0; channel < maxChannels; channel++) {
            if (old.has(channel)) {
                std::memcpy(target[channel], old[channel], count * sizeof(float));
            } else if (target.has(channel)) {
                std::fill_n(target[channel], count, channel < constants.size() ? constants[channel] : 0);
            }
        }
    });
    for (std::size_t slot = 0; trailPoints_ > 0 && slot < size_; slot++) trail(slot).copyTo(wider.trail(slot));
    swap(wider);
}

void Storage::removeDead(Slice slots, const std::uint64_t* bits, float& ages) {
    if (size_ > blockSize) {
        const Removal removal = fillGaps(slots, bits, 0, 1, ages);
        shrinkTo(removal.size);
        ages = removal.ages;
        return;
    }
    // From the back, so that what moves into a slot is never dead itself.
    for (std::size_t word = (slots.end - slots.begin + 63) / 64; word-- > 0;) {
        for (std::uint64_t left = bits[word]; left != 0;) {
            const auto bit = static_cast<std::size_t>(std::bit_width(left) - 1);
            const std::size_t gap = slots.begin + word * 64 + bit;
            left ^= std::uint64_t{1} << bit;
            MOTE_ASSERT(gap < size_);
            ages += ageAtDeath(firstPage_ + gap, stride_);
            size_--;
            copyParticle(firstPage_ + gap, stride_, firstPage_ + size_, stride_, channelCount_);
            if (trailPoints_ > 0) trail(size_).copyTo(trail(gap));
        }
    }
}

Storage::Removal Storage::fillGaps(Slice slots, const std::uint64_t* bits, std::size_t part, std::size_t parts,
                                   float ages) const {
    // One part needs both the age and the lifetime, so no part starts between them.
    const auto startOf = [&](std::size_t number) {
        const std::size_t channel = channelCount_ * number / parts;
        return channel == Lifetime ? channel + 1 : channel;
    };
    const std::size_t firstChannel = startOf(part);
    const std::size_t channels = startOf(part + 1) - firstChannel;
    const std::size_t stride = stride_;
    const bool sumsAges = firstChannel <= Age && Age < firstChannel + channels;
    const bool movesTrails = trailPoints_ > 0 && part == 0;
    Removal removal{size_, ages};
    // From the back, so that what moves into a slot is never dead itself.
    for (std::size_t end = (slots.end - slots.begin + 63) / 64; end > 0;) {
        const std::size_t begin = end - std::min(end, GapList::mostWords);
        const GapList list({bits + begin, bits + end}, slots.begin + begin * 64);
        end = begin;
        for (std::span<const std::uint32_t> gaps = list.slots(); !gaps.empty();) {
            // The particles that move are the last ones, so those of one page lie side by side.
            std::array<float*, blockSize> targets;
            const std::size_t count = std::min({gaps.size(), targets.size(), (removal.size - 1) % pageSize + 1});
            for (std::size_t i = 0; i < count; i++) {
                const std::size_t gap = gaps[gaps.size() - 1 - i];
                targets[i] = from(gap).first;
                if (sumsAges) removal.ages += ageAtDeath(targets[i], stride);
                if (movesTrails) trail(removal.size - 1 - i).copyTo(trail(gap));
            }
            const float* last = from(removal.size - 1).first;
            for (std::size_t at = firstChannel * stride; at < (firstChannel + channels) * stride; at += stride) {
                for (std::size_t i = 0; i < count; i++) std::memmove(targets[i] + at, last + at - i, sizeof(float));
            }
            removal.size -= count;
            gaps = gaps.first(gaps.size() - count);
        }
    }
    return removal;
}

}  // namespace mote::detail
