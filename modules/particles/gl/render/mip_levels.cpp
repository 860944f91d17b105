#include "mip_levels.h"

#include <algorithm>
#include <glm/glm.hpp>

namespace mote::detail {
namespace {

Image halved(const Image& image, Weighting weighting) {
    Image half(image.width() / 2, image.height() / 2);
    for (int y = 0; y < half.height(); y++) {
        for (int x = 0; x < half.width(); x++) {
            glm::vec4 weighted(0);
            float alpha = 0;
            for (int corner = 0; corner < 4; corner++) {
                const glm::vec4 pixel(image.at(2 * x + corner % 2, 2 * y + corner / 2));
                weighted += glm::vec4(glm::vec3(pixel), 1) * (weighting == Weighting::ByAlpha ? pixel.a + 0.01F : 1);
                alpha += pixel.a;
            }
            half.at(x, y) = Image::Pixel(glm::vec4(glm::vec3(weighted) / weighted.w, alpha / 4) + 0.5F);
        }
    }
    return half;
}

/// Gives each invisible pixel the colour of its visible neighbours, or else of the `coarser` level, since filtering
/// mixes it into both.
void spreadColor(Image& image, const Image& coarser) {
    for (int y = 0; y < image.height(); y++) {
        for (int x = 0; x < image.width(); x++) {
            if (image.at(x, y).a > 0) continue;
            glm::ivec4 sum(0);
            for (int row = std::max(y - 1, 0); row < std::min(y + 2, image.height()); row++) {
                for (int column = std::max(x - 1, 0); column < std::min(x + 2, image.width()); column++) {
                    const glm::ivec4 pixel(image.at(column, row));
                    sum += glm::ivec4(glm::ivec3(pixel), 1) * pixel.a;
                }
            }
            image.at(x, y) =
                Image::Pixel(sum.a > 0 ? glm::ivec3(sum) / sum.a : glm::ivec3(coarser.at(x / 2, y / 2)), 0);
        }
    }
}

}  // namespace

void forEachLevel(const Image& image, glm::ivec4 rect, glm::ivec2 cell, Weighting weighting,
                  const std::function<void(int, const Image&)>& visit) {
    Image picture(cell.x, cell.y);
    for (int y = 0; y < cell.y; y++) {
        for (int x = 0; x < cell.x; x++)
            picture.at(x, y) = image.at(rect.x + std::min(x, rect.z - 1), rect.y + std::min(y, rect.w - 1));
    }
    for (Image::Pixel& pixel : picture.pixels()) {
        if (weighting == Weighting::Premultiply)
            pixel = Image::Pixel((glm::ivec3(pixel) * int{pixel.a} + 127) / 255, pixel.a);
    }
    std::vector<Image> levels;
    levels.push_back(std::move(picture));
    while (levels.back().width() > 1 && levels.back().height() > 1) levels.push_back(halved(levels.back(), weighting));
    for (std::size_t level = levels.size(); level-- > 0;) {
        if (weighting == Weighting::ByAlpha) spreadColor(levels[level], levels[std::min(level + 1, levels.size() - 1)]);
        visit(static_cast<int>(level), levels[level]);
    }
}

}  // namespace mote::detail
