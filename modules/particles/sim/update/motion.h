#pragma once

#include "block_context.h"

/// The kernels that move particles and make them older. Each sets the bits in `dead` of particles whose time is up.
namespace mote::detail {

/// Applies `motion` and moves a page, all in one pass over memory, while prefetching the small page `next`, if any.
/// Overwrites the bits of `dead`, and returns whether any is set.
bool moveLinear(InstructionSet simd, const ChannelTable& channels, std::size_t count, const LinearMotion& motion,
                float dt, std::uint64_t* dead, const float* next);
/// `moveLinear` for a block whose particles may each have their own `LinearMotion`.
void moveLinear(const BlockContext& context, Numbers keep, const Vectors& add, float dt);

/// Fills the arrays that the context's sweep has: all of them, or only the velocity.
void beginSweep(const BlockContext& context, Numbers dt);

/// Notes in `headings` which way each particle is moving. One that is at rest keeps its last.
void keepHeading(const BlockContext& context, const VectorArray& headings);

/// `motion` becomes the mean of the sweep's first velocity and the present one.
void findMeanVelocity(const BlockContext& context, const VectorArray& motion);

/// Moves at `motion`, or without it at the mean velocity, and notes how the two differ if there are drift channels.
void moveAt(const BlockContext& context, const VectorArray& motion, Numbers dt);

}  // namespace mote::detail
