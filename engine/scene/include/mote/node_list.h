#pragma once

#include <cstddef>
#include <vector>

namespace mote {

class Node;

/// Nothing in `detail` is part of the interface.
namespace detail {

class NodeList;

/// A node's place in a `NodeList`, which the node leaves when it is destroyed.
class ListPlace {
public:
    ListPlace() = default;
    ListPlace(const ListPlace&) = delete;
    ListPlace& operator=(const ListPlace&) = delete;
    ~ListPlace() { leave(); }

    /// Does nothing if the node is listed already.
    void join(NodeList& list, Node& node);
    void leave();
    [[nodiscard]] bool isListed() const { return list_ != nullptr; }

private:
    friend class NodeList;

    NodeList* list_ = nullptr;
    std::size_t index_ = 0;
};

/// Some of a scene's nodes, so that a frame needn't search the tree for them. It must outlive them.
class NodeList {
public:
    /// Visits the nodes that are listed now. `visit` may add and destroy nodes.
    template <class Visit>
    void forEach(Visit visit) const {
        // NOLINTNEXTLINE(modernize-loop-convert): a new node may move the entries.
        for (std::size_t i = 0, count = entries_.size(); i < count; i++) {
            if (entries_[i].node != nullptr) visit(*entries_[i].node);
        }
    }
    /// Empties the list, and visits each node as it leaves.
    template <class Visit>
    void drain(Visit visit) {
        // NOLINTNEXTLINE(modernize-loop-convert): the list may grow.
        for (std::size_t i = 0; i < entries_.size(); i++) {
            const Entry entry = entries_[i];
            if (entry.node == nullptr) continue;
            entry.place->leave();
            visit(*entry.node);
        }
        closeGaps();
    }

    /// Not during `forEach`.
    void closeGaps();
    /// Puts the nodes in the order of their tree, parents first. Unless `hasTreeChanged`, only new ones are looked at.
    void sortByTree(bool hasTreeChanged);
    [[nodiscard]] bool isMostlyGaps() const { return gaps_ > entries_.size() / 2; }

private:
    friend class ListPlace;

    struct Entry {
        Node* node;  ///< Null for a gap.
        ListPlace* place;
    };

    void renumber(std::size_t first);

    std::vector<Entry> entries_;
    std::vector<Entry> spare_;
    std::size_t gaps_ = 0;
    std::size_t sorted_ = 0;  ///< So many of the first entries are in order.
};

}  // namespace detail
}  // namespace mote
