#pragma once

#include "canvas.h"

/// The built-in textures. Their alpha is 0 on the edge of every frame, but for the square and the sides along which one
/// tiles.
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

// These tile both ways. Each alpha is about as common as any other, so `dissolve` eats them at an even rate.
Painting paintNoise();
/// Bright walls between dark cells.
Painting paintCells();
/// Long along x.
Painting paintFibres();

/// For a ring or a trail: its sharp edge is at the top, and its head on the right.
Painting paintSlash();
/// It tiles along x.
Painting paintLightning();
Painting paintFlare();
Painting paintRunes();
Painting paintScorch();
Painting paintCrack();
Painting paintSplash();

// Flipbooks of 16 frames that play once, for `filter: nearest`.
Painting paintPixelPuff();
Painting paintPixelStar();

}  // namespace mote::detail::textures
