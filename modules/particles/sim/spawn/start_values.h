#pragma once

#include "spawn_request.h"

namespace mote::detail {

/// Fills the context's block with newborn particles, each as it is at the moment of its birth: the shape, the `start`
/// values, what it inherits, and the affectors' `init`. `births` has an item for each instance of the block.
/// Returns the seconds from each birth to its request's `until`, in a scratch array.
const float* setStartValues(BlockContext& context, std::span<const BlockBirths> births);

}  // namespace mote::detail
