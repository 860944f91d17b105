#include "outlines.h"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

namespace mote::detail {
namespace {

/// From 0 to 255.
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
        return glm::uvec4(glm::floor(least * 65535.0)) | glm::uvec4(glm::ceil(most * 65535.0)) << 16U;
    }
};

}  // namespace

Outlines outlinesOf(const Image& image, glm::ivec4 rect, Weighting weighting) {
    std::array<float, outlineCount> thresholds{};
    for (std::size_t k = 1; k < outlineCount; k++)
        thresholds[k] = 255 * std::exp2(faintestOutline + static_cast<float>(k - 1) * outlineStep);
    std::array<Octagon, outlineCount> octagons;
    for (int y = 0; y < rect.w; y++) {
        const Image::Pixel* row = image.data() + (rect.y + y) * image.width() + rect.x;
        // Each outline lies within the one before.
        int first = 0;
        int end = rect.z;
        for (std::size_t k = 0; k < outlineCount; k++) {
            while (first < end && strengthOf(row[first], weighting) <= thresholds[k]) first++;
            while (first < end && strengthOf(row[end - 1], weighting) <= thresholds[k]) end--;
            if (first == end) break;
            for (const glm::ivec2 corner : {glm::ivec2(first, y), {first, y + 1}, {end, y}, {end, y + 1}})
                octagons[k].add(glm::dvec2(corner) / glm::dvec2(rect.z, rect.w));
        }
    }
    Outlines outlines;
    std::transform(octagons.begin(), octagons.end(), outlines.begin(), std::mem_fn(&Octagon::packed));
    return outlines;
}

}  // namespace mote::detail
