#pragma once

#include <mote/host_macros.h>

#include <cstdint>
#include <glm/vec3.hpp>

namespace mote {

/// sRGB with straight alpha, each in 0..1.
struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;

    /// From `0xRRGGBB`.
    static constexpr Color hex(std::uint32_t rgb, float alpha = 1) {
        const auto part = [rgb](unsigned shift) { return static_cast<float>(rgb >> shift & 255U) / 255; };
        return {part(16), part(8), part(0), alpha};
    }

    /// Red, green and blue in linear light.
    [[nodiscard]] glm::vec3 linear() const;

    bool operator==(const Color&) const = default;
};

}  // namespace mote
