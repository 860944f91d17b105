#pragma once

#include <mote/draw_list.h>

#include "appearance.h"
#include "buffer.h"
#include "depth_sort.h"
#include "view_camera.h"

namespace mote::detail {

/// Billboards before and after sorting. Until a layer is in order, its part of `sorted` holds its keys and the sort's
/// work, so those take no memory of their own.
struct Packed {
    Buffer<Billboard> billboards;
    Buffer<std::uint32_t> ids;
    Buffer<Billboard> sorted;
    std::size_t count = 0;
    std::size_t layerStart = 0;

    /// Kernels write whole vectors, and the sort asks for memory ahead.
    void reserve(std::size_t capacity) {
        billboards.reserve(capacity + widestVector, count);
        ids.reserve(capacity + widestVector, count);
        sorted.reserve(capacity + widestVector, count);
    }

    /// The sort key of the billboard with this index, which is in the present layer.
    [[nodiscard]] std::uint32_t* keyAt(std::size_t index) const {
        return reinterpret_cast<std::uint32_t*>(sorted.data() + layerStart) + (index - layerStart);
    }
};

/// Adds the block's particles that are alive and in view, all with one `look`, and returns which they were.
BlockBits pack(const DrawnBlock& block, const ViewCamera& camera, const EmitterProgram& emitter, std::uint32_t look,
               Packed& packed);

}  // namespace mote::detail
