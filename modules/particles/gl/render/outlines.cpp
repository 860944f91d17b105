#include "outlines.h"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <vector>

namespace mote::detail {
namespace {

/// How much a pixel shows, from 0 to 255.
float strengthOf(Image::Pixel pixel, Weighting weighting) {
    if (weighting == Weighting::FineAlpha) return fineAlphaOf(pixel);
    return weighting == Weighting::None ? std::max({pixel.r, pixel.g, pixel.b, pixel.a}) : pixel.a;
}

struct Octagon {
    glm::dvec4 least{1};
    glm::dvec4 most{0};

    void add(glm::dvec2 uv) {
        const glm::dvec4 measures(uv, (uv.x + uv.y) / 2, (uv.x - uv.y + 1) / 2);
        least = glm::min(least, measures);
        most = glm::max(most, measures);
    }

    [[nodiscard]] glm::uvec4 packed() const {
        const glm::uvec4 low(glm::floor(least * 65535.0));
        const glm::uvec4 high(glm::ceil(most * 65535.0));
        return low | high << 16U;
    }
};

/// One mip level of a frame's strengths.
struct StrengthLevel {
    glm::ivec2 size{0};
    glm::dvec2 texel{0};  ///< In texture coordinates.
    std::vector<float> strengths{};

    [[nodiscard]] const float* row(int y) const { return strengths.data() + std::min(y, size.y - 1) * size.x; }

    [[nodiscard]] StrengthLevel halved() const {
        StrengthLevel half{(size + 1) / 2, texel * 2.0};
        for (int y = 0; y < size.y; y += 2) {
            for (int x = 0; x < size.x; x += 2) {
                const int next = std::min(x + 1, size.x - 1);
                half.strengths.push_back((row(y)[x] + row(y)[next] + row(y + 1)[x] + row(y + 1)[next]) / 4);
            }
        }
        return half;
    }

    /// Adds the square in which filtering keeps a texel above the threshold. Sampling is clamped at the frame's sides.
    void addTexel(glm::ivec2 place, float threshold, Octagon& octagon) const {
        const float strength = row(place.y)[place.x];
        if (strength <= threshold) return;
        const double reach = 1 - threshold / strength;
        const glm::dvec2 middle = glm::dvec2(place) + 0.5;
        const glm::dvec2 low =
            glm::mix(glm::min((middle - reach) * texel, 1.0), glm::dvec2(0), glm::equal(place, glm::ivec2(0)));
        const glm::dvec2 high =
            glm::mix(glm::min((middle + reach) * texel, 1.0), glm::dvec2(1), glm::equal(place, size - 1));
        for (const glm::dvec2 corner : {low, high, glm::dvec2(low.x, high.y), glm::dvec2(high.x, low.y)})
            octagon.add(corner);
    }

    void addTo(std::array<Octagon, outlineCount>& octagons) const {
        std::array<float, outlineCount> thresholds{};
        for (std::size_t k = 1; k < outlineCount; k++)
            thresholds[k] = 255 * std::exp2(faintestOutline + static_cast<float>(k - 1) * outlineStep);
        for (int y = 0; y < size.y; y++) {
            const float* own = row(y);
            const auto peak = static_cast<int>(std::max_element(own, own + size.x) - own);
            // Each outline lies within the one before.
            int first = 0;
            int last = size.x - 1;
            for (std::size_t k = 0; k < outlineCount && own[peak] > thresholds[k]; k++) {
                while (own[first] <= thresholds[k]) first++;
                while (own[last] <= thresholds[k]) last--;
                // No other texel of the row reaches further in any of the eight directions.
                for (const int x : {first, std::min(first + 1, last), peak, std::max(last - 1, first), last})
                    addTexel({x, y}, thresholds[k], octagons[k]);
            }
        }
    }
};

}  // namespace

Outlines outlinesOf(const Image& image, glm::ivec4 rect, Weighting weighting) {
    StrengthLevel level{{rect.z, rect.w}, 1.0 / glm::dvec2(rect.z, rect.w)};
    level.strengths.resize(static_cast<std::size_t>(rect.z) * static_cast<std::size_t>(rect.w));
    for (int y = 0; y < rect.w; y++) {
        const Image::Pixel* row = image.data() + (rect.y + y) * image.width() + rect.x;
        std::transform(row, row + rect.z, level.strengths.begin() + y * rect.z,
                       [weighting](Image::Pixel pixel) { return strengthOf(pixel, weighting); });
    }
    std::array<Octagon, outlineCount> octagons;
    Outlines outlines;
    for (std::size_t i = 0; i < outlineLevels; i++) {
        level.addTo(octagons);
        std::transform(octagons.begin(), octagons.end(), &outlines[i * outlineCount], std::mem_fn(&Octagon::packed));
        level = level.halved();
    }
    return outlines;
}

}  // namespace mote::detail
