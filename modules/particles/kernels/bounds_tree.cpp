#include "bounds_tree.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace mote::detail {
namespace {

/// Building costs about as much as this many moves of each item.
constexpr std::size_t movesPerBuild = 32;

Bounds joined(Bounds a, const Bounds& b) {
    a.add(b);
    return a;
}

}  // namespace

void BoundsTree::reset(std::size_t count) {
    items_.assign(count, {});
    nodes_.clear();
    movesLeft_ = 0;
}

void BoundsTree::move(std::size_t item, const Bounds& bounds) {
    items_[item] = bounds;
    if (movesLeft_ == 0) return;
    movesLeft_--;
    nodes_[leafOf_[item]] = bounds;
    for (std::size_t node = leafOf_[item] / 2; node > 0; node /= 2)
        nodes_[node] = joined(nodes_[2 * node], nodes_[2 * node + 1]);
}

void BoundsTree::split(std::span<std::uint32_t> items, std::size_t width) {
    if (items.size() <= 2) return;
    const std::size_t half = width / 2;
    if (items.size() <= half) return split(items, half);
    const auto middleOf = [this](std::uint32_t item) { return items_[item].min / 2.0F + items_[item].max / 2.0F; };
    Bounds middles;
    for (const std::uint32_t item : items) middles.add(middleOf(item));
    const glm::vec3 size = middles.max - middles.min;
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : (size.y >= size.z ? 1 : 2);
    std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(half), items.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return middleOf(a)[axis] < middleOf(b)[axis]; });
    split(items.first(half), half);
    split(items.subspan(half), half);
}

void BoundsTree::update() {
    if (movesLeft_ > 0 || items_.empty()) return;
    const std::size_t width = std::bit_ceil(items_.size());
    order_.resize(items_.size());
    leafOf_.resize(items_.size());
    std::iota(order_.begin(), order_.end(), 0);
    split(order_, width);
    nodes_.assign(2 * width, {});
    for (std::size_t i = 0; i < order_.size(); i++) {
        leafOf_[order_[i]] = static_cast<std::uint32_t>(width + i);
        nodes_[width + i] = items_[order_[i]];
    }
    for (std::size_t node = width - 1; node > 0; node--) nodes_[node] = joined(nodes_[2 * node], nodes_[2 * node + 1]);
    movesLeft_ = movesPerBuild * items_.size();
}

template <class Visit>
void BoundsTree::search(const Bounds& bounds, Visit visit) const {
    const std::size_t width = nodes_.size() / 2;
    for (std::size_t node = 1; width > 0;) {
        const bool overlaps = nodes_[node].overlaps(bounds);
        if (overlaps && node < width) {
            node *= 2;
            continue;
        }
        if (overlaps && node - width < order_.size() && !visit(order_[node - width])) return;
        // Up to the first left child, and on to its sibling.
        node >>= std::countr_one(node);
        if (node++ == 0) return;
    }
}

bool BoundsTree::overlapsAny(const Bounds& bounds) const {
    bool isFound = false;
    search(bounds, [&isFound](std::uint32_t) {
        isFound = true;
        return false;
    });
    return isFound;
}

void BoundsTree::find(const Bounds& bounds, Found& found) const {
    found.count = 0;
    found.isAll = false;
    search(bounds, [&found](std::uint32_t item) {
        found.isAll = found.count == found.indices.size();
        if (!found.isAll) found.indices[found.count++] = item;
        return !found.isAll;
    });
    std::sort(found.indices.begin(), found.indices.begin() + static_cast<std::ptrdiff_t>(found.count));
}

}  // namespace mote::detail
