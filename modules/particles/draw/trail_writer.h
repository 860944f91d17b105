#pragma once

#include "trail_tracer.h"

namespace mote::detail {

/// Writes the trail points of the paths that `tracer` has found for an entry. The curves of width and colour are
/// sampled for a block of points at a time.
void writeTrails(Workspace& workspace, const Surroundings& surroundings, const EntryView& view,
                 const TrailTracer& tracer, TrailPoint* points);

Bounds boundsOf(InstructionSet simd, std::span<const TrailTracer::Place> places);

}  // namespace mote::detail
