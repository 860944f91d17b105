#include "smoke_lobes.h"

#include <array>

#include "noise_tile.h"
#include "stable_math.h"

namespace mote::detail::textures {
namespace {

constexpr int largeLobes = 9;
/// How many buds a large lobe has, and how many each of those has.
constexpr std::array budCounts{12, 7};
constexpr float goldenFraction = 0.381966F;

/// Spreads `count` directions evenly over the near half of a ball, in a sunflower's spiral.
glm::vec3 spiral(int number, int count, float turns) {
    const float z = 1 - (static_cast<float>(number) + 0.5F) / static_cast<float>(count);
    return {directionOfDegrees(360 * (turns + static_cast<float>(number) * goldenFraction)) * glm::sqrt(1 - z * z), z};
}

/// Each bud swells out of its parent, rolls up and away from the middle of the puff, and sinks back in.
void addWithBuds(std::vector<Lobe>& lobes, const Lobe& lobe, std::size_t generation, RandomStream& randomStream,
                 float time) {
    lobes.push_back(lobe);
    if (generation == budCounts.size()) return;
    const int count = budCounts.at(generation);
    const float turns = randomStream.between(0, 1);
    const glm::vec3 roll = 1.5F * glm::vec3(lobe.centre.x, lobe.centre.y + 0.25F, -0.1F);
    for (int bud = 0; bud < count; bud++) {
        const float age = glm::fract(time + randomStream.between(0, 1));
        const float swell = 4 * age * (1 - age);
        const glm::vec3 direction = glm::normalize(spiral(bud, count, turns) + (age - 0.5F) * roll);
        const Lobe child{.centre = lobe.centre + direction * lobe.radius * (0.56F + 0.3F * swell),
                         .radius = lobe.radius * randomStream.between(0.34F, 0.56F),
                         .presence = lobe.presence * glm::smoothstep(0.0F, 0.8F, swell),
                         .facingUp = glm::mix(lobe.facingUp, direction.y, generation == 0 ? 0.66F : 0.3F)};
        addWithBuds(lobes, child, generation + 1, randomStream, time);
    }
}

}  // namespace

std::vector<Lobe> smokeLobes(float time) {
    std::vector<Lobe> lobes;
    // Every frame uses the same random numbers, so each lobe keeps its identity from frame to frame.
    RandomStream randomStream(5);
    for (int large = 0; large < largeLobes; large++) {
        const glm::vec3 direction = spiral(large, largeLobes, 0.1F);
        const glm::vec2 orbit = directionOfDegrees(360 * (time + randomStream.between(0, 1)));
        const glm::vec3 wander = randomStream.direction() * 0.05F * orbit.x;
        const Lobe lobe{.centre = direction * randomStream.between(0.46F, 0.52F) + wander,
                        .radius = randomStream.between(0.27F, 0.33F) * (1 + 0.1F * orbit.y),
                        .presence = 1,
                        .facingUp = direction.y};
        addWithBuds(lobes, lobe, 0, randomStream, time);
    }
    return lobes;
}

}  // namespace mote::detail::textures
