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
    Buffer<Billboard> billboards;
    std::vector<Batch> batches;

    void clear(std::size_t capacity);

    /// All that was packed since the last call is loose. A layer's loose particles come before its blocks, by rank.
    void endLoose(std::uint32_t rank);
    /// All that was packed since the last call is a block, ordered within by `sort`. For trails, `batch` has their
    /// range.
    void endBlock(Batch batch, Sort sort, std::uint32_t key, std::uint32_t rank);
    /// `isOrderless` says that nothing in the layer covers anything.
    void endLayer(Batch::Pass pass, bool isOrderless);

    /// In place of those three, where the GPU does the sorting: puts all that was packed since the last call after the
    /// billboards so far, ordered by `sort`. Returns their order.
    std::span<const SortItem> placeAlone(Sort sort);

private:
    /// Orders all that was packed since the last call, and gives `batch` its range.
    void takeBlock(Batch& batch, Sort sort);
    void place(Batch& batch);
    struct Run {
        std::size_t end = 0;
        std::uint32_t rank = 0;
    };

    struct Block {
        Batch batch{};
        std::uint32_t key = 0;
        std::uint32_t rank = 0;
    };

    [[nodiscard]] std::uint32_t rankOf(std::uint32_t index) const;
    /// Its range is one of the order, or of the trail points.
    void append(Batch batch);

    Buffer<SortItem> spare_;
    std::vector<Run> runs_;
    std::vector<Block> blocks_;
    std::size_t layerStart_ = 0;
    std::size_t taken_ = 0;  ///< Of the packed ones, by `endLoose` and `endBlock`.
    std::size_t placed_ = 0;
};

}  // namespace mote::detail
