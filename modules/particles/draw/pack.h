#pragma once

#include "depth_sort.h"
#include "entries.h"

namespace mote::detail {

/// Billboards before and after sorting. Each entry has a range of the unsorted ones to itself, which it may not fill.
struct Packed {
    Buffer<Billboard> billboards;
    Buffer<std::uint32_t> ids;
    /// Until a layer is sorted, its range of `sorted` holds its keys and the sort's scratch memory, so those take no
    /// memory of their own.
    Buffer<Billboard> sorted;

    void reserve(std::size_t capacity) {
        billboards.reserve(capacity);
        ids.reserve(capacity);
        sorted.reserve(capacity);
    }

    /// The sort keys of the layer whose range of the unsorted billboards is `layer`.
    [[nodiscard]] std::uint32_t* keysOf(Slice layer) const {
        return reinterpret_cast<std::uint32_t*>(sorted.data() + layer.begin);
    }
};

/// A block's billboards, before those that are dead or out of sight are left out.
struct BlockBillboards {
    /// The first and the second half of each billboard. The looks aren't set.
    std::array<glm::vec4, blockSize> fronts;
    std::array<glm::vec4, blockSize> backs;
    std::array<std::uint32_t, blockSize> keys;
    BlockBits seen;
};

/// The bits of a part's particles, from bit 0 on.
inline BlockBits seenOf(const DrawnPart& part, const BlockBits& seen) {
    return bitsOf(seen.data(),
                  {.begin = static_cast<std::uint32_t>(part.begin), .end = static_cast<std::uint32_t>(part.end)});
}

/// The tint of each particle's instance. With `forBlending`, it is adjusted for that blend mode.
Colors tintsOf(const DrawnBlock& block, const RenderDef* forBlending);

/// Makes a block's billboards and sort keys. First stretches the particles by their speed, if their facing says so.
void makeBillboards(const DrawnBlock& block, const EmitterProgram& emitter, const ViewCamera& camera,
                    BlockBillboards& made);

/// Adds the part's visible billboards to its entry's range. The first gets the look `look`, and each further one the
/// look `lookStep` after the previous one's.
void keepBillboards(const DrawnBlock& block, const DrawnPart& part, const BlockBillboards& made, std::uint32_t look,
                    std::uint32_t lookStep, Slice layer, const Packed& packed);

}  // namespace mote::detail
