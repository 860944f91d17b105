#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "box.h"

namespace mote::detail {

/// A bounding volume hierarchy: finds which of many boxes another box overlaps, in logarithmic time.
class BoundsTree {
public:
    /// The indices of the items that a query found, in rising order.
    struct Found {
        std::array<std::uint32_t, 256> indices;
        std::size_t count = 0;
        bool isAll = false;  ///< More were found than fit, so every item counts as found.
    };

    /// Replaces all items by `count` empty ones. Call `move` for each, and then `update`.
    void reset(std::size_t count);

    void move(std::size_t item, const Bounds& bounds);

    /// Call between moving items and querying. It builds the tree anew once many moves have loosened it.
    void update();

    [[nodiscard]] bool overlapsAny(const Bounds& bounds) const;
    void find(const Bounds& bounds, Found& found) const;

private:
    /// Calls `visit(item)` for the items that `bounds` overlaps, until it returns false.
    template <class Visit>
    void search(const Bounds& bounds, Visit visit) const;

    /// Reorders `items`, a part of `order_`, so that each half of a subtree with `width` leaves holds neighbours.
    void split(std::span<std::uint32_t> items, std::size_t width);

    std::vector<Bounds> items_;
    /// A complete binary tree: the root is 1, the children of `n` are `2n` and `2n + 1`, and the last half are leaves.
    std::vector<Bounds> nodes_;
    std::vector<std::uint32_t> order_;   ///< The item in each leaf.
    std::vector<std::uint32_t> leafOf_;  ///< By item.
    std::size_t movesLeft_ = 0;          ///< Until the tree is built anew.
};

}  // namespace mote::detail
