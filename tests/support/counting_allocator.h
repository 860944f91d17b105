#pragma once

#include <limits>
#include <memory_resource>

namespace test {

/// A game's own allocator, which may run out.
class CountingAllocator final : public std::pmr::memory_resource {
public:
    std::size_t bytes = 0;
    std::size_t calls = 0;
    std::size_t limit = std::numeric_limits<std::size_t>::max();

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        if (bytes + size > limit) throw std::bad_alloc();
        calls++;
        bytes += size;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
        bytes -= size;
        std::pmr::new_delete_resource()->deallocate(memory, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace test
