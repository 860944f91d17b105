#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>
#include <vector>

#include "simd.h"

namespace mote::detail {

/// Like `reserve`, but for twice `count`, so that a later peak finds room. Unused room is never resident.
template <class Item>
void keepRoom(std::vector<Item>& list, std::size_t count) {
    if (count > list.capacity()) list.reserve(2 * count);
}

/// An array that isn't cleared, so that room which is never used is never touched.
template <class Item>
class Buffer {
public:
    /// Growing keeps the first `kept` items.
    void reserve(std::size_t capacity, std::size_t kept = 0) {
        if (capacity <= capacity_) return;
        const std::size_t roomy = 2 * capacity;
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
