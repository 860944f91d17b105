#pragma once

#include "canvas.h"

/// The built-in textures. Their alpha is 0 on the edge of every frame, but for the square and the ends of the band.
namespace mote::detail::textures {

Painting paintSquare();
Painting paintDot();
Painting paintSpark();
/// The streak's head is at the top.
Painting paintStreak();
Painting paintRing();
Painting paintStar();
Painting paintFlake();
/// The same all along x.
Painting paintBand();

/// A looping flipbook of a puff that keeps its size, lit from the top.
Painting paintSmoke();
/// A looping flipbook for about 30 frames a second. It is white, and its alpha is heat.
Painting paintFlame();

}  // namespace mote::detail::textures
