#pragma once

#include "pack.h"
#include "workers.h"

namespace mote::detail {

/// Sorts the packed billboards, layer by layer, and cuts them into batches.
///
/// *Loose* particles are sorted one by one across their emitters. A *block* keeps one emitter's particles or trails
/// together, and is sorted among the loose ones by its own distance. Slots change as particles die, so ties are broken
/// by what doesn't change: the emitter's rank in the world, and then the particle's id.
///
/// Describe each layer: its loose particles, and then its blocks. Then `sort` each group, `cut` and `gather`.
class Arrangement {
public:
    struct Block {
        Batch batch{};  ///< For trails, has their count of points. Set its `first` before `cut`.
        Sort sort = Sort::Depth;
        std::uint32_t key = 0;
        std::uint32_t rank = 0;
        std::uint32_t style = 0;
        std::uint32_t entry = 0;
        std::uint32_t group = 0;  ///< Set by `endBlock`, unless the block is of trails.
    };

    Packed packed;
    std::vector<Batch> batches;

    /// Makes room for `billboards`, in `parts` ranges or blocks.
    void reserve(std::size_t billboards, std::size_t parts);

    /// `isShared` says that several threads will gather, or that `placeAlone` will be called.
    void clear(InstructionSet simd, bool isShared);

    /// `plain` describes the layer's plain quads, and `range` is its room among the unsorted billboards.
    void beginLayer(const Batch& plain, Slice range);
    /// Adds a range of the unsorted billboards to the next call of `endLoose`, `endBlock` or `placeAlone`.
    void addRange(Slice range);
    /// Takes the ranges since the last call as one emitter's loose particles. Ranks must rise from call to call.
    void endLoose(std::uint32_t rank);
    void endBlock(Block block);
    /// `isOrderless` says that the order doesn't matter, as when all is additive. The layer is then not sorted or
    /// split.
    void endLayer(bool isOrderless);

    /// The blocks of all layers, in the order that they are drawn.
    [[nodiscard]] std::span<Block> blocks() { return blocks_; }

    /// A group is a layer's loose particles, or one block. Different groups may be sorted at the same time.
    [[nodiscard]] std::size_t groupCount() const { return groups_.size(); }
    void sort(std::size_t group) const;

    /// Makes the batches.
    void cut();

    /// Replaces `endLoose`, `endBlock`, `endLayer`, `sort` and `cut` where the GPU does the sorting: puts the ranges
    /// since the last call after the billboards so far, ordered by `order`, and adds their keys.
    void placeAlone(Sort order, std::vector<std::uint32_t>& keys);

    /// Copies the billboards to `packed.sorted`, in their final order.
    void gather(Workers& workers) const;

    [[nodiscard]] std::size_t billboardCount() const { return placed_; }

private:
    struct Layer {
        Batch plain{};
        Slice range{};
        Slice blocks{};
        Slice runs{};
        std::size_t looseGroup = 0;
        std::size_t count = 0;
        bool isOrderless = false;
        /// The sorted items lie in the last quarter of the layer's range of `packed.sorted`.
        bool sortsInPlace = false;
    };

    struct Group {
        std::size_t layer = 0;
        Slice ranges{};
        std::size_t offset = 0;  ///< The billboards of the layer's earlier groups.
        std::size_t count = 0;
        Sort sort = Sort::Depth;
    };

    /// Billboards that follow each other in the final order.
    struct Copy {
        const SortItem* items = nullptr;  ///< If null, the billboards are the unsorted ones from `first` on.
        std::size_t first = 0;
        std::size_t count = 0;
        std::size_t target = 0;
    };

    /// The ranges since the last call become a group.
    std::size_t endGroup(Sort order);
    [[nodiscard]] SortItem* itemsOf(const Group& group) const;
    [[nodiscard]] std::uint32_t rankOf(const Layer& layer, std::uint32_t index) const;
    void addCopy(Copy copy);
    /// Places `count` billboards of a group from number `first` on, and adds them to the batches as `batch`.
    void place(const Group& group, std::size_t first, std::size_t count, Batch batch);
    void append(const Batch& batch);

    InstructionSet simd_;
    bool isShared_ = false;
    Buffer<SortItem> items_;  ///< For the layers that don't sort in place.
    std::vector<Layer> layers_;
    std::vector<Group> groups_;
    std::vector<Block> blocks_;
    std::vector<Slice> ranges_;
    std::vector<std::uint32_t> runEnds_;  ///< A run is one emitter's loose particles.
    std::vector<std::uint32_t> runRanks_;
    std::vector<Copy> copies_;
    std::size_t grouped_ = 0;  ///< Ranges that are in a group.
    std::size_t placed_ = 0;
};

}  // namespace mote::detail
