#pragma once

#include <mote/affectors.h>

#include "block_context.h"
#include "noise_waves.h"

/// The turbulence field at particles' positions. The field scales with each instance, and moves by that instance's
/// clock.
namespace mote::detail {

/// What the field depends on, for each instance of a block. Kernels read whole vectors, so each array has spare items.
struct InstanceClocks {
    std::size_t count;
    std::array<double, blockSize + widestVector> times;
    std::array<float, blockSize + widestVector> frequencies;
};

/// For each wave of an octave, its phase for each instance of a block.
using PhaseTables = std::array<std::array<float, blockSize + widestVector>, wavesPerOctave>;

/// The field is defined along the files' Y-up axes, so in a Z-up world it is rotated relative to the simulation's.
inline bool isFieldTurned(const Frame& frame) { return frame.isZUp && !frame.isLocal; }

inline std::size_t octaveCount(const Turbulence& turbulence) { return turbulence.waves->size() / wavesPerOctave; }

/// One octave of the field in the simulation's space at `time`, for the first instance of the block.
Octave octaveAt(std::size_t index, const Turbulence& turbulence, const BlockContext& context, double time);

/// The field at `points`, `lead` seconds after the start of the tick, in scratch arrays.
VectorArray sampleField(const Turbulence& turbulence, const BlockContext& context, const Vectors& points, float lead);

}  // namespace mote::detail
