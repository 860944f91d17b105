#pragma once

#include "support.h"

namespace test {

/// A host's axes and units.
struct Convention {
    std::string name;
    WorldSettings settings;
    glm::vec3 factors;  ///< What a metre along each of the usual axes is to the host.

    [[nodiscard]] WorldSettings usualSettings() const { return {.up = settings.up}; }
    [[nodiscard]] glm::vec3 point(glm::vec3 usual) const { return usual * factors; }
    [[nodiscard]] glm::mat4 transform(const glm::mat4& usual) const {
        const glm::mat4 mirror = scaled(glm::sign(factors));
        glm::mat4 own = mirror * usual * mirror;
        own[3] = glm::vec4(point(usual[3]), 1);
        return own;
    }
};

inline std::vector<Convention> conventions() {
    return {{"centimetres", {.unitsPerMetre = 100}, glm::vec3(100)},
            {"left-handed", {.isLeftHanded = true}, {1, 1, -1}},
            {"left-handed centimetres with Z up",
             {.up = Up::Z, .unitsPerMetre = 100, .isLeftHanded = true},
             {100, -100, 100}},
            {"pixels", {.pixelsPerMetre = 32}, {32, -32, 32}}};
}

}  // namespace test
