#pragma once

#include "block_context.h"

namespace mote::detail {

/// Gives the block's particles a position and a unit direction along the emitter's axes: first by the shape itself,
/// and then by the keys that all shapes have.
void placeInShape(BlockContext& context, const EmitterProgram& program, const VectorArray& positions,
                  const VectorArray& directions);

}  // namespace mote::detail
