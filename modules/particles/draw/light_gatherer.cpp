#include "light_gatherer.h"

#include <algorithm>

namespace mote::detail {

Light LightGatherer::Sum::light() const {
    const glm::dvec3 middle = places / weight();
    return {middle, color, static_cast<float>(std::sqrt(std::max(squares / weight() - glm::dot(middle, middle), 0.0)))};
}

void LightGatherer::gather(const DrawnBlock& block, float strength) {
    const auto shown = [](float part) { return std::clamp(part, 0.0F, 1.0F); };
    for (std::size_t i = 0; i < block.count; i++) {
        const Color hue{shown(block.red[i] * block.tint.r), shown(block.green[i] * block.tint.g),
                        shown(block.blue[i] * block.tint.b)};
        // An effect twice the size lights things twice as far away as brightly.
        const glm::vec3 color =
            hue.linear() * shown(block.alpha[i] * block.tint.a) * strength * block.scale * block.scale;
        if (!block.isAlive(i) || !isUsable(block.position[i] + block.size[i] + color)) continue;
        const glm::dvec3 place = block.position[i];
        const double weight = color.r + color.g + color.b;
        Sum& sum = sums_[block.id[i] % sums_.size()];
        sum.color += color;
        sum.places += place * weight;
        sum.squares += (glm::dot(place, place) + block.size[i] * block.size[i] / 4) * weight;
    }
}

void LightGatherer::finish(std::vector<Light>& lights) const {
    auto sums = sums_;
    for (std::size_t i = 0; i < sums.size(); i++) {
        if (!(sums[i].weight() > 0)) continue;
        for (Sum& other : std::span(sums).subspan(i + 1)) {
            if (!(other.weight() > 0)) continue;
            const Light a = sums[i].light();
            const Light b = other.light();
            if (glm::distance(a.position, b.position) > (a.radius + b.radius) / 2) continue;
            sums[i] = {sums[i].color + other.color, sums[i].places + other.places, sums[i].squares + other.squares};
            other = {};
        }
        lights.push_back(sums[i].light());
    }
}

}  // namespace mote::detail
