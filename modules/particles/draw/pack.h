#pragma once

#include <mote/draw_list.h>

#include "buffer.h"
#include "depth_sort.h"
#include "lens.h"
#include "looks.h"

namespace mote::detail {

/// Unsorted billboards, each with its particle's id and its place in the order.
struct Packed {
    Buffer<Billboard> billboards;
    Buffer<std::uint32_t> ids;
    Buffer<SortItem> order;
    std::size_t count = 0;

    void reserve(std::size_t capacity) {
        billboards.reserve(capacity, count);
        ids.reserve(capacity, count);
        order.reserve(capacity, count);
    }
};

/// A bit for each particle of a block.
using BlockBits = std::array<std::uint64_t, blockSize / 64>;

/// Adds the block's particles that are alive and in sight, all with one `look`, and returns which they were.
BlockBits pack(const DrawnBlock& block, const Lens& camera, const EmitterProgram& emitter, std::uint32_t look,
               Packed& packed);

}  // namespace mote::detail
