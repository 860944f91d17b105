#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <vector>

namespace mote::detail {

/// The turbulence field is a sum of plane waves that each push across their own direction of travel. Such a sum has no
/// divergence, whatever the waves' profile, and needs no lattice, no hashing per particle and no table.
struct NoiseWave {
    glm::vec3 travel{0};  ///< Turns of phase per unit of length.
    glm::vec3 push{0};
    float phase = 0;  ///< Turns.
    float speed = 0;  ///< Turns of phase per unit of scrolling.
};

inline constexpr int wavesPerOctave = 8;
inline constexpr int maxOctaves = 6;
using Octave = std::array<NoiseWave, wavesPerOctave>;

/// Makes the waves for a field with swirls about one unit wide, and a root mean square magnitude of 1.
std::vector<NoiseWave> makeNoiseWaves(std::uint32_t seed, int octaves);

}  // namespace mote::detail
