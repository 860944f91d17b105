#include <algorithm>

#include "node_access.h"

namespace mote::detail {

void ListPlace::join(NodeList& list, Node& node) {
    if (list_ != nullptr) return;
    list.entries_.push_back({&node, this});
    list_ = &list;
    index_ = list.entries_.size() - 1;
}

void ListPlace::leave() {
    if (list_ == nullptr) return;
    list_->entries_[index_].node = nullptr;
    std::exchange(list_, nullptr)->gaps_++;
}

void NodeList::renumber(std::size_t first) {
    for (std::size_t i = first; i < entries_.size(); i++) entries_[i].place->index_ = i;
}

void NodeList::closeGaps() {
    if (std::exchange(gaps_, 0) == 0) return;
    const auto isGap = [](const Entry& entry) { return entry.node == nullptr; };
    sorted_ -= static_cast<std::size_t>(std::count_if(entries_.data(), entries_.data() + sorted_, isGap));
    std::erase_if(entries_, isGap);
    renumber(0);
}

void NodeList::sortByTree(bool hasTreeChanged) {
    closeGaps();
    if (hasTreeChanged) sorted_ = 0;
    if (sorted_ == entries_.size()) return;
    const auto isBefore = [](const Entry& a, const Entry& b) { return NodeAccess::isBefore(*a.node, *b.node); };
    const auto firstNew = entries_.begin() + static_cast<std::ptrdiff_t>(sorted_);
    std::sort(firstNew, entries_.end(), isBefore);
    const auto firstMoved = std::upper_bound(entries_.begin(), firstNew, *firstNew, isBefore);
    spare_.clear();
    std::merge(firstMoved, firstNew, firstNew, entries_.end(), std::back_inserter(spare_), isBefore);
    std::copy(spare_.begin(), spare_.end(), firstMoved);
    renumber(static_cast<std::size_t>(firstMoved - entries_.begin()));
    sorted_ = entries_.size();
}

}  // namespace mote::detail
