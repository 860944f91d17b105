#pragma once

#include <mote/image.h>

#include <glm/vec2.hpp>

/// Frames of one size, put together.
namespace mote::tools {

/// Columns and rows: near a square, and with no empty cell if that can be had.
glm::ivec2 gridFor(int frames);

/// In rows from the top left.
Image makeSheet(std::span<const Image> frames, glm::ivec2 grid);

/// Weighs colours by their alpha. `share` is that of `b`.
Image crossFade(const Image& a, const Image& b, float share);

/// It plays for ever, and each pass takes `seconds`, or 0.02 s a frame if that is longer. Alpha is ignored.
Status saveGif(std::span<const Image> frames, double seconds, const std::filesystem::path& path);

}  // namespace mote::tools
