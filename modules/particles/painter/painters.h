#pragma once

#include "canvas.h"

/// The built-in textures. Their alpha is 0 on the edge of every frame, except for the square and for sides that tile.
namespace mote::detail::textures {

Painting paintSquare();
Painting paintDot();
Painting paintSpark();
/// The streak's head is at the top.
Painting paintStreak();
Painting paintRing();
Painting paintStar();
Painting paintFlake();
/// The band is the same all along x.
Painting paintBand();

/// A looping flipbook of a puff that keeps its size, lit from the top.
Painting paintSmoke();
/// A looping flipbook for about 30 frames a second. It is white, and its alpha is heat.
Painting paintFlame();

// Noise, cells and fibres tile both ways. Their alphas are equalised, so `dissolve` removes them at an even rate.
Painting paintNoise();
/// Bright walls between dark cells.
Painting paintCells();
/// The fibres run along x.
Painting paintFibres();

/// The slash is for a ring or a trail: its sharp edge is at the top, and its head on the right.
Painting paintSlash();
/// The lightning tiles along x.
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
