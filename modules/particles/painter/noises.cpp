#include <algorithm>
#include <numeric>

#include "noise_tile.h"
#include "painters.h"

namespace mote::detail::textures {
namespace {

/// Paints `valueAt(place)`, for places from 0 to 1, and replaces each value by the fraction of pixels below it.
template <class ValueAt>
Painting paintEqualised(const ValueAt& valueAt) {
    Painting painting = paintWhite({256, 256}, [&](glm::vec2 point) { return valueAt(point * 0.5F + 0.5F); });
    std::vector<std::size_t> order(painting.pixels.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return painting.pixels[i].alpha; });
    for (std::size_t rank = 0; rank < order.size(); rank++)
        painting.pixels[order[rank]].alpha = static_cast<float>(rank) / static_cast<float>(order.size() - 1);
    return painting;
}

}  // namespace

Painting paintNoise() {
    const NoiseTile clouds(11, 4, 4);
    const NoiseTile swirl(12, 3, 2);
    return paintEqualised([&](glm::vec2 place) {
        const glm::vec2 bent = place + glm::vec2(swirl.at(place.x, place.y)) * 0.05F;
        return clouds.at(bent.x, bent.y).x;
    });
}

Painting paintCells() {
    constexpr int side = 6;
    RandomStream randomStream(13);
    std::vector<glm::vec2> seeds;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            const float across = randomStream.between(-0.35F, 0.35F) + (y % 2 == 0 ? 0.0F : 0.5F);
            seeds.push_back((glm::vec2(x, y) + glm::vec2(across, randomStream.between(-0.35F, 0.35F))) / float{side});
        }
    }
    return paintEqualised([&](glm::vec2 place) {
        glm::vec2 nearest(1);
        for (const glm::vec2 seed : seeds) {
            const float distance = glm::length(place - seed - glm::round(place - seed));
            nearest = {glm::min(nearest.x, distance), glm::clamp(distance, nearest.x, nearest.y)};
        }
        return nearest.x / nearest.y;
    });
}

Painting paintFibres() {
    const NoiseTile strands(14, 2, 2);
    return paintEqualised([&](glm::vec2 place) {
        const float y = place.y + 0.012F * strands.at(place.x, place.y).w;
        return strands.at(place.x, y * 4).x + 0.7F * strands.at(place.x, y * 9).y +
               0.35F * strands.at(place.x * 2, y * 19).z;
    });
}

}  // namespace mote::detail::textures
