#pragma once

#include "block_context.h"

/// The kernels that move particles and age them. Each sets the bits in `dead` of particles whose lifetime is over.
namespace mote::detail {

/// Applies `motion` and moves a page, all in one pass over memory, while prefetching the small page `next`, if any.
/// Overwrites the bits of `dead`, and returns whether any is set.
bool moveLinear(InstructionSet simd, const ChannelTable& channels, std::size_t count, const LinearMotion& motion,
                float dt, std::uint64_t* dead, const float* next);
/// `moveLinear` for a block whose particles may each have their own `LinearMotion`.
void moveLinear(const BlockContext& context, Numbers keep, const Vectors& add, float dt);

/// Fills the arrays that the context's sweep has: all of them, or only the velocity.
void beginSweep(const BlockContext& context, Numbers dt);

/// Stores each particle's motion in `headings`. A particle at rest keeps its last heading.
void keepHeading(const BlockContext& context, const VectorArray& headings);

/// `motion` becomes the mean of the sweep's first velocity and the present one.
void findMeanVelocity(const BlockContext& context, const VectorArray& motion);

/// Moves the particles at `motion`, or without that array at their mean velocity, and ages them. Any drift channels get
/// the difference between the two velocities.
void moveAt(const BlockContext& context, const VectorArray& motion, Numbers dt);

}  // namespace mote::detail
