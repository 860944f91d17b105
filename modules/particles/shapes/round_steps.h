#pragma once

#include <mote/blocks.h>

/// Where the round shapes put their `steps`. gpu_hooks.glsl has the GPU versions.
namespace mote::detail {

/// Places steps at even angles around a horizontal ellipse, facing away from its centre.
void placeStepsOnRim(const ShapeBlock& block, Numbers radiusX, Numbers radiusZ);

/// Places steps over a sphere from its top down, along a Fibonacci spiral, or around the outline of a flat one.
void placeStepsOnSphere(const ShapeBlock& block, Numbers radius);

/// Places steps on a cone's rim, with directions that are `degrees` from +Y.
void fanSteps(const ShapeBlock& block, Numbers radius, Numbers degrees);

}  // namespace mote::detail
