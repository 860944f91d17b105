#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

namespace mote::detail::textures {

/// Random numbers that are the same on every platform, which those of `<random>`'s distributions aren't.
class RandomStream {
public:
    explicit RandomStream(std::uint32_t seed) : state_(seed) {}

    float between(float low, float high);
    /// A random unit vector.
    glm::vec3 direction();

private:
    std::uint32_t state_;
};

/// Four unrelated channels of smooth noise, each about -1 to 1. It repeats at every whole number, so scrolling it by
/// whole numbers makes a loop.
class NoiseTile {
public:
    /// The first octave has `cells` bumps each way. Each further one has twice as many, at `gain` times the strength.
    NoiseTile(std::uint32_t seed, int cells, int octaves, float gain = 0.5F);

    /// The noise at a point. Both coordinates must be above -16.
    [[nodiscard]] glm::vec4 at(float x, float y) const {
        // The offset lets truncation stand in for the slower floor.
        const glm::vec2 place = (glm::vec2(x, y) + 16.0F) * static_cast<float>(side);
        const glm::ivec2 low(place);
        const glm::vec2 fraction = place - glm::vec2(low);
        const auto row = [&](int line) {
            return glm::mix(texels_[index(low.x, line)], texels_[index(low.x + 1, line)], fraction.x);
        };
        return glm::mix(row(low.y), row(low.y + 1), fraction.y);
    }

private:
    static constexpr std::size_t side = 128;

    static std::size_t index(int x, int y) {
        return static_cast<std::size_t>(y) % side * side + static_cast<std::size_t>(x) % side;
    }
    void addOctave(RandomStream& randomStream, int cells, float strength);

    std::vector<glm::vec4> texels_;
};

}  // namespace mote::detail::textures
