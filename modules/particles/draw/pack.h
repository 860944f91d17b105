#pragma once

#include <mote/draw_list.h>

#include "depth_sort.h"
#include "frustum.h"
#include "looks.h"

namespace mote::detail {

struct Lens {
    View view;
    Frustum frustum;
};

/// Unsorted billboards, each with its particle's id and its place in the order.
struct Packed {
    Billboard* billboards = nullptr;
    std::uint32_t* ids = nullptr;
    SortItem* order = nullptr;
    std::size_t count = 0;
};

/// Adds the block's particles that are alive and in sight. There must be room for all of them.
void pack(const DrawnBlock& block, const Lens& camera, const RenderDef& render, std::uint32_t style, Packed& packed);

}  // namespace mote::detail
