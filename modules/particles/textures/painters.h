#pragma once

#include <mote/image.h>

/// The built-in textures. Their alpha is 0 on the edge of every frame, but for the square and the ends of the band.
namespace mote::detail::textures {

Image paintSquare();
Image paintDot();
Image paintSpark();
/// The streak's head is at the top.
Image paintStreak();
Image paintRing();
Image paintStar();
Image paintFlake();
/// The same all along x.
Image paintBand();

/// A looping flipbook of a puff that keeps its size, lit from the top.
Image paintSmoke();
/// A looping flipbook for about 30 frames a second. It is white, and its alpha is heat.
Image paintFlame();

}  // namespace mote::detail::textures
