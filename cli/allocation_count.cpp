#include "allocation_count.h"

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

std::atomic<std::uint64_t> count{0};

void* allocate(std::size_t size) {
    count.fetch_add(1, std::memory_order_relaxed);
    void* memory = std::malloc(size > 0 ? size : 1);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

}  // namespace

std::uint64_t mote::cli::allocationCount() { return count.load(std::memory_order_relaxed); }

// The array forms of `new` and `delete` call these. A sanitizer brings its own version of any form that is left out.

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    count.fetch_add(1, std::memory_order_relaxed);
    return std::malloc(size > 0 ? size : 1);
}

void* operator new(std::size_t size) { return allocate(size); }

void operator delete(void* memory) noexcept { std::free(memory); }

void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

/// Stores the pointer from `malloc` just before the aligned block, since not every platform has `aligned_alloc`.
void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto step = static_cast<std::size_t>(alignment);
    auto* block = static_cast<std::byte*>(allocate(size + step + sizeof(void*)));
    std::byte* aligned = block + sizeof(void*);
    aligned += (step - reinterpret_cast<std::uintptr_t>(aligned) % step) % step;
    std::memcpy(aligned - sizeof(void*), &block, sizeof(void*));
    return aligned;
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    void* block = nullptr;
    if (memory != nullptr) std::memcpy(&block, static_cast<std::byte*>(memory) - sizeof(void*), sizeof(void*));
    std::free(block);
}

void operator delete(void* memory, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    operator delete(memory, alignment);
}
