#include <array>

#include "canvas.h"
#include "noise_tile.h"
#include "painters.h"

namespace mote::detail::textures {
namespace {

/// A flame is a few thin sheets of burning gas, one behind the other. Each has its own channel of the noise.
struct Sheet {
    float centre;
    float halfWidth;
    float height;  ///< As a fraction of the frame's height.
    float heat;
};

constexpr std::array<Sheet, 4> sheets{{
    {0, 0.5F, 0.84F, 0.46F},
    {-0.24F, 0.44F, 0.68F, 0.44F},
    {0.24F, 0.44F, 0.7F, 0.44F},
    {0, 0.4F, 0.6F, 0.5F},
}};

constexpr float puffsPerLoop = 5;

/// What all sheets have in common at a point.
struct Gas {
    float x;         ///< The point's x, with the swirls undone.
    float height;    ///< From 0 at the bottom of the frame to 1 at its top.
    float shortage;  ///< A lack of fuel, which makes every sheet narrower.
    float softness;  ///< The width of the sheets' edges, in units of fuel.
};

float heatOf(const Sheet& sheet, const Gas& gas, float tongue, float lick) {
    const float halfWidth = sheet.halfWidth * (1.15F - 0.4F * gas.height);
    const float across = (gas.x - sheet.centre * (1 - 0.6F * gas.height)) / halfWidth;
    const float unrest = (0.12F + 0.85F * gas.height) * (tongue + 0.4F * lick);
    const float fuel = 1 - across * across - gas.height / sheet.height - gas.shortage + unrest;
    if (fuel <= 0) return 0;

    // A sheet is brighter where it curls away and is seen edge on: at its rim and along its folds.
    const float rim = 1 / (1 + 50 * fuel * fuel);
    const float vein = square(glm::max(1 - 2.4F * glm::abs(lick), 0.0F));
    const float glow = 0.3F + 0.3F * rim * (1 + lick) + 1.05F * fuel + 0.42F * vein;
    return glm::smoothstep(0.0F, gas.softness, fuel) * sheet.heat * glow * (1.1F - 0.5F * gas.height);
}

/// A flame pulses: narrow necks travel up it and cut off the tongues above them. A neck slopes down to the sides, so
/// that the flame below it is pointed.
float neckAt(float x, float rise, float time) {
    const float phase = glm::fract(1.8F * rise + 1.1F * glm::abs(x) - puffsPerLoop * time);
    return glm::smoothstep(0.35F, 1.0F, glm::abs(2 * phase - 1)) - 0.42F;
}

class Flame {
public:
    [[nodiscard]] float heatAt(glm::vec2 point, float time) const {
        const float height = point.y * 0.5F + 0.5F;
        const float room = 0.84F - 0.36F * height - glm::abs(point.x);
        const float base = height - 0.015F - 0.3F * point.x * point.x;
        if (room <= 0 || base <= 0) return 0;

        // Gas speeds up as it rises, which stretches the noise towards the top. The layers rise at different speeds, so
        // that shapes change on their way.
        const float climb = height * (1.3F - 0.35F * height);
        const glm::vec4 sway = swirls_.at(point.x * 0.16F, climb * 0.42F - time);
        const glm::vec4 curl = swirls_.at(point.x * 0.42F + 0.4F + sway.z * 0.08F, climb * 1.05F - 2 * time);
        const float x = point.x + (0.03F + 0.17F * height) * sway.x + (0.025F + 0.1F * height) * curl.x;
        const float rise = climb + 0.07F * curl.y * height;
        // The crease of an absolute value gives the tongues their points.
        const glm::vec4 tongues = 0.46F - 1.9F * glm::abs(tongues_.at(x * 0.44F, rise * 0.36F - time));
        const glm::vec4 licks = tongues_.at(x * 0.8F + 0.3F, rise * 0.62F - 2 * time);

        const float young = square(glm::max(1 - base / 0.3F, 0.0F));
        const float spent = square(glm::max(height - 0.72F, 0.0F) / 0.28F);
        const float neck = neckAt(x, rise + 0.12F * sway.w, time) * glm::smoothstep(0.25F, 0.75F, height);
        const Gas gas{.x = x,
                      .height = height,
                      .shortage = 0.55F * (young + spent) + 0.42F * neck,
                      .softness = 0.11F + 0.6F * young + 0.3F * glm::max(-curl.z, 0.0F)};
        float cold = 1;
        for (int channel = 0; const Sheet& sheet : sheets) {
            cold *= 1 - heatOf(sheet, gas, tongues[channel] + 0.45F * sway[3 - channel], licks[channel]);
            channel++;
        }
        const float margin = glm::smoothstep(0.0F, 0.12F, room) * glm::smoothstep(0.0F, 0.2F, base) *
                             glm::smoothstep(0.01F, 0.12F, 1 - height);
        return (1 - cold) * 1.1F * margin;
    }

private:
    NoiseTile swirls_{11, 4, 2, 0.4F};
    NoiseTile tongues_{23, 6, 2, 0.3F};
};

}  // namespace

Painting paintFlame() {
    const Flame flame;
    return paintFlipbook([&](float time) {
        return [&flame, time](glm::vec2 point) { return Paint{.alpha = flame.heatAt(point, time)}; };
    });
}

}  // namespace mote::detail::textures
