#include "noise_waves.h"

#include <cmath>

#include "hash.h"
#include "pose.h"
#include "stable_math.h"

namespace mote::detail {

std::vector<NoiseWave> makeNoiseWaves(std::uint32_t seed, int octaves) {
    constexpr float goldenAngle = 137.50776F;
    constexpr float profileMeanSquare = 8.0F / 15;
    std::uint32_t draws = 0;
    const auto draw = [&] { return random01(draws++, combine(seed, 0)); };

    std::vector<NoiseWave> waves;
    float meanSquare = 0;
    for (int octave = 0; octave < octaves; octave++) {
        const auto fineness = static_cast<float>(1 << octave);
        const glm::mat3 turn = glm::mat3_cast(rotationOfEuler(glm::vec3{draw(), draw(), draw()} * 360.0F));
        glm::vec3 lastPush(1, 0, 0);
        for (int i = 0; i < wavesPerOctave; i++) {
            // Evenly spread directions and unrelated wavelengths hide any pattern.
            const float height = (static_cast<float>(i) + 0.5F) / wavesPerOctave;
            const glm::vec2 around =
                directionOfDegrees(goldenAngle * static_cast<float>(i)) * std::sqrt(1 - height * height);
            const glm::vec3 direction = turn * glm::vec3(around.x, height, around.y);
            lastPush = unitOr(glm::cross(direction, lastPush), turnYTo(direction)[0]);
            NoiseWave& wave = waves.emplace_back();
            wave.travel = direction * (fineness * (0.33F + 0.34F * draw()));
            wave.push = lastPush / fineness;
            wave.phase = draw();
            wave.speed = fineness * (0.3F + 0.4F * draw()) * (i % 2 == 0 ? 1.0F : -1.0F);
            meanSquare += profileMeanSquare / (fineness * fineness);
        }
    }
    for (NoiseWave& wave : waves) wave.push /= std::sqrt(meanSquare);
    return waves;
}

}  // namespace mote::detail
