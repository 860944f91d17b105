#pragma once

#include <algorithm>
#include <memory>

namespace mote::detail {

/// An array that isn't cleared, so that room which is never used is never touched.
template <class Item>
class Buffer {
public:
    /// Growing keeps the first `kept` items.
    void reserve(std::size_t capacity, std::size_t kept = 0) {
        if (capacity <= capacity_) return;
        capacity_ = std::max(capacity, capacity_ * 2);
        auto larger = std::make_unique_for_overwrite<Item[]>(capacity_);  // NOLINT(modernize-avoid-c-arrays)
        std::copy_n(items_.get(), kept, larger.get());
        items_ = std::move(larger);
    }

    [[nodiscard]] Item* data() const { return items_.get(); }

private:
    std::unique_ptr<Item[]> items_;  // NOLINT(modernize-avoid-c-arrays)
    std::size_t capacity_ = 0;
};

}  // namespace mote::detail
