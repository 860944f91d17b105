#pragma once

#include <mote/blocks.h>

/// Where the round shapes put their `steps`. gpu_hooks.glsl has the twins.
namespace mote::detail {

/// At even angles around a level ellipse, facing away from its middle.
void placeStepsOnRim(const ShapeBlock& block, Numbers radiusX, Numbers radiusZ);

/// Over a sphere from its top down, along a Fibonacci spiral. If it is flat, around its outline.
void placeStepsOnSphere(const ShapeBlock& block, Numbers radius);

/// Tilts the directions on a rim up, until they are `degrees` from +Y.
void fanSteps(const ShapeBlock& block, Numbers radius, Numbers degrees);

}  // namespace mote::detail
