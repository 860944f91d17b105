#include "mip_levels.h"

#include <algorithm>
#include <glm/glm.hpp>

namespace mote::detail {
namespace {

Image halved(const Image& image, Weighting weighting) {
    Image half(image.width() / 2, image.height() / 2);
    for (int y = 0; y < half.height(); y++) {
        const Image::Pixel* upper = image.data() + 2 * y * image.width();
        const Image::Pixel* lower = upper + image.width();
        for (int x = 0; x < half.width(); x++, upper += 2, lower += 2) {
            float red = 0;
            float green = 0;
            float blue = 0;
            float weights = 0;
            int alpha = 0;
            for (const Image::Pixel* pixel : {upper, upper + 1, lower, lower + 1}) {
                const float weight = weighting == Weighting::ByAlpha ? pixel->a + 0.01F : 1;
                red += pixel->r * weight;
                green += pixel->g * weight;
                blue += pixel->b * weight;
                weights += weight;
                alpha += pixel->a;
            }
            half.at(x, y) =
                Image::Pixel(red / weights + 0.5F, green / weights + 0.5F, blue / weights + 0.5F, (alpha + 2) / 4);
        }
    }
    return half;
}

void forEachFineLevel(const Image& picture, const std::function<void(int, const Image&)>& visit) {
    std::vector<float> alphas;
    for (const Image::Pixel pixel : picture.pixels()) alphas.push_back(fineAlphaOf(pixel));
    auto width = static_cast<std::size_t>(picture.width());
    for (int level = 0; (std::min(picture.width(), picture.height()) >> level) > 0; level++) {
        Image texels(picture.width() >> level, picture.height() >> level);
        const std::size_t count = texels.pixels().size();
        for (std::size_t i = 0; i < count; i++)
            texels.data()[i] = Image::Pixel(glm::clamp(alphas[i] * glm::vec4(4, 16, 128, 1) + 0.5F, 0.0F, 255.0F));
        visit(level, texels);
        width /= 2;
        for (std::size_t i = 0; width > 0 && i < count / 4; i++) {
            const float* upper = &alphas[i / width * 4 * width + i % width * 2];
            alphas[i] = (upper[0] + upper[1] + upper[2 * width] + upper[2 * width + 1]) / 4;
        }
    }
}

/// Gives each transparent pixel the colour of its visible neighbours, or else of the `coarser` level, since filtering
/// mixes the pixel's colour into both.
void spreadColor(Image& image, const Image& coarser) {
    const int width = image.width();
    // Which columns have a visible pixel in the three rows at hand, with a spare one at each end.
    std::vector<std::uint8_t> shows(static_cast<std::size_t>(width) + 2);
    std::uint8_t* const showsAt = shows.data() + 1;
    for (int y = 0; y < image.height(); y++) {
        const int top = std::max(y - 1, 0);
        const int bottom = std::min(y + 1, image.height() - 1);
        for (int x = 0; x < width; x++) showsAt[x] = image.at(x, top).a | image.at(x, y).a | image.at(x, bottom).a;
        for (int x = 0; x < width; x++) {
            Image::Pixel& own = image.at(x, y);
            if (own.a > 0) continue;
            if ((showsAt[x - 1] | showsAt[x] | showsAt[x + 1]) == 0) {
                own = coarser.at(x / 2, y / 2);
                own.a = 0;
                continue;
            }
            glm::ivec4 sum(0);
            for (int row = top; row <= bottom; row++) {
                for (int column = std::max(x - 1, 0); column < std::min(x + 2, width); column++) {
                    const glm::ivec4 pixel(image.at(column, row));
                    sum += glm::ivec4(glm::ivec3(pixel), 1) * pixel.a;
                }
            }
            own = Image::Pixel(glm::ivec3(sum) / sum.a, 0);
        }
    }
}

}  // namespace

void forEachLevel(const Image& image, glm::ivec4 rect, glm::ivec2 cell, Weighting weighting,
                  const std::function<void(int, const Image&)>& visit) {
    Image picture(cell.x, cell.y);
    for (int y = 0; y < cell.y; y++) {
        const Image::Pixel* row = image.data() + (rect.y + std::min(y, rect.w - 1)) * image.width() + rect.x;
        std::fill_n(std::copy_n(row, rect.z, &picture.at(0, y)), cell.x - rect.z, row[rect.z - 1]);
    }
    if (weighting == Weighting::FineAlpha) return forEachFineLevel(picture, visit);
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
