#pragma once

#include <mote/image.h>

#include <glm/vec2.hpp>

/// Sprite sheets and GIFs, from frames of one size.
namespace mote::tools {

/// The columns and rows of a sheet: near a square, and with no empty cell if possible.
glm::ivec2 gridFor(int frames);

/// Lays the frames out in rows from the top left.
Image makeSheet(std::span<const Image> frames, glm::ivec2 grid);

/// Blends two images, weighting colours by their alpha. `fraction` is the weight of `b`.
Image crossFade(const Image& a, const Image& b, float fraction);

/// Writes a GIF that loops for ever. A pass takes `seconds`, or 0.02 s a frame if that is longer. Alpha is ignored.
Status saveGif(std::span<const Image> frames, double seconds, const std::filesystem::path& path);

}  // namespace mote::tools
