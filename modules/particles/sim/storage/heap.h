#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <mutex>

namespace mote::detail {

/// The allocator for a world's pages and lists. The heap takes large chunks from the game's allocator and hands out
/// pieces of them, so that what one effect frees serves any other and a steady frame allocates nothing.
///
/// Free neighbours merge, and free pieces wait in bins by size, so allocating and freeing take constant time. Small
/// pieces are used up first, which leaves the end of the newest chunk untouched, and so not resident, for as long as
/// possible.
class Heap final : public std::pmr::memory_resource {
public:
    /// A null `upstream` stands for `new` and `delete`. With `isShared`, several threads may allocate at once.
    Heap(std::pmr::memory_resource* upstream, bool isShared);
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap() override;

    /// Bytes that the heap has from the game's allocator.
    [[nodiscard]] std::size_t held() const { return held_; }
    /// Bytes that are handed out.
    [[nodiscard]] std::size_t used() const { return used_; }

    /// Makes `held` at least `bytes`.
    void reserve(std::size_t bytes);
    /// Gives back the chunks of which nothing is handed out.
    void releaseFreeChunks();

private:
    struct Piece;
    struct Chunk;

    static constexpr std::size_t binCount = 256;

    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    Piece* addChunk(std::size_t bytes);
    /// Null if no bin promises a piece of `size` bytes.
    [[nodiscard]] Piece* findFree(std::size_t size) const;
    void addToBin(Piece* piece);
    void removeFromBin(Piece* piece);

    std::pmr::memory_resource* upstream_;
    std::array<Piece*, binCount> bins_{};
    std::array<std::uint64_t, binCount / 64> filledBins_{};
    Chunk* chunks_ = nullptr;
    std::size_t held_ = 0;
    std::size_t used_ = 0;
    bool isShared_;
    std::mutex mutex_;
};

/// Empties a list and returns its memory, which `clear` alone would keep.
template <class List>
void release(List& list) {
    List(list.get_allocator()).swap(list);
}

}  // namespace mote::detail
