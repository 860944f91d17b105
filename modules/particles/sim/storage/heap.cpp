#include "heap.h"

#include <algorithm>
#include <bit>
#include <new>

#include "mote_assert.h"
#include "simd.h"

// The address sanitizer has to be told which parts of a chunk are handed out. Its macros do nothing in other builds.
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(first, bytes) static_cast<void>(0)
#define ASAN_UNPOISON_MEMORY_REGION(first, bytes) static_cast<void>(0)
#endif

namespace mote::detail {
namespace {

/// Sizes are multiples of this, and what is handed out starts at one.
constexpr std::size_t granule = cacheLineBytes;
constexpr std::size_t smallestChunk = std::size_t{256} << 10U;
constexpr std::size_t largestGrowth = std::size_t{64} << 20U;
/// No allocator has this much, and sums of such sizes can't wrap around.
constexpr std::size_t impossibleSize = ~std::size_t{0} / 4;

constexpr std::size_t roundedUp(std::size_t bytes) { return (bytes + granule - 1) / granule * granule; }

/// Each doubling of the size has eight bins. The last takes all that is larger.
std::size_t binOf(std::size_t size) {
    const std::size_t granules = size / granule;
    const auto shift = static_cast<std::size_t>(std::max(static_cast<int>(std::bit_width(granules)) - 4, 0));
    return std::min<std::size_t>(shift * 8 + (granules >> shift), 255);
}

}  // namespace

/// The header just before the memory that is handed out. A chunk ends with a piece of size 0 that is never free.
struct Heap::Piece {
    std::size_t size = 0;        ///< From this header to the next.
    std::size_t sizeBefore = 0;  ///< 0 for the first of a chunk.
    Piece* nextInBin = nullptr;
    Piece** link = nullptr;  ///< The pointer that leads to the piece in its bin. Null while the piece is handed out.

    [[nodiscard]] std::byte* bytes() { return reinterpret_cast<std::byte*>(this); }
    [[nodiscard]] Piece* after() { return reinterpret_cast<Piece*>(bytes() + size); }
    [[nodiscard]] Piece* before() { return reinterpret_cast<Piece*>(bytes() - sizeBefore); }
    [[nodiscard]] bool isFree() const { return link != nullptr; }

    static Piece* placeAt(std::byte* place, std::size_t size, std::size_t sizeBefore) {
        ASAN_UNPOISON_MEMORY_REGION(place, sizeof(Piece));
        return new (place) Piece{size, sizeBefore};
    }
};

struct Heap::Chunk {
    Chunk* next = nullptr;
    std::size_t bytes = 0;

    [[nodiscard]] std::byte* firstPiece() { return reinterpret_cast<std::byte*>(this) + granule - sizeof(Piece); }
};

Heap::Heap(std::pmr::memory_resource* upstream, bool isShared)
    : upstream_(upstream != nullptr ? upstream : std::pmr::new_delete_resource()), isShared_(isShared) {}

Heap::~Heap() {
    MOTE_ASSERT(used_ == 0);
    releaseFreeChunks();
}

void Heap::reserve(std::size_t bytes) {
    if (bytes > impossibleSize) throw std::bad_alloc();
    if (bytes > held_) addChunk(std::max(roundedUp(bytes - held_), 2 * granule));
}

void Heap::releaseFreeChunks() {
    for (Chunk** link = &chunks_; *link != nullptr;) {
        Chunk* chunk = *link;
        auto* first = reinterpret_cast<Piece*>(chunk->firstPiece());
        if (!first->isFree() || first->after()->size != 0) {
            link = &chunk->next;
            continue;
        }
        removeFromBin(first);
        *link = chunk->next;
        const std::size_t bytes = chunk->bytes;
        held_ -= bytes;
        ASAN_UNPOISON_MEMORY_REGION(chunk, bytes);
        upstream_->deallocate(chunk, bytes, granule);
    }
}

void* Heap::do_allocate(std::size_t bytes, std::size_t alignment) {
    MOTE_ASSERT(alignment <= granule);
    if (bytes > impossibleSize) throw std::bad_alloc();
    std::unique_lock lock(mutex_, std::defer_lock);
    if (isShared_) lock.lock();
    const std::size_t size = roundedUp(bytes + sizeof(Piece));
    Piece* piece = findFree(size);
    if (piece == nullptr)
        piece = addChunk(std::max(size + granule, roundedUp(std::clamp(held_ / 2, smallestChunk, largestGrowth))));
    removeFromBin(piece);
    if (piece->size > size) {
        Piece* rest = Piece::placeAt(piece->bytes() + size, piece->size - size, size);
        rest->after()->sizeBefore = rest->size;
        piece->size = size;
        addToBin(rest);
    }
    used_ += size;
    ASAN_UNPOISON_MEMORY_REGION(piece + 1, bytes);
    return piece + 1;
}

void Heap::do_deallocate(void* memory, std::size_t bytes, std::size_t /*alignment*/) {
    std::unique_lock lock(mutex_, std::defer_lock);
    if (isShared_) lock.lock();
    Piece* piece = static_cast<Piece*>(memory) - 1;
    MOTE_ASSERT(!piece->isFree() && piece->size == roundedUp(bytes + sizeof(Piece)));
    ASAN_POISON_MEMORY_REGION(memory, bytes);
    used_ -= piece->size;
    if (Piece* next = piece->after(); next->isFree()) {
        removeFromBin(next);
        piece->size += next->size;
    }
    if (Piece* previous = piece->before(); previous->isFree()) {
        removeFromBin(previous);
        previous->size += piece->size;
        piece = previous;
    }
    piece->after()->sizeBefore = piece->size;
    addToBin(piece);
}

Heap::Piece* Heap::addChunk(std::size_t bytes) {
    static_assert(sizeof(Chunk) + sizeof(Piece) <= granule);
    chunks_ = new (upstream_->allocate(bytes, granule)) Chunk{chunks_, bytes};
    held_ += bytes;
    ASAN_POISON_MEMORY_REGION(chunks_->firstPiece(), bytes - granule);
    Piece* piece = Piece::placeAt(chunks_->firstPiece(), bytes - granule, 0);
    Piece::placeAt(piece->bytes() + piece->size, 0, piece->size);
    addToBin(piece);
    return piece;
}

Heap::Piece* Heap::findFree(std::size_t size) const {
    // A piece in the size's own bin may be too small, and any in a later bin is large enough.
    const std::size_t own = binOf(size);
    if (bins_[own] != nullptr && bins_[own]->size >= size) return bins_[own];
    for (std::size_t bin = own + 1; bin < binCount; bin = (bin / 64 + 1) * 64) {
        if (const std::uint64_t filled = filledBins_[bin / 64] >> bin % 64; filled != 0)
            return bins_[bin + static_cast<std::size_t>(std::countr_zero(filled))];
    }
    return nullptr;
}

void Heap::addToBin(Piece* piece) {
    const std::size_t bin = binOf(piece->size);
    piece->nextInBin = bins_[bin];
    piece->link = &bins_[bin];
    if (piece->nextInBin != nullptr) piece->nextInBin->link = &piece->nextInBin;
    bins_[bin] = piece;
    filledBins_[bin / 64] |= std::uint64_t{1} << bin % 64;
}

void Heap::removeFromBin(Piece* piece) {
    *piece->link = piece->nextInBin;
    if (piece->nextInBin != nullptr) piece->nextInBin->link = piece->link;
    piece->link = nullptr;
    const std::size_t bin = binOf(piece->size);
    if (bins_[bin] == nullptr) filledBins_[bin / 64] &= ~(std::uint64_t{1} << bin % 64);
}

}  // namespace mote::detail
