#pragma once

#include "support/dice.h"
#include "support/support.h"

namespace test {

inline constexpr float noNumber = std::numeric_limits<float>::quiet_NaN();

/// Random arguments, most of which no game should pass.
class WildNumbers : public Dice {
public:
    using Dice::Dice;

    float number() {
        return pick({noNumber, forever, -forever, 0.0F, -1.0F, 1e-30F, 1e-42F, 3e38F, -1e30F, 1e8F, 1.0F, 2.5F});
    }
    glm::vec3 vector() {
        return oneIn(2) ? glm::vec3{number(), number(), number()} : glm::vec3(static_cast<float>(below(3)));
    }
    Color color() { return {number(), number(), 1, number()}; }
    glm::mat4 matrix() {
        glm::mat4 made = pick({glm::mat4(1), glm::mat4(1), glm::mat4(0), scaled({1, 0, -1}), turned(180, {0, 1, 0})});
        for (std::size_t left = below(3); left > 0; left--) {
            const auto place = static_cast<int>(below(16));
            made[place / 4][place % 4] = number();
        }
        return made;
    }
    /// A frame's seconds, which are mostly the usual ones.
    double seconds() { return oneIn(4) ? number() : 0.02; }
};

}  // namespace test
