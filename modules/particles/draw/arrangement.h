#pragma once

#include "pack.h"

namespace mote::detail {

/// Puts what has been packed in order, one layer of one pass at a time, and cuts it into batches.
///
/// Loose particles are sorted one by one across their emitters. A block keeps one emitter's particles or trails
/// together, and goes in among them by its own distance. Slots change as particles die, so ties go by what doesn't:
/// the emitter's rank in the world, and then the id.
class Arrangement {
public:
    Packed packed;
    std::vector<Batch> batches;

    /// Makes room for `capacity` billboards, in `parts` calls of `endLoose` and `endBlock`.
    void reserve(std::size_t capacity, std::size_t parts);
    /// Starts a new list, with that much room.
    void clear(InstructionSet simd, std::size_t capacity, std::size_t parts);

    /// All that was packed since the last call is loose. A layer's loose particles come before its blocks, by rank.
    void endLoose(std::uint32_t rank);
    /// All that was packed since the last call is a block, ordered within by `sort`. For trails, `batch` has their
    /// range.
    void endBlock(Batch batch, Sort sort, std::uint32_t key, std::uint32_t rank);
    /// `isOrderless` says that nothing in the layer covers anything.
    void endLayer(Batch::Pass pass, bool isOrderless);

    /// Replaces `endLoose`, `endBlock` and `endLayer` where the GPU does the sorting: puts all that was packed since
    /// the last call after the billboards so far, ordered by `sort`, and adds their keys.
    void placeAlone(Sort sort, std::vector<std::uint32_t>& keys);

private:
    struct Block {
        Batch batch{};
        Sort sort = Sort::Depth;
        std::uint32_t key = 0;
        std::uint32_t rank = 0;
    };

    /// One quarter of the layer's part of `packed.sorted`, with room for all its sort items. The last quarter is read
    /// ahead of the billboards that overwrite it, so the sorted items must end up there.
    [[nodiscard]] SortItem* quarter(std::size_t which) const;
    /// Sorts this range of the packed billboards into its place in the last quarter.
    void order(Slice range, Sort sort, std::span<const std::uint32_t> runEnds = {}) const;
    /// Copies the layer's billboards to `packed.sorted` in their final order, which ends the layer.
    void gather();
    [[nodiscard]] std::uint32_t rankOf(std::uint32_t index) const;
    /// The range of `batch` is in the packed billboards, or in the trail points.
    void append(Batch batch);

    InstructionSet simd_;
    std::vector<std::uint32_t> runEnds_;
    std::vector<std::uint32_t> runRanks_;
    std::vector<Block> blocks_;
    std::size_t taken_ = 0;  ///< Packed billboards that `endLoose` and `endBlock` have taken.
    std::size_t placed_ = 0;
};

}  // namespace mote::detail
