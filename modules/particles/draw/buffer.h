#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>
#include <vector>

#include "simd.h"

namespace mote::detail {

/// The capacity to allocate for `count` items and a later peak. Unused capacity is never resident, but an outgrown
/// array often stays resident, so a small array grows by much.
template <class Item>
std::size_t roomFor(std::size_t count) {
    constexpr std::size_t smallBytes = std::size_t{8} << 20U;
    return std::max(2 * count, std::min(16 * count, smallBytes / sizeof(Item)));
}

/// Like `reserve`, with room to spare.
template <class Item>
void keepRoom(std::vector<Item>& list, std::size_t count) {
    if (count > list.capacity()) list.reserve(roomFor<Item>(count));
}

/// An uninitialized array, so that capacity which is never used is never touched.
template <class Item>
class Buffer {
public:
    /// Growing keeps the first `kept` items.
    void reserve(std::size_t capacity, std::size_t kept = 0) {
        if (capacity <= capacity_) return;
        const std::size_t roomy = roomFor<Item>(capacity);
        std::unique_ptr<Item, Free> larger(static_cast<Item*>(::operator new(roomy * sizeof(Item), alignment)));
        if (kept > 0) std::memcpy(static_cast<void*>(larger.get()), items_.get(), kept * sizeof(Item));
        items_ = std::move(larger);
        capacity_ = roomy;
    }

    [[nodiscard]] Item* data() const { return items_.get(); }

private:
    /// So that no billboard lies in two cache lines.
    static constexpr std::align_val_t alignment{cacheLineBytes};

    struct Free {
        void operator()(Item* items) const { ::operator delete(items, alignment); }
    };

    std::unique_ptr<Item, Free> items_;
    std::size_t capacity_ = 0;
};

}  // namespace mote::detail
