#include "noise_tile.h"

#include "stable_math.h"

namespace mote::detail::textures {

float RandomStream::between(float low, float high) {
    state_ += 0x9e3779b9U;
    std::uint32_t bits = (state_ ^ state_ >> 16) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return glm::mix(low, high, static_cast<float>(bits >> 8) * 0x1p-24F);
}

glm::vec3 RandomStream::direction() {
    const float z = between(-1, 1);
    return {directionOfDegrees(between(0, 360)) * glm::sqrt(1 - z * z), z};
}

NoiseTile::NoiseTile(std::uint32_t seed, int cells, int octaves, float gain) : texels_(side * side, glm::vec4(0)) {
    RandomStream randomStream(seed);
    float strength = 1.4F;
    for (int octave = 0; octave < octaves; octave++) {
        addOctave(randomStream, cells << octave, strength);
        strength *= gain;
    }
}

/// Gradient noise: every corner of a lattice has a random slope, and a point blends the four around it.
void NoiseTile::addOctave(RandomStream& randomStream, int cells, float strength) {
    std::vector<glm::mat2x4> slopes(static_cast<std::size_t>(cells * cells));
    for (glm::mat2x4& slope : slopes) {
        for (int channel = 0; channel < 4; channel++) {
            const glm::vec2 direction = directionOfDegrees(randomStream.between(0, 360));
            slope[0][channel] = direction.x;
            slope[1][channel] = direction.y;
        }
    }
    // Each octave is zero at its lattice's corners, which would show as a grid if the lattices lined up.
    const float shift = randomStream.between(0, 1);
    for (std::size_t texel = 0; texel < texels_.size(); texel++) {
        const glm::vec2 place = glm::vec2(texel % side, texel / side) * (static_cast<float>(cells) / side) + shift;
        const glm::ivec2 low(place);
        const glm::vec2 fraction = place - glm::vec2(low);
        const glm::vec2 ease = fraction * fraction * fraction * (fraction * (fraction * 6.0F - 15.0F) + 10.0F);
        const auto corner = [&](int x, int y) {
            const int which = (low.y + y) % cells * cells + (low.x + x) % cells;
            return slopes[static_cast<std::size_t>(which)] * (fraction - glm::vec2(x, y));
        };
        const auto row = [&](int y) { return glm::mix(corner(0, y), corner(1, y), ease.x); };
        texels_[texel] += strength * glm::mix(row(0), row(1), ease.y);
    }
}

}  // namespace mote::detail::textures
