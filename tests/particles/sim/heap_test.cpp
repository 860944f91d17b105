#include "heap.h"

#include <cstring>
#include <random>

#include "support/counting_allocator.h"
#include "support/support.h"

using namespace test;

TEST_CASE("the heap's pieces are aligned, never overlap, and merge again when they are freed") {
    CountingAllocator allocator;
    detail::Heap heap(&allocator, false);
    heap.reserve(16 << 20);
    std::mt19937 random(1);
    std::vector<std::span<std::uint8_t>> pieces(300);
    const auto free = [&](std::size_t i) {
        if (pieces[i].empty()) return;
        REQUIRE_EQ(std::count(pieces[i].begin(), pieces[i].end(), static_cast<std::uint8_t>(i)), pieces[i].size());
        heap.deallocate(pieces[i].data(), pieces[i].size(), 64);
    };
    for (int turn = 0; turn < 5000; turn++) {
        const std::size_t i = random() % pieces.size();
        free(i);
        const std::size_t bytes = 1 + random() % (std::size_t{2} << random() % 16);
        pieces[i] = {static_cast<std::uint8_t*>(heap.allocate(bytes, 64)), bytes};
        REQUIRE_EQ(reinterpret_cast<std::uintptr_t>(pieces[i].data()) % 64, 0);
        std::memset(pieces[i].data(), static_cast<int>(i), bytes);
    }
    heap.releaseFreeChunks();
    CHECK_EQ(allocator.bytes, 16 << 20);
    for (std::size_t i = 0; i < pieces.size(); i++) free(i);
    CHECK_EQ(heap.used(), 0);

    constexpr std::size_t nearlyAll = (16 << 20) - 256;
    heap.deallocate(heap.allocate(nearlyAll, 64), nearlyAll, 64);
    CHECK_EQ(allocator.calls, 1);
    heap.releaseFreeChunks();
    CHECK_EQ(allocator.bytes, 0);
}
