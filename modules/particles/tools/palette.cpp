#include "palette.h"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

namespace mote::tools {
namespace {

constexpr std::size_t mostSamples = 400'000;

struct Cluster {
    std::span<glm::ivec3> samples;
    glm::dvec3 mean{0};
    glm::dvec3 spread{0};  ///< The sums of squared differences.

    explicit Cluster(std::span<glm::ivec3> members) : samples(members) {
        for (const glm::ivec3 sample : samples) mean += glm::dvec3(sample);
        mean /= static_cast<double>(samples.size());
        for (const glm::ivec3 sample : samples) spread += (glm::dvec3(sample) - mean) * (glm::dvec3(sample) - mean);
    }

    /// How much the cluster needs splitting. This grows more slowly than the cluster's size, or a wide background would
    /// take all the colours from the sparks in front of it.
    [[nodiscard]] double need() const {
        return (spread.x + spread.y + spread.z) / std::sqrt(static_cast<double>(samples.size()));
    }
};

}  // namespace

Palette::Palette(std::span<const Image> pictures, std::size_t most) : nearest_(std::size_t{1} << 24U, -1) {
    std::vector<glm::ivec3> samples;
    const std::size_t stride = (pictures.size() * pictures.front().pixels().size() / mostSamples) | 1U;
    for (std::size_t n = 0; n < pictures.size(); n++) {
        const std::span<const Image::Pixel> pixels = pictures[n].pixels();
        for (std::size_t i = n % stride; i < pixels.size(); i += stride) samples.emplace_back(pixels[i]);
    }
    std::vector<Cluster> clusters{Cluster(samples)};
    while (clusters.size() < most) {
        Cluster& widest = *std::max_element(clusters.begin(), clusters.end(),
                                            [](const Cluster& a, const Cluster& b) { return a.need() < b.need(); });
        if (widest.need() == 0) break;
        const int axis = widest.spread.x >= std::max(widest.spread.y, widest.spread.z)
                             ? 0
                             : (widest.spread.y >= widest.spread.z ? 1 : 2);
        const std::span<glm::ivec3> all = widest.samples;
        const auto middle =
            std::partition(all.begin(), all.end(), [&](glm::ivec3 sample) { return sample[axis] < widest.mean[axis]; });
        widest = Cluster({all.begin(), middle});
        clusters.emplace_back(std::span(middle, all.end()));
    }
    for (const Cluster& cluster : clusters) colors_.emplace_back(glm::round(cluster.mean));
}

std::uint8_t Palette::nearestTo(glm::ivec3 color) {
    std::int16_t& known = nearest_[(static_cast<std::size_t>(color.r) * 256 + static_cast<std::size_t>(color.g)) * 256 +
                                   static_cast<std::size_t>(color.b)];
    if (known < 0) {
        const auto distance = [color](glm::ivec3 other) {
            return glm::dot(glm::vec3(other - color), glm::vec3(other - color));
        };
        const auto best = std::min_element(colors_.begin(), colors_.end(),
                                           [&](glm::ivec3 a, glm::ivec3 b) { return distance(a) < distance(b); });
        known = static_cast<std::int16_t>(best - colors_.begin());
    }
    return static_cast<std::uint8_t>(known);
}

std::uint8_t Palette::numberOf(Image::Pixel pixel, int x, int y) {
    // Dithers by overshooting the nearest colour's error, in a 2 x 2 pattern. A colour that is in the palette stays
    // flat.
    const glm::ivec3 color(pixel);
    const int ditherLevel = (x + y) % 2 * 2 + y % 2;
    const glm::ivec3 miss = color - colors_[nearestTo(color)];
    return nearestTo(glm::clamp(color + miss * ditherLevel * ditherLevel / 3, 0, 255));
}

}  // namespace mote::tools
