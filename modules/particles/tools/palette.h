#pragma once

#include <mote/image.h>

#include <glm/vec3.hpp>

namespace mote::tools {

/// A few colours that stand for all those of some pictures. giflib's own quantiser keeps five bits a channel, which
/// leaves bands in every glow on a dark ground.
class Palette {
public:
    Palette(std::span<const Image> pictures, std::size_t most);

    [[nodiscard]] const std::vector<glm::ivec3>& colors() const { return colors_; }
    /// The palette index for a pixel. Dithering depends on the position alone, so that still areas of an animation keep
    /// their indices.
    [[nodiscard]] std::uint8_t numberOf(Image::Pixel pixel, int x, int y);

private:
    std::uint8_t nearestTo(glm::ivec3 color);

    std::vector<glm::ivec3> colors_;
    std::vector<std::int16_t> nearest_;  ///< The palette index of each 24-bit colour, or -1 until it is needed.
};

}  // namespace mote::tools
