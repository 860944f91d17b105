#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>
#include <vector>

#include "simd.h"

namespace mote::detail {

/// Unlike `reserve`, it doesn't allocate at each step of a slow rise.
template <class Item>
void keepRoom(std::vector<Item>& list, std::size_t count) {
    if (count > list.capacity()) list.reserve(std::max(count, list.capacity() * 2));
}

/// An array that isn't cleared, so that room which is never used is never touched.
template <class Item>
class Buffer {
public:
    /// Growing keeps the first `kept` items.
    void reserve(std::size_t capacity, std::size_t kept = 0) {
        if (capacity <= capacity_) return;
        capacity_ = std::max(capacity, capacity_ * 2);
        std::unique_ptr<Item, Free> larger(static_cast<Item*>(::operator new(capacity_ * sizeof(Item), alignment)));
        if (kept > 0) std::memcpy(larger.get(), items_.get(), kept * sizeof(Item));
        items_ = std::move(larger);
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
